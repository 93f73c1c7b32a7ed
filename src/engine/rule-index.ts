import { append, maxBy } from "../base/collections.ts";
import { activeRules, type Policy } from "../ir/policy.ts";
import type { Rule } from "../ir/rule.ts";
import { mergeSettings, type Settings } from "../ir/settings.ts";
import { matcherOf } from "./matchers.ts";

/** A policy's rules by index key. It may be in memory, or be read from a cache one rule at a time. */
export interface RuleIndex {
  readonly settings: Settings;
  /** Returns the same object for a rule each time. */
  rulesAt(key: string): readonly Rule[];
  /** Whether `rulesAt` has any rule, for an index that can tell without parsing them. */
  hasRulesAt?(key: string): boolean;
}

export function indexRules(rules: readonly Rule[]): Map<string, Rule[]> {
  const choices = rules.map((rule) => matcherOf(rule).indexKeys(rule));
  const counts = new Map<string, number>();
  for (const key of choices.flat(2)) counts.set(key, (counts.get(key) ?? 0) + 1);

  const index = new Map<string, Rule[]>();
  for (const [position, rule] of rules.entries()) {
    const rarest = choices[position]?.flatMap((choice) => maxBy(choice, (key) => -(counts.get(key) ?? 0)) ?? []);
    for (const key of new Set(rarest)) append(index, key, rule);
  }
  return index;
}

export function ruleIndexOf(policy: Policy): RuleIndex {
  const index = indexRules(activeRules(policy));
  return { settings: mergeSettings(policy.layers), rulesAt: (key) => index.get(key) ?? [] };
}
