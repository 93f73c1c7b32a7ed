// Converts a library, a module or a folder of the project to the pattern for importing it.
import { LANGUAGES, LAYERS } from "../../../../grammar/sentence/lexicon/languages.ts";
import { type Library, LIBRARY_PURPOSES } from "../../../../grammar/sentence/lexicon/libraries.ts";
import { unique } from "../../../base/collections.ts";
import type { CodePattern } from "./code-pattern.ts";

const MODULE = /^(?:@[\w.-]+\/|[a-z]+:)?\w[\w.-]*(?:(?:\/|::)[\w.-]+)*\/?$/;
const OWN_PATH = /\.(?:[jt]sx?|py|rs|go)$|\/$|^(?:src|packages|apps?|lib|crates|internal|pkg|cmd|[@~])\//;

/** Folders that no code should import. */
export const RETIRED = /(?:^|\/)_*(?:legacy|archive|deprecated|old|dist|reference)_*\/?\**$/;

/** The lexer finds no imports in Dart, where `package:` shows one. */
function importsOf(modules: readonly string[]): CodePattern["fields"] {
  return modules[0]?.startsWith("package:") ? { forbid: modules, where: "anywhere" } : { forbid_import: modules };
}

export function libraryPattern({ modules, files, isFramework }: Library): CodePattern {
  return { fields: importsOf(modules), kind: "known", files, purposes: LIBRARY_PURPOSES, needsPlace: isFramework };
}

/** How one language spells an import of the project's own folder: by modules, or else by a regex. */
interface FolderSpelling {
  readonly files: readonly string[];
  /** `path` is as written, and `inner` is its part below `src/`. */
  modules?(path: string, inner: string): string[];
  regex?(path: string): string;
}

const FOLDER_SPELLINGS: readonly FolderSpelling[] = [
  {
    files: LANGUAGES.javascript.files,
    // The engine resolves a relative import against a whole path. A folder's name alone may lie at any depth.
    modules: (path, inner) =>
      path.includes("/") ? [path, `@/${inner}`] : [`../${path}`, `../../${path}`, `src/${path}`, `@/${path}`],
  },
  {
    files: LANGUAGES.python.files,
    modules: (path, inner) =>
      (path.includes("/") ? [inner, path] : [path, `..${path}`, `app.${path}`, `src.${path}`]).map((module) =>
        module.replaceAll("/", "."),
      ),
  },
  {
    files: LANGUAGES.rust.files,
    modules: (_, inner) => (inner.startsWith("crates/") ? [] : [`crate::${inner.replaceAll("/", "::")}`]),
  },
  {
    files: LANGUAGES.go.files,
    regex: (path) => String.raw`^\s*(?:import )?(?:\w+ )?"\S+/${path.includes("/") ? "" : "internal/"}${path}["/]`,
  },
  {
    files: LANGUAGES.dart.files,
    regex: (path) => String.raw`^import ["'](?:package:\w+/|(?:\.\./)+)${path.replace(/^lib\//, "")}/`,
  },
];

function folderPattern(name: string, inSight: readonly string[]): CodePattern | undefined {
  const path = name.replace(/^[@~]\//, "src/").replace(/\/$|\.\w+$/, "");
  if (!/^[\w-]+(?:\/[\w-]+)*$/.test(path)) return undefined;
  const spellings = FOLDER_SPELLINGS.filter(({ files }) => files.some((glob) => inSight.includes(glob)));
  const used = inSight.length > 0 ? spellings : FOLDER_SPELLINGS.slice(0, 2);
  const modules = unique(used.flatMap((each) => each.modules?.(path, path.replace(/^(?:.*\/)?src\//, "")) ?? []));
  const regexes = used.flatMap((each) => each.regex?.(path) ?? []);
  if (modules.length + regexes.length === 0) return undefined;
  return {
    fields: {
      ...(modules.length > 0 && { forbid_import: modules }),
      ...(regexes.length > 0 && { forbid_regex: regexes }),
    },
    kind: "distinctive",
    files: used.flatMap(({ files }) => files),
    needsPlace: true,
  };
}

export function importPattern(written: string, inSight: readonly string[]): CodePattern | undefined {
  const name = written.replace(/(?<=\/)\*+$|(?:\.|::)\*+$/, "");
  const isOwn = OWN_PATH.test(written.replace(/\/\*+$/, "")) || LAYERS.has(name.replace(/\/$/, ""));
  if (isOwn && !/^@\w|^package:/.test(name)) return folderPattern(name, inSight);
  // Rust and Python spell the package `a-b` as `a_b`.
  const respelled = /^[\w-]+$/.test(name) && /\.(?:rs|py)\b/.test(inSight.join()) ? [name.replaceAll("-", "_")] : [];
  return MODULE.test(name) || /^@[\w.-]+\/$/.test(name)
    ? { fields: importsOf(unique([name.replace(/\/$/, ""), ...respelled])), kind: "distinctive" }
    : undefined;
}
