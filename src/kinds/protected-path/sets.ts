import { all, is, not, valueOf } from "../../analysis/solver/logic/formula.ts";
import { inGlobs, pathInputs, typedPath } from "../../analysis/solver/sets/paths.ts";
import type { KindSets } from "../../analysis/solver/sets/rules.ts";
import { oneOf } from "../../analysis/solver/texts/text-set.ts";
import { ACCESS, CWD, PATH } from "../../analysis/solver/variables/text.ts";
import type { PathRule } from "./rule.ts";

const INPUTS = ["path", "outside_project"];

export const pathSets: KindSets<PathRule> = {
  inputNames: () => INPUTS,
  inputs: pathInputs(PATH, INPUTS),
  requests: (rule, { precision }) =>
    all([
      is(ACCESS, oneOf(rule.access)),
      inGlobs(PATH, rule.paths, precision),
      not(inGlobs(PATH, rule.except, "exact")),
    ]),
  witness(model) {
    const [access, path] = [valueOf(model, ACCESS), valueOf(model, PATH)];
    if (access === "commit") return { changed: [path] };
    return { [access === "read" ? "read" : "path"]: typedPath(path, valueOf(model, CWD)) };
  },
  globs: (rule) => rule.paths,
  atoms: (rule) => rule.paths.map((glob) => ({ ...rule, paths: [glob] })),
  excepted: (rule) => ({ ...rule, paths: rule.except, except: [] }),
};
