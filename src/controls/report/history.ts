import { localTime } from "../../base/local-time.ts";
import { clipped, counted } from "../../base/text.ts";
import { maskSecrets } from "../../credentials/mask.ts";
import { checkoutOf } from "../../io/checkout.ts";
import { type AuditEntry, describeEntry, statusOf } from "../audit/entry.ts";
import { readAudit } from "../audit/read.ts";
import { checkpointHistory } from "../checkpoints/checkpoints.lazy.ts";
import { newest, spansOf } from "./view-helpers.ts";

const MAX = { entries: 200, unfoldedEntries: 10, files: 100, foldedText: 200 };

interface RuleCount {
  refused: number;
  asked: number;
  /** The rule objected, and the bypass, an approval or `mode: observe` let the call through. */
  passed: number;
}

const COLUMNS: Readonly<Partial<Record<ReturnType<typeof statusOf>, keyof RuleCount>>> = {
  block: "refused",
  error: "refused",
  require_approval: "asked",
  bypassed: "passed",
  approved: "passed",
  observed: "passed",
};

function entryView(entry: AuditEntry): object {
  const asked = describeEntry(entry);
  return {
    time: localTime(entry.time),
    host: entry.host,
    status: statusOf(entry),
    asked: clipped(asked, MAX.foldedText),
    whole: asked.length > MAX.foldedText && asked,
    rules: entry.rules.join(", "),
    reason: spansOf(maskSecrets(entry.reason ?? "")),
  };
}

/** The entries of `policy audit` in which something objected. A call counts for each rule that it names. */
export function refusalsView(root: string): object {
  const byRule = new Map<string, RuleCount>();
  let [refused, unreadable] = [0, 0];
  function* countedEntries(): Generator<AuditEntry> {
    for (const entry of readAudit(root, {}, () => (unreadable += 1))) {
      const column = COLUMNS[statusOf(entry)];
      // A person's approval and a failed checkpoint are logged too, and neither is a call.
      if (!column || entry.event === "approval" || entry.event === "checkpoint") continue;
      if (column === "refused") refused += 1;
      for (const rule of entry.rules.length > 0 ? entry.rules : ["(could not be evaluated)"]) {
        const count = byRule.get(rule) ?? { refused: 0, asked: 0, passed: 0 };
        count[column] += 1;
        byRule.set(rule, count);
      }
      yield entry;
    }
  }
  const { rows, note } = newest(countedEntries(), MAX.entries);
  const counts = Array.from(byRule, ([rule, count]) => ({ rule, ...count }));
  return {
    refused,
    note,
    few: rows.length <= MAX.unfoldedEntries,
    unreadable: unreadable > 0 && counted(unreadable, "line"),
    byRule: counts.toSorted((a, b) => b.refused - a.refused || b.asked - a.asked || b.passed - a.passed),
    rows: rows.map(entryView),
  };
}

export function checkpointsView(root: string): object {
  const rows = (checkoutOf(root) ? checkpointHistory(root) : []).map(({ time, files, ...checkpoint }) => ({
    uncounted: "",
    ...checkpoint,
    time: localTime(time),
    fileCount: counted(files.length, "file"),
    files: files.slice(0, MAX.files).map((file) => ({ ...file, binary: file.added === null })),
    more: Math.max(0, files.length - MAX.files),
  }));
  return { rows };
}
