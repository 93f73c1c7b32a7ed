import { shownSource } from "../../ir/decision.ts";
import type { OutlinedRule, PolicyOutline } from "./outline.ts";
import { spansOf } from "./spans.ts";

function ruleView({ waived, kind, action, summary, enforcement, ...rule }: OutlinedRule): object {
  return {
    ...rule,
    action: waived ? "waived" : kind === "diff_class" ? "skip checks" : action,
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
