import type { Outcome } from "../../ir/decision.ts";
import type { Request } from "../../ir/request.ts";
import type { Rule } from "../../ir/rule.ts";
import type { Fuel } from "../solver/logic/fuel.ts";

/** A request whose outcome is another than it was. */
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

/** Null where it is not set. For a list, it is one entry, or null where the list lacks that entry. */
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

/** What one policy objects to, or demands, that another does not. */
export interface Losses<Found = Change> {
  readonly changes: readonly Found[];
  /** The rules of which that could not be settled. */
  readonly undecided: readonly string[];
}

export function settingChange(setting: string, before: SettingValue, after: SettingValue): SettingChange {
  return { rule: null, setting, witness: null, before, after };
}

/** Asks one question about each rule. */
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
