import { all, is, valueOf } from "../../analysis/solver/logic/formula.ts";
import { inGlobs, pathInputs } from "../../analysis/solver/sets/paths.ts";
import type { KindSets } from "../../analysis/solver/sets/rules.ts";
import { oneOf } from "../../analysis/solver/texts/text-set.ts";
import { CHECK, MOMENT, PATH } from "../../analysis/solver/variables/text.ts";
import type { RequiredCheckRule } from "./rule.ts";

export const checkSets: KindSets<RequiredCheckRule> = {
  inputNames: () => ["path"],
  inputs: pathInputs(PATH, ["path"]),
  requests: ({ checks, whenChanged, at }, { precision }) =>
    all([
      is(CHECK, oneOf(checks.map(({ name }) => name))),
      inGlobs(PATH, whenChanged, precision),
      is(MOMENT, oneOf(at)),
    ]),
  witness: (model) => ({ changed: [valueOf(model, PATH)] }),
  globs: (rule) => rule.whenChanged,
  atoms: (rule) =>
    rule.whenChanged.flatMap((glob) => rule.checks.map((check) => ({ ...rule, whenChanged: [glob], checks: [check] }))),
};
