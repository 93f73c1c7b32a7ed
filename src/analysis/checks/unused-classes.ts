import { groupBy } from "../../base/collections.ts";
import { isTypoOf } from "../../base/suggest.ts";
import { quoted } from "../../base/text.ts";
import { deadRule } from "../../diagnostics/catalogue/analysis.ts";
import { type DiffClassRule, skips } from "../../kinds/diff-class/rule.ts";
import type { RequiredCheckRule } from "../../kinds/required-check/rule.ts";
import type { AnalysisContext } from "../context.ts";
import { type Finding, labelsOf } from "../finding.ts";

function whyUnused(diffClass: DiffClassRule, requirement: RequiredCheckRule): string {
  return requirement.layer === diffClass.layer
    ? `give it \`priority: ${requirement.priority}\`, as ${quoted(requirement.id)} has`
    : `a diff class skips only the checks of its own layer, and ${quoted(requirement.id)} belongs to another`;
}

/**
 * Reports a diff class that can skip no check. One that names a check which no rule requires is advice, and is spared.
 */
export function unusedClasses(analysis: AnalysisContext): Finding[] {
  const required = analysis.ofKind("required_check").flatMap((rule) => rule.checks.map((check) => ({ rule, check })));
  const named = required.flatMap((each) =>
    [each.check.name, ...each.check.commands.map(({ text }) => text)].map((name) => ({ ...each, name })),
  );
  const byName = groupBy(named, ({ name }) => name);

  return analysis.ofKind("diff_class").flatMap((diffClass): Finding[] => {
    const meant = diffClass.skipChecks.flatMap((name) => byName.get(name) ?? []);
    if (meant.some(({ rule, check }) => skips(diffClass, rule, check))) return [];
    const detail = `${quoted(diffClass.id)} skips no check`;
    const [first] = meant;
    if (first) {
      const fix = whyUnused(diffClass, first.rule);
      return [{ rule: diffClass, diagnostic: deadRule({ detail, fix }, ...labelsOf([diffClass, first.rule])) }];
    }
    const typo = [...byName.keys()].find((known) => diffClass.skipChecks.some((name) => isTypoOf(name, known)));
    return typo
      ? [{ rule: diffClass, diagnostic: deadRule({ detail, fix: `did you mean ${quoted(typo)}?` }, diffClass.span) }]
      : [];
  });
}
