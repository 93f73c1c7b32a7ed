import type { Request } from "../../ir/request.ts";
import { type AuditEntry, CONTROL_RULES, type AuditOutcome } from "./entry.ts";

export interface ReplayResult {
  readonly outcome: AuditOutcome;
  readonly rules: readonly string[];
}

/** What the rules say of one tool call, with no bypass and no approval. Undefined where they cannot tell today. */
export type ReplayEvaluator = (requests: readonly Request[], rulesThen: readonly string[]) => ReplayResult | undefined;

export interface ChangedEntry extends AuditEntry {
  readonly before: AuditOutcome;
  readonly after: AuditOutcome;
  readonly rules_after: readonly string[];
}

/** The calls that `judge` decides otherwise than the rules did at the time. */
export function* replay(entries: Iterable<AuditEntry>, judge: ReplayEvaluator): Generator<ChangedEntry> {
  for (const entry of entries) {
    if (entry.event !== "call" || !entry.requests?.length) continue;
    // Where a control refused, the log does not say what the rules alone made of the call.
    if (Object.values(CONTROL_RULES).some((id) => entry.rules.includes(id))) continue;
    const before = entry.verdict ?? entry.outcome;
    const now = judge(entry.requests, entry.rules);
    if (now && now.outcome !== before) yield { ...entry, before, after: now.outcome, rules_after: now.rules };
  }
}
