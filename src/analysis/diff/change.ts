import type { Outcome } from "../../ir/decision.ts";
import type { Request } from "../../ir/request.ts";
import type { Rule } from "../../ir/rule.ts";
import type { Fuel } from "../solver/logic/fuel.ts";

/** A request whose outcome has changed. */
export interface RuleChange {
  /** The rule that gives the more severe of the two outcomes. */
  readonly rule: string;
  readonly setting: null;
  readonly witness: Request;
  /** Where the witness's file was, if it is a rename that has taken it out of the rule's reach. */
  readonly moved_from?: string;
  readonly before: Outcome;
  readonly after: Outcome;
}

/** A setting's value, or null if it is unset. A list setting is compared one entry at a time. */
export type SettingValue = string | number | boolean | null;

export interface SettingChange {
  readonly rule: null;
  readonly setting: string;
  readonly witness: null;
  readonly before: SettingValue;
  readonly after: SettingValue;
}

export type Change = RuleChange | SettingChange;

/** A command that is still rewritten, but to another. */
export interface Redirection {
  readonly rule: string;
  readonly witness: Request;
  readonly before: string;
  readonly after: string;
}

/** What one policy objects to or requires, and another does not. */
export interface Losses<Found = Change> {
  readonly changes: readonly Found[];
  /** The rules for which the analysis could not decide that. */
  readonly undecided: readonly string[];
}

export function settingChange(setting: string, before: SettingValue, after: SettingValue): SettingChange {
  return { rule: null, setting, witness: null, before, after };
}

/** Runs `question` on each rule, with a step limit for each. */
export function lossesAmong<R extends Rule, Found>(
  rules: readonly R[],
  fuel: Fuel,
  question: (rule: R) => readonly Found[],
): Losses<Found> {
  const answers = rules.map((rule) => ({ id: rule.id, answer: fuel.ask(() => question(rule)) }));
  return {
    changes: answers.flatMap(({ answer }) => (answer === "undecided" ? [] : answer)),
    undecided: answers.flatMap(({ id, answer }) => (answer === "undecided" ? id : [])),
  };
}
