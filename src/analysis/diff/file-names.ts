// `README.md` also covers `README.md/x`, and `*.md` does not. Reporting that as a loosening would be correct and
// useless, so no witness lies below a name that looks like a file's.
import type { Rule } from "../../ir/rule.ts";
import { type Formula, is, type Model, not, valueOf } from "../solver/logic/formula.ts";
import { looksLikeFile } from "../solver/sets/paths.ts";
import { globsOf } from "../solver/sets/rules.ts";
import { globSet } from "../solver/texts/glob-set.ts";
import type { TextVariable } from "../solver/variables/text.ts";

/** The names that patterns end in and that look like files', unless the project or a pattern has such a folder. */
export function fileNamesIn(rules: readonly Rule[], files: readonly string[]): Set<string> {
  const globs = rules.flatMap((rule) => [
    ...globsOf(rule),
    ...("except" in rule ? rule.except.filter((pattern) => "base" in pattern) : []),
  ]);
  const patterns = globs.flatMap(({ paths }) => paths);
  const paths = [...patterns.map(({ segments }) => segments), ...files.map((file) => file.split("/"))];
  const folders = new Set(paths.flatMap((segments) => segments.slice(0, -1)));
  const names = patterns.flatMap(({ segments, mayBeFolder }) => (mayBeFolder ? segments.slice(-1) : []));
  return new Set(names.filter((name) => looksLikeFile(name) && !folders.has(name)));
}

/** If a path of the model lies below a file, a constraint that forbids this. */
export function notBelowFile(
  model: Model,
  paths: readonly TextVariable[],
  fileNames: ReadonlySet<string>,
): Formula | undefined {
  for (const path of paths) {
    const folders = valueOf(model, path).split("/").slice(0, -1);
    const file = folders.find((name) => fileNames.has(name));
    if (file !== undefined) return not(is(path, globSet(["**", file, "**", "*"])));
  }
  return undefined;
}
