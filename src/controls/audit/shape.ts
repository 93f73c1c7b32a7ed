// Anyone can edit the log, so a line is checked for the type of each field that its readers use.
import { isRecord } from "../../base/collections.ts";
import { requestError, requestField } from "../../ir/request.ts";
import type { AuditEntry } from "./entry.ts";

type Check = (value: unknown) => boolean;

const isText: Check = (value) => typeof value === "string";

function listOf(check: Check): Check {
  return (value) => Array.isArray(value) && value.every(check);
}

function optional(check: Check): Check {
  return (value) => value === undefined || check(value);
}

function recordOf(fields: Readonly<Record<string, Check>>): Check {
  const checks = Object.entries(fields);
  return (value) => isRecord(value) && checks.every(([name, check]) => check(value[name]));
}

/** A later release may have logged fields that this one does not know. */
const isRequest: Check = (value) =>
  isRecord(value) && !requestError(Object.fromEntries(Object.entries(value).filter(([name]) => requestField(name))));

const hasEntryFields = recordOf({
  time: isText,
  host: optional(isText),
  conversation: optional(isText),
  event: optional(isText),
  tool: optional(isText),
  requests: optional(listOf(isRequest)),
  outcome: isText,
  rules: listOf(isText),
  reason: optional(isText),
  verdict: optional(isText),
  result: optional(isText),
});

export function isEntry(value: unknown): value is AuditEntry {
  return hasEntryFields(value);
}
