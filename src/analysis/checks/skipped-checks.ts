import { groupBy } from "../../base/collections.ts";
import { quoted } from "../../base/text.ts";
import { deadRule } from "../../diagnostics/catalogue/analysis.ts";
import { showRequest } from "../../engine/show-request.ts";
import { type DiffClassRule, skips } from "../../kinds/diff-class/rule.ts";
import type { RequiredCheckRule } from "../../kinds/required-check/rule.ts";
import type { AnalysisContext } from "../context.ts";
import { conflictOf, type Finding, findingsOf, labelsOf } from "../finding.ts";
import { all, not } from "../solver/logic/formula.ts";
import { search } from "../solver/logic/search.ts";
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
  const standsOnSomeDiff = search({ goal, accept: () => true }, analysis.fuel);
  const witness = standsOnSomeDiff ? undefined : analysis.shared(requirement, diffClass)?.request;
  if (!witness) return undefined;

  const detail = `${quoted(diffClass.id)} skips ${quoted(check.name)} on every diff for which ${quoted(requirement.id)} requires it`;
  const evidence = (shown: string): string => `both match ${shown}`;
  const fix = `narrow \`when_all_changed\` in ${quoted(diffClass.id)}, or take the check out of one of the two`;
  const rules = [requirement, diffClass] as const;
  if (diffClass.priority === requirement.priority) return conflictOf({ rules, witness, detail, evidence, fix });
  const diagnostic = deadRule({ detail, evidence: evidence(showRequest(witness)), fix }, ...labelsOf(rules));
  return { rule: requirement, diagnostic };
}

/** Reports a diff class that skips a check on every diff that requires it. */
export function skippedChecks(analysis: AnalysisContext): Finding[] {
  const requirements = groupBy(analysis.ofKind("required_check"), ({ layer }) => layer);
  return analysis.ofKind("diff_class").flatMap((diffClass) => {
    // Most classes exclude some file, and adding that file to any diff takes the diff out of the class.
    const leavesOut = (): boolean | undefined =>
      search(
        { goal: not(toleratedBy({ ...diffClass, condition: undefined }, OTHER_PATH)), accept: () => true },
        analysis.fuel,
      );
    if (analysis.fuel.ask(leavesOut) === true) return [];
    return (requirements.get(diffClass.layer) ?? []).flatMap((requirement) => {
      const answer = analysis.fuel.ask(() => alwaysSkipped(analysis, requirement, diffClass));
      return findingsOf(
        answer,
        `${quoted(diffClass.id)} always skips a check of ${quoted(requirement.id)}`,
        requirement,
        diffClass,
      );
    });
  });
}
