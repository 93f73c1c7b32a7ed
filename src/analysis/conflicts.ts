import { uniqueBy } from "../base/collections.ts";
import type { Conflict } from "../ir/decision.ts";
import { activeRules, type Policy } from "../ir/policy.ts";
import { blockedRewrites } from "./checks/blocked-rewrites.ts";
import { coveredRules } from "./checks/covered.ts";
import { liftedChecks } from "./checks/lifted-checks.ts";
import { rewriteCycles } from "./checks/rewrite-cycles.ts";
import { rivalRewrites } from "./checks/rival-rewrites.ts";
import type { Finding } from "./finding.ts";
import { AnalysisContext } from "./context.ts";

const CONFLICT_CHECKS = [coveredRules, rivalRewrites, rewriteCycles, blockedRewrites, liftedChecks];

/** The conflicts, and what else their checks come across. A rule is the subject of one finding at most. */
export function contradictionsIn(survey: AnalysisContext): Finding[] {
  const findings = CONFLICT_CHECKS.flatMap((check) => check(survey));
  const conflictsFirst = findings.toSorted((a, b) => Number(!a.conflict) - Number(!b.conflict));
  return uniqueBy(conflictsFirst, ({ rule }) => rule.id);
}

/** The same conflicts as `analyse` gives, without the work for its warnings. */
export function findConflicts(policy: Policy): readonly Conflict[] {
  return contradictionsIn(new AnalysisContext(activeRules(policy))).flatMap(({ conflict }) => conflict ?? []);
}
