import { joined } from "../../base/text.ts";
import { alternatives, type KindDefinition, textsOf } from "../../ir/kind.ts";
import type { Glob } from "../../ir/patterns.ts";
import type { RuleBase } from "../../ir/rule.ts";
import { type Check, isNameOf, type RequiredCheckRule } from "../required-check/rule.ts";

export interface DiffClassRule extends RuleBase {
  readonly kind: "diff_class";
  /** A diff class never objects. */
  readonly action: "allow";
  readonly whenAllChanged: readonly Glob[];
  readonly skipChecks: readonly string[];
}

/** Whether a diff of this class may skip one check of the requirement. */
export function skips(diffClass: DiffClassRule, requirement: RequiredCheckRule, check: Check): boolean {
  const applies = diffClass.layer === requirement.layer && diffClass.priority >= requirement.priority;
  return applies && diffClass.skipChecks.some((name) => isNameOf(check, name));
}

export const diffClassDefinition: KindDefinition<DiffClassRule> = {
  reads: "diff",
  heading: "You need not always run every check:",
  label: "skips checks",
  toSpec: (rule) => ({ when_all_changed: textsOf(rule.whenAllChanged), skip_checks: rule.skipChecks }),
  describe: ({ skipChecks, whenAllChanged }, quote) =>
    `skip ${joined(skipChecks.map(quote))} when all changes are to ${alternatives(whenAllChanged, quote)}`,
};
