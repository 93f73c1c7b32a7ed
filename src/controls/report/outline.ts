import type { Severity } from "../../diagnostics/diagnostic.ts";
import type { BudgetSettings } from "../budget/caps.ts";

export interface ReportedRule {
  readonly id: string;
  readonly action: string;
  /** What it is about, in words. */
  readonly subject: string;
  readonly reason: string;
  readonly source: string;
  /** How its sentence has drifted, or empty. */
  readonly drift: string;
  readonly enforcement: readonly { readonly target: string; readonly level: string; readonly reason: string }[];
}

export interface ReportedFinding {
  readonly severity: Severity;
  readonly code: string;
  readonly message: string;
  /** `file:line`, or empty. */
  readonly place: string;
}

/** What the compiler knows of a project. The controls stand apart from it, so the command hands this in. */
export interface PolicyOutline {
  readonly name: string;
  readonly settings: BudgetSettings;
  readonly rules: readonly ReportedRule[];
  readonly findings: readonly ReportedFinding[];
}
