import { groupBy } from "../../base/collections.ts";
import { quoted } from "../../base/text.ts";
import { type DiffClassRule, skips } from "../../kinds/diff-class/rule.ts";
import type { RequiredCheckRule } from "../../kinds/required-check/rule.ts";
import type { AnalysisContext } from "../context.ts";
import { conflictOf, deadRuleOf, type Finding, findingsOf } from "../finding.ts";
import { all, not } from "../solver/logic/formula.ts";
import { isSatisfiable } from "../solver/logic/search.ts";
import { toleratedBy } from "../solver/sets/rules.ts";
import { pathVariable } from "../solver/variables/text.ts";

/** A second path of the diff, beside the one that requires the check. */
const OTHER_PATH = pathVariable(1);

function alwaysSkipped(
  analysis: AnalysisContext,
  requirement: RequiredCheckRule,
  diffClass: DiffClassRule,
): Finding | undefined {
  const check = requirement.checks.find((each) => skips(diffClass, requirement, each));
  if (!check) return undefined;
  const goal = all([analysis.likely(requirement), not(toleratedBy(diffClass, OTHER_PATH))]);
  const standsOnSomeDiff = isSatisfiable(goal, analysis.fuel);
  const witness = standsOnSomeDiff ? undefined : analysis.shared(requirement, diffClass)?.request;
  if (!witness) return undefined;

  const detail = `${quoted(diffClass.id)} skips ${quoted(check.name)} on every diff for which ${quoted(requirement.id)} requires it`;
  const evidence = (shown: string): string => `both match ${shown}`;
  const fix = `narrow \`when_all_changed\` in ${quoted(diffClass.id)}, or take the check out of one of the two`;
  const facts = { rules: [requirement, diffClass] as const, witness, detail, evidence, fix };
  return diffClass.priority === requirement.priority ? conflictOf(facts) : deadRuleOf(facts);
}

/** Reports a diff class that skips a check on every diff that requires it. */
export function skippedChecks(analysis: AnalysisContext): Finding[] {
  const requirements = groupBy(analysis.ofKind("required_check"), ({ layer }) => layer);
  return analysis.ofKind("diff_class").flatMap((diffClass) => {
    // Most classes exclude some file, and adding that file to any diff takes the diff out of the class.
    const leftOut = not(toleratedBy({ ...diffClass, condition: undefined }, OTHER_PATH));
    if (analysis.fuel.ask(() => isSatisfiable(leftOut, analysis.fuel)) === true) return [];
    return (requirements.get(diffClass.layer) ?? []).flatMap((requirement) => {
      const answer = analysis.fuel.ask(() => alwaysSkipped(analysis, requirement, diffClass));
      const whether = `${quoted(diffClass.id)} always skips a check of ${quoted(requirement.id)}`;
      return findingsOf(answer, whether, requirement, diffClass);
    });
  });
}
