import path from "node:path";
import { UserError } from "../../base/errors.ts";
import { localId } from "../../ir/layer.ts";
import { AUDIT_LOG } from "../../ir/files.ts";
import { linesOf, parseRecord } from "../store/journal.ts";
import { AUDIT_VERSION, type AuditEntry, statusOf } from "./entry.ts";
import { isEntry } from "./shape.ts";

export interface AuditFilter {
  /** In milliseconds since 1970. */
  readonly since?: number;
  /** Matches an entry whose outcome or status is one of these. */
  readonly outcomes?: readonly string[];
  /** A rule id, with or without its layer prefix. */
  readonly rule?: string;
  readonly conversation?: string;
}

function parseEntry(line: string): AuditEntry | undefined {
  const record = parseRecord(line);
  if (Number(record?.schema_version) > AUDIT_VERSION) {
    throw new UserError("newer_schema", `${AUDIT_LOG} was written by a newer version of policy; upgrade to read it`);
  }
  return isEntry(record) ? record : undefined;
}

function passes(entry: AuditEntry, { since, outcomes = [], rule, conversation }: AuditFilter): boolean {
  return (
    (since === undefined || Date.parse(entry.time) >= since) &&
    (outcomes.length === 0 || outcomes.includes(entry.outcome) || outcomes.includes(statusOf(entry))) &&
    (rule === undefined || entry.rules.some((id) => id === rule || localId(id) === rule)) &&
    (conversation === undefined || entry.conversation === conversation)
  );
}

/** Streams the log, oldest entry first. */
export function* readAudit(root: string, filter: AuditFilter, onUnreadable?: () => void): Generator<AuditEntry> {
  for (const line of linesOf(path.join(root, AUDIT_LOG))) {
    const entry = parseEntry(line);
    if (!entry) onUnreadable?.();
    else if (passes(entry, filter)) yield entry;
  }
}

/** Returns the last `max` items and the total count, in memory proportional to `max`. */
export function lastOf<T>(items: Iterable<T>, max: number): { readonly last: T[]; readonly total: number } {
  let kept: T[] = [];
  let total = 0;
  for (const item of items) {
    total += 1;
    if (kept.push(item) > 2 * max) kept = kept.slice(-max);
  }
  return { last: kept.slice(-max), total };
}
