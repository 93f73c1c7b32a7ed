import { weaklyMemoised } from "../../base/collections.ts";
import { specOf } from "../../ir/rule-spec.ts";
import type { Rule } from "../../ir/rule.ts";
import { setsOf } from "../solver/sets/rules.ts";

export function atomsOf(rule: Rule): Rule[] {
  return setsOf(rule).atoms(rule);
}

/** Rules with the same key mean the same. Those with different keys may too. */
export const keyOf = weaklyMemoised((rule: Rule): string => {
  const commands = rule.kind === "required_check" ? rule.checks.flatMap((check) => check.commands) : [];
  return JSON.stringify([{ ...specOf(rule), id: rule.layer, reason: undefined }, commands.map(({ text }) => text)]);
});

/** A rule for each exception that the new version has and the old has not, which matches what is excepted. */
export function newExceptions(old: Rule, now: Rule): Rule[] {
  if (!("except" in old && "except" in now)) return [];
  const known = new Set(old.except.map(({ text }) => text));
  const except = now.except.filter(({ text }) => !known.has(text));
  const excepted = setsOf(now).excepted?.({ ...now, except } as Rule);
  return excepted ? atomsOf(excepted) : [];
}
