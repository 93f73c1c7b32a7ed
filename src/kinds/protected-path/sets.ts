import { all, type Formula, is, not, valueOf } from "../../analysis/solver/logic/formula.ts";
import { inGlobs, pathInputs, typedPath } from "../../analysis/solver/sets/paths.ts";
import type { KindSets } from "../../analysis/solver/sets/rules.ts";
import { oneOf } from "../../analysis/solver/texts/text-set.ts";
import { fieldsUnder } from "../../analysis/solver/variables/field.ts";
import { ACCESS, CWD, PATH } from "../../analysis/solver/variables/text.ts";
import { CHANGE_KINDS } from "../../ir/written.ts";
import type { PathRule } from "./rule.ts";

const INPUTS = ["path", "outside_project", "only"];

/** For each value of `input.only`, the start of a command that has it. */
const LIMITED_COMMANDS = new Map<unknown, readonly string[]>([
  ["load", ["source"]],
  ["test", ["grep", "-q", "x"]],
  ["public", ["cut", "-d=", "-f1"]],
  ["add", ["tee", "-a"]],
  ["metadata", ["touch"]],
]);

export function accessIn(accesses: PathRule["access"]): Formula {
  return is(ACCESS, oneOf(accesses.flatMap((access) => (access === "write" ? CHANGE_KINDS : access))));
}

export const pathSets: KindSets<PathRule> = {
  inputNames: () => INPUTS,
  inputs: pathInputs(PATH, INPUTS),
  requests: (rule, { precision }) =>
    all([accessIn(rule.access), inGlobs(PATH, rule.paths, precision), not(inGlobs(PATH, rule.except, "exact"))]),
  witness(model) {
    const [access, path] = [valueOf(model, ACCESS), valueOf(model, PATH)];
    if (access === "commit") return { changed: [path] };
    const typed = typedPath(path, valueOf(model, CWD));
    const { only } = fieldsUnder("input", model);
    const limited = LIMITED_COMMANDS.get(only) ?? LIMITED_COMMANDS.get(access === "read" ? "load" : "add") ?? [];
    if (only !== undefined) return { argv: [...limited, typed] };
    if (access === "modify" || access === "delete") return { path: typed, access };
    // On `EMPTY_SYSTEM` there is no file, so a plain write creates one.
    return access === "read" ? { read: typed } : { path: typed };
  },
  globs: (rule) => rule.paths,
  atoms: (rule) => rule.paths.map((glob) => ({ ...rule, paths: [glob] })),
  excepted: (rule) => ({ ...rule, paths: rule.except, except: [] }),
};
