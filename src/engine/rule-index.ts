import { append, maxBy } from "../base/collections.ts";
import { activeRules, type Policy } from "../ir/policy.ts";
import type { Rule, RuleKind } from "../ir/rule.ts";
import { mergeSettings, type Settings } from "../ir/settings.ts";
import { keyChoices } from "./index-keys.ts";

/** A policy made ready for questions. It may live in memory, or be read from a cache one rule at a time. */
export interface RuleIndex {
  readonly settings: Settings;
  /** Gives the same object for a rule each time. */
  rulesAt(key: string): readonly Rule[];
}

export function indexRules(rules: readonly Rule[]): Map<string, Rule[]> {
  const choices = rules.map(keyChoices);
  const offers = new Map<string, number>();
  for (const key of choices.flat(2)) offers.set(key, (offers.get(key) ?? 0) + 1);

  const index = new Map<string, Rule[]>();
  for (const [place, rule] of rules.entries()) {
    const rarest = choices[place]?.flatMap((choice) => maxBy(choice, (key) => -(offers.get(key) ?? 0)) ?? []);
    for (const key of new Set(rarest)) append(index, key, rule);
  }
  return index;
}

export function ruleIndexOf(policy: Policy): RuleIndex {
  const index = indexRules(activeRules(policy));
  return { settings: mergeSettings(policy.layers), rulesAt: (key) => index.get(key) ?? [] };
}

/** The rules of one kind that are filed under any of the keys. */
export function rulesOf<Kind extends RuleKind>(
  ruleIndex: RuleIndex,
  kind: Kind,
  keys: readonly string[],
): Extract<Rule, { kind: Kind }>[] {
  const found = new Set<Extract<Rule, { kind: Kind }>>();
  for (const key of keys) {
    for (const rule of ruleIndex.rulesAt(key)) if (rule.kind === kind) found.add(rule as Extract<Rule, { kind: Kind }>);
  }
  return [...found];
}
