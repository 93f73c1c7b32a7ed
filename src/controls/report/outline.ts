import type { ReportedDiagnostic } from "../../diagnostics/render/json.ts";
import type { BudgetSettings } from "../budget/caps.ts";

export interface OutlinedRule {
  readonly id: string;
  readonly kind: string;
  readonly action: string;
  readonly summary: string;
  readonly reason: string;
  readonly origin: string;
  readonly source: string;
  readonly stale_reason: string;
  readonly waived: boolean;
  /** By the name of each target. */
  readonly enforcement: Readonly<Record<string, { readonly level: string; readonly reason: string }>>;
}

/** What the compiler knows of a project. The controls stand apart from it, so the command hands this in. */
export interface PolicyOutline {
  readonly name: string;
  readonly settings: BudgetSettings;
  readonly rules: readonly OutlinedRule[];
  readonly targets: readonly { readonly name: string; readonly caveat: string }[];
  readonly findings: readonly ReportedDiagnostic[];
  /** The sources say something that is not yet in force. */
  readonly outdated: boolean;
}
