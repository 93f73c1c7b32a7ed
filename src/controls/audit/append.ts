import path from "node:path";
import { messageOf } from "../../base/errors.ts";
import { escapeControls } from "../../base/style.ts";
import { STDERR, writeTo } from "../../io/files.ts";
import { ensureAgentkitFolder } from "../../io/agentkit-folder.ts";
import { AUDIT_LOG } from "../../ir/files.ts";
import { appendRecords } from "../store/journal.ts";
import { abridge, abridgeReason } from "./abridge.ts";
import { AUDIT_VERSION, type AuditEntry, type AuditEvent } from "./entry.ts";

/** The same as `toISOString`, which is too slow for the hook because it loads time zone data. */
function isoTime(date: Date): string {
  const two = (number: number): string => String(number).padStart(2, "0");
  const day = `${date.getUTCFullYear()}-${two(date.getUTCMonth() + 1)}-${two(date.getUTCDate())}`;
  const time = [date.getUTCHours(), date.getUTCMinutes(), date.getUTCSeconds()].map(two).join(":");
  return `${day}T${time}.${String(date.getUTCMilliseconds()).padStart(3, "0")}Z`;
}

function entryOf(event: AuditEvent): AuditEntry {
  const requests = event.requests?.map(abridge);
  return {
    schema_version: AUDIT_VERSION,
    time: isoTime(new Date()),
    ...event,
    requests,
    reason: event.reason && abridgeReason(event.reason, event.requests),
    abridged: JSON.stringify(requests) !== JSON.stringify(event.requests) || undefined,
  };
}

/** Appends an event to the audit log. A write error goes to stderr and is not thrown, so it changes no verdict. */
export function audit(root: string, event: AuditEvent): void {
  try {
    ensureAgentkitFolder(root);
    appendRecords(path.join(root, AUDIT_LOG), [entryOf(event)]);
  } catch (error) {
    writeTo(STDERR, `policy: cannot write the audit log ${AUDIT_LOG}: ${escapeControls(messageOf(error))}\n`);
  }
}
