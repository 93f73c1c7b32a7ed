import type { Outcome } from "../../ir/decision.ts";
import type { Request } from "../../ir/request.ts";

/** A request whose outcome is another than it was. */
export interface RuleChange {
  /** The rule that gives the more severe of the two outcomes. */
  readonly rule: string;
  readonly setting: null;
  readonly witness: Request;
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
export interface Losses {
  readonly changes: readonly Change[];
  /** The rules of which that could not be settled. */
  readonly undecided: readonly string[];
}

export function settingChange(setting: string, before: SettingValue, after: SettingValue): SettingChange {
  return { rule: null, setting, witness: null, before, after };
}
