import type { Request } from "../../ir/request.ts";
import { type AuditEntry, CONTROL_RULES, type Outcome } from "./entry.ts";

export interface Verdict {
  readonly outcome: Outcome;
  readonly rules: readonly string[];
}

/** What the rules say of one tool call, with no bypass and no approval. */
export type Judge = (requests: readonly Request[]) => Verdict;

export interface ChangedEntry extends AuditEntry {
  readonly before: Outcome;
  readonly after: Outcome;
  readonly rules_after: readonly string[];
}

/** The calls that `judge` decides otherwise than the rules did at the time. */
export function* replay(entries: Iterable<AuditEntry>, judge: Judge): Generator<ChangedEntry> {
  for (const entry of entries) {
    if (entry.event !== "call" || !entry.requests?.length) continue;
    // Where a control refused, the log does not say what the rules alone made of the call.
    if (Object.values(CONTROL_RULES).some((id) => entry.rules.includes(id))) continue;
    const before = entry.verdict ?? entry.outcome;
    const { outcome: after, rules } = judge(entry.requests);
    if (after !== before) yield { ...entry, before, after, rules_after: rules };
  }
}
