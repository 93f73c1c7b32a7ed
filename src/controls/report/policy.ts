import type { ReportedDiagnostic } from "../../diagnostics/render/json.ts";
import { shownSource } from "../../ir/decision.ts";
import { DEFINITIONS } from "../../ir/rule-spec.ts";
import type { RuleKind } from "../../ir/rule.ts";
import type { BudgetSettings } from "../budget/caps.ts";
import { spansOf } from "./view-helpers.ts";

function ruleView({ waived, kind, action, summary, enforcement, ...rule }: OutlinedRule): object {
  return {
    ...rule,
    action: waived ? "waived" : (DEFINITIONS[kind].label ?? action),
    summary: spansOf(summary),
    enforcement: Object.entries(enforcement).map(([target, each]) => ({ target, ...each })),
  };
}

export function policyView({ rules, targets, findings, outdated }: PolicyOutline): object {
  const isFolded = ({ origin, waived }: OutlinedRule): boolean => origin === "builtin" && !waived;
  return {
    outdated,
    targets,
    rules: rules.filter((rule) => !isFolded(rule)).map(ruleView),
    builtin: rules.filter(isFolded).map(ruleView),
    findings: findings.map(({ severity, code, message, file, line }) => ({
      severity,
      code,
      message: spansOf(message),
      place: file ? shownSource({ file, line }) : "",
    })),
  };
}

export interface OutlinedRule {
  readonly id: string;
  readonly kind: RuleKind;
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
