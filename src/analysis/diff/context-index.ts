// The engine tries every rule that is filed under a request's keys. Where a thousand rules name one command and differ
// only in a condition such as `context.branch glob "…"`, replaying a witness for each would take quadratic time.
import { memoised } from "../../base/collections.ts";
import type { RuleIndex } from "../../engine/rule-index.ts";
import type { Expression } from "../../ir/condition.ts";
import type { Request } from "../../ir/request.ts";
import type { Rule } from "../../ir/rule.ts";
import { valueAt } from "../../patterns/condition.ts";
import { FormulaIndex } from "../solver/logic/formula-index.ts";
import { all, ALWAYS, type Formula, is, not } from "../solver/logic/formula.ts";
import type { Fuel } from "../solver/logic/fuel.ts";
import { fieldVariable } from "../solver/variables/field.ts";

/** Fewer rules than this are tried as they are. */
const MANY_RULES = 32;

/** What the expression needs of the context. `cwd` is left out, since the engine does not take it as it is given. */
function contextNeededBy(expression: Expression | undefined): Formula {
  if (expression?.kind === "and") return all(expression.operands.map(contextNeededBy));
  if (expression?.kind !== "compare" || expression.field[0] !== "context" || expression.field[1] === "cwd")
    return ALWAYS;
  return not(is(fieldVariable(expression.field), { comparison: expression, truth: false }));
}

/** Makes a function that gives the index for one request, less rules whose condition is false in its context. */
export function narrowedByContext(ruleIndex: RuleIndex, fuel: Fuel): (request: Request) => RuleIndex {
  const indexAt = memoised((key: string) => {
    const rules = ruleIndex.rulesAt(key);
    return new FormulaIndex([...rules.keys()], (at) => contextNeededBy(rules[at]?.condition?.expression));
  });
  return ({ context = {}, shell, argv = [] }) => {
    // A script can switch the branch.
    if (shell !== undefined || argv.some((word) => /\s/.test(word))) return ruleIndex;
    const rulesAt = (key: string): readonly Rule[] => {
      const rules = ruleIndex.rulesAt(key);
      if (rules.length < MANY_RULES) return rules;
      const index = indexAt(key);
      const model = index.modelOf((name) => valueAt(context, name.split(".").slice(1)));
      return [...index.at(model, fuel)].toSorted((a, b) => a - b).flatMap((at) => rules[at] ?? []);
    };
    return { settings: ruleIndex.settings, rulesAt };
  };
}
