// A diff is modelled as a path that triggers the rule, and at most one other. That one can meet another rule.
import { all, is, not, valueOf } from "../../analysis/solver/logic/formula.ts";
import { inGlobs, pathInputs } from "../../analysis/solver/sets/paths.ts";
import type { KindSets } from "../../analysis/solver/sets/rules.ts";
import { plainlyAbout } from "../../analysis/solver/sets/texts.ts";
import { oneOf } from "../../analysis/solver/texts/text-set.ts";
import { choiceVariable, MOMENT, PATH, pathVariable } from "../../analysis/solver/variables/text.ts";
import { unique } from "../../base/collections.ts";
import type { CoChangeRule } from "./rule.ts";

const OTHER_PATH = pathVariable(1);
const HAS_OTHER_PATH = choiceVariable("has another path", "no", oneOf(["no", "yes"]));

export const coChangeSets: KindSets<CoChangeRule> = {
  inputNames: () => ["path"],
  inputs: pathInputs(PATH, ["path"]),
  requests: ({ whenChanged, except, alsoChange, at }, { precision }) =>
    all([
      inGlobs(PATH, whenChanged, precision),
      not(inGlobs(PATH, [...except, ...alsoChange], "exact")),
      not(all([is(HAS_OTHER_PATH, oneOf(["yes"])), inGlobs(OTHER_PATH, alsoChange, "exact")])),
      is(MOMENT, oneOf(at)),
      plainlyAbout(precision, alsoChange),
    ]),
  witness: (model) => ({
    changed: unique(
      [PATH, ...(valueOf(model, HAS_OTHER_PATH) === "yes" ? [OTHER_PATH] : [])].map((path) => valueOf(model, path)),
    ),
  }),
  globs: (rule) => [...rule.whenChanged, ...rule.alsoChange],
  narrowsWhenPlain: () => true,
  atoms: (rule) => rule.whenChanged.map((glob) => ({ ...rule, whenChanged: [glob] })),
  excepted: (rule) => ({ ...rule, whenChanged: rule.except, except: [] }),
};
