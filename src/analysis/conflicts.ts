import { uniqueBy } from "../base/collections.ts";
import type { Conflict } from "../ir/decision.ts";
import { activeRules, type Policy } from "../ir/policy.ts";
import { blockedRewrites } from "./checks/blocked-rewrites.ts";
import { coveredRules } from "./checks/covered.ts";
import { skippedChecks } from "./checks/skipped-checks.ts";
import { rewriteCycles } from "./checks/rewrite-cycles.ts";
import { conflictingRewrites } from "./checks/conflicting-rewrites.ts";
import type { Finding } from "./finding.ts";
import { AnalysisContext } from "./context.ts";

const CONFLICT_CHECKS = [coveredRules, conflictingRewrites, rewriteCycles, blockedRewrites, skippedChecks];

/** The findings of the conflict checks, with at most one for each rule. */
export function conflictsIn(analysis: AnalysisContext): Finding[] {
  const findings = CONFLICT_CHECKS.flatMap((check) => check(analysis));
  const conflictsFirst = findings.toSorted((a, b) => Number(!a.conflict) - Number(!b.conflict));
  return uniqueBy(conflictsFirst, ({ rule }) => rule.id);
}

/** The same conflicts as `analyse` gives, without the work for its warnings. */
export function findConflicts(policy: Policy): readonly Conflict[] {
  return conflictsIn(new AnalysisContext(activeRules(policy))).flatMap(({ conflict }) => conflict ?? []);
}
