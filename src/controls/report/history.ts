import { localTime } from "../../base/local-time.ts";
import { clipped, counted } from "../../base/text.ts";
import { maskSecrets } from "../../credentials/mask.ts";
import { checkoutOf } from "../../io/checkout.ts";
import { describeEntry, statusOf } from "../audit/entry.ts";
import { readAudit } from "../audit/read.ts";
import { checkpointHistory } from "../checkpoints/checkpoints.lazy.ts";
import { newest, spansOf } from "./view-helpers.ts";

const MAX = { entries: 200, files: 100, text: 1000 };

/** The calls that were stopped, and those that would have been but for a bypass or an approval. */
export function refusalsView(root: string): object {
  const outcomes = ["block", "error", "require_approval", "bypassed", "approved"];
  const { rows, total, note } = newest(readAudit(root, { outcomes }), MAX.entries);
  return {
    total,
    note,
    rows: rows.map((entry) => ({
      time: localTime(entry.time),
      host: entry.host,
      status: statusOf(entry),
      // Older entries were masked by a shorter list of secrets.
      asked: clipped(maskSecrets(describeEntry(entry)), MAX.text),
      rules: entry.rules.join(", "),
      reason: spansOf(clipped(maskSecrets(entry.reason ?? ""), MAX.text)),
    })),
  };
}

export function checkpointsView(root: string): object[] {
  return (checkoutOf(root) ? checkpointHistory(root) : []).map(({ time, files, ...checkpoint }) => ({
    uncounted: "",
    ...checkpoint,
    time: localTime(time),
    fileCount: counted(files.length, "file"),
    files: files.slice(0, MAX.files).map((file) => ({ ...file, binary: file.added === null })),
    more: Math.max(0, files.length - MAX.files),
  }));
}
