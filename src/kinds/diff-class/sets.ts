import { valueOf } from "../../analysis/solver/logic/formula.ts";
import { inGlobs, pathInputs } from "../../analysis/solver/sets/paths.ts";
import type { KindSets } from "../../analysis/solver/sets/rules.ts";
import { PATH } from "../../analysis/solver/variables/text.ts";
import type { DiffClassRule } from "./rule.ts";

export const diffClassSets: KindSets<DiffClassRule> = {
  inputNames: () => ["path"],
  inputs: pathInputs(PATH, ["path"]),
  requests: (rule, { precision }) => inGlobs(PATH, rule.whenAllChanged, precision),
  witness: (model) => ({ changed: [valueOf(model, PATH)] }),
  globs: (rule) => rule.whenAllChanged,
  // A diff must lie within all the patterns together, so the rule cannot be split.
  atoms: (rule) => [rule],
};
