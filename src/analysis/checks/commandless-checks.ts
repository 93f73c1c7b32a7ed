import { checkWithoutCommand } from "../../diagnostics/catalogue/analysis.ts";
import type { Rule } from "../../ir/rule.ts";
import { type Finding, labelsOf } from "../finding.ts";

export function commandlessChecks(rules: readonly Rule[]): Finding[] {
  return rules.flatMap((rule) =>
    (rule.kind === "required_check" ? rule.checks : [])
      .filter(({ commands }) => commands.length === 0)
      .map(({ name }) => ({ rule, diagnostic: checkWithoutCommand({ name }, ...labelsOf([rule])) })),
  );
}
