import type { Request } from "../../ir/request.ts";
import { type AuditEntry, CONTROL_RULES, type AuditOutcome } from "./entry.ts";

export interface ReplayResult {
  readonly outcome: AuditOutcome;
  readonly rules: readonly string[];
}

/** Evaluates one logged call with no bypass or approval. Returns undefined if the log lacks what that needs. */
export type ReplayEvaluator = (requests: readonly Request[], rulesThen: readonly string[]) => ReplayResult | undefined;

export interface ChangedEntry extends AuditEntry {
  readonly before: AuditOutcome;
  readonly after: AuditOutcome;
  readonly rules_after: readonly string[];
}

/** Yields the logged calls that `evaluate` decides differently from the rules at the time. */
export function* replay(entries: Iterable<AuditEntry>, evaluate: ReplayEvaluator): Generator<ChangedEntry> {
  for (const entry of entries) {
    if (entry.event !== "call" || !entry.requests?.length) continue;
    // Skip calls that a runtime control refused: the log lacks the rules' own verdict for them.
    if (Object.values(CONTROL_RULES).some((id) => entry.rules.includes(id))) continue;
    const before = entry.verdict ?? entry.outcome;
    const now = evaluate(entry.requests, entry.rules);
    if (now && now.outcome !== before) yield { ...entry, before, after: now.outcome, rules_after: now.rules };
  }
}
