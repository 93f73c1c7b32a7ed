import { sourceFile } from "../../src/base/source.ts";
import { compile } from "../../src/compile.ts";
import { adopting } from "../../src/instructions/adoption/amend.ts";
import { BACK_END } from "../../targets/back-end.ts";

/** A project that lives in an object of texts by path, for the pure compiler. */
export function memoryProject(initial) {
  const texts = { ...initial };
  const below = (folder) => Object.keys(texts).filter((path) => path.startsWith(`${folder}/`));
  const files = {
    list: () => Object.keys(texts),
    below,
    has: (path) => Object.hasOwn(texts, path) || below(path).length > 0,
    read: (path) =>
      Object.hasOwn(texts, path) ? { ...sourceFile(path, texts[path]), realPath: path, saved: texts[path] } : undefined,
  };
  /** Compiles and makes the changes. `changed` names the files that they touched. */
  async function sync(settings = {}) {
    const compilation = compile(files, BACK_END, settings);
    const changes = compilation.plan?.changes.filter(({ before, after }) => before !== after) ?? [];
    for (const { path, after } of changes) {
      if (after === undefined) delete texts[path];
      else texts[path] = after;
    }
    return {
      ...compilation,
      changed: changes.map(({ path }) => path),
      codes: compilation.diagnostics.map(({ code }) => code),
    };
  }
  return {
    texts,
    files,
    sync,
    edit: (path, from, to) => (texts[path] = texts[path].replace(from, to)),
    adoptAll: () => sync({ amend: ({ document, candidates }) => adopting(document, candidates) }),
  };
}
