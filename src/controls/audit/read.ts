import path from "node:path";
import { isRecord } from "../../base/collections.ts";
import { UserError } from "../../base/errors.ts";
import { AUDIT_LOG } from "../../ir/files.ts";
import { localId } from "../../ir/layer.ts";
import { requestError, requestField } from "../../ir/request.ts";
import { linesOf, parseRecord } from "../store/journal.ts";
import { AUDIT_VERSION, type AuditEntry, statusOf } from "./entry.ts";

const OPTIONAL_TEXTS = ["host", "conversation", "event", "tool", "reason", "verdict", "result"];

const isText = (value: unknown): boolean => typeof value === "string";

/** A later release may have logged fields that this one does not know. */
const isRequest = (value: unknown): boolean =>
  isRecord(value) && !requestError(Object.fromEntries(Object.entries(value).filter(([name]) => requestField(name))));

/** Anyone can edit the log, so a line is checked for the type of each field that its readers use. */
function isEntry(value: unknown): value is AuditEntry {
  if (!isRecord(value)) return false;
  const { time, outcome, rules, requests = [] } = value;
  const texts = [
    time,
    outcome,
    ...OPTIONAL_TEXTS.filter((name) => value[name] !== undefined).map((name) => value[name]),
  ];
  const hasLists = Array.isArray(rules) && Array.isArray(requests);
  return hasLists && [...texts, ...rules].every(isText) && requests.every(isRequest);
}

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
