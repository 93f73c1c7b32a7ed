import ms, { type StringValue } from "ms";
import { badArguments } from "../../../base/errors.ts";
import { dim, green, red, yellow } from "../../../base/style.ts";
import { clipped, counted, oneLine, quoted } from "../../../base/text.ts";
import { type AuditEntry, describeEntry, STATUSES, statusOf } from "../../../controls/audit/entry.ts";
import { lastOf, readAudit } from "../../../controls/audit/read.ts";
import { type ChangedEntry, type ReplayEvaluator, replay } from "../../../controls/audit/replay.ts";
import { localTime } from "../../../base/local-time.ts";
import { maskSecrets } from "../../../credentials/mask.ts";
import { AUDIT_LOG } from "../../../ir/files.ts";
import { decidingRules } from "../../../engine/calls.ts";
import { evaluate } from "../../../engine/evaluate.ts";
import { CHECK_RULES } from "../../../engine/index-keys.ts";
import { withApplicablePolicies } from "../../../workspace/load/applicable-policies.ts";
import { STDERR } from "../../../io/files.ts";
import { openPolicy } from "../../../workspace/load/open-policy.ts";
import { defineCommand } from "../../command.ts";
import { print } from "../../print.ts";
import { streamJson, streamLines } from "./stream.ts";

function parseDate(typed: string): number {
  // `Date` accepts 31 February as a day in March.
  const day = new Date(typed.slice(0, 10));
  if (day.getUTCDate() !== Number(typed.slice(8, 10))) return NaN;
  // `Date.parse` reads a bare date as UTC, but a date with a time as local.
  return Date.parse(typed.length === 10 ? `${typed}T00:00` : typed);
}

function parseSince(typed: string): number {
  if (typed === "today") return new Date().setHours(0, 0, 0, 0);
  const date = /^\d{4}-\d\d-\d\d/.test(typed) ? parseDate(typed) : undefined;
  const time = date ?? (/^\d.*[a-z]$/i.test(typed) ? Date.now() - ms(typed as StringValue) : NaN);
  if (!Number.isNaN(time)) return time;
  throw badArguments(
    `--since: ${quoted(typed)} is not a span such as 2h or 7d, a date such as 2026-03-01, or \`today\``,
  );
}

function parseCount(typed: string): number {
  if (/^[1-9]\d*$/.test(typed)) return Number(typed);
  throw badArguments(`--last: ${quoted(typed)} is not a count`);
}

function currentEvaluator(root: string): ReplayEvaluator {
  const policy = withApplicablePolicies(openPolicy(root));
  const checks = new Set(policy.ruleIndex.rulesAt(CHECK_RULES).map(({ id }) => id));
  return (requests, [decidedBy = ""]) => {
    // The log does not say which checks had passed by then.
    if (checks.has(decidedBy)) return undefined;
    const evaluation = evaluate(policy, requests);
    return { outcome: evaluation.outcome, rules: decidingRules(evaluation) };
  };
}

function showStatus(status: string): string {
  const padded = status.padEnd("require_approval".length);
  if (["block", "error", "failed"].includes(status)) return red(padded);
  return ["allow", "ran", "succeeded"].includes(status) ? green(padded) : yellow(padded);
}

function showEntry(entry: AuditEntry | ChangedEntry, verbose: boolean): string {
  const changed = "after" in entry;
  const status = changed ? `${showStatus(entry.before)} now ${showStatus(entry.after)}` : showStatus(statusOf(entry));
  const rules = changed && entry.rules_after.length > 0 ? entry.rules_after : entry.rules;
  const asked = oneLine(describeEntry(entry));
  return [
    dim(localTime(entry.time)),
    ...(verbose ? [entry.host, entry.conversation] : []),
    status,
    verbose ? asked : clipped(asked, 120),
    ...(rules.length > 0 ? [dim(`[${rules.join(", ")}]`)] : []),
    ...(changed && entry.abridged ? [dim("(evaluated from an abridged record)")] : []),
    ...(verbose && entry.reason ? [dim(oneLine(maskSecrets(entry.reason)))] : []),
  ].join("  ");
}

export const audit = defineCommand({
  name: "audit",
  summary: "show what the agents did, and what was refused",
  examples: ["audit --since today --outcome block"],
  options: {
    since: { value: "when", help: "a span such as 2h or 7d, a date, or `today`" },
    outcome: { value: "outcome", repeatable: true, help: `only these: ${STATUSES.join(", ")}` },
    rule: { value: "id", help: "only entries that name this rule" },
    conversation: { value: "id", help: "only this conversation" },
    last: { value: "count", help: "only the newest entries" },
    replay: { help: "only the calls that today's policy decides differently" },
  },
  run({ root, flags }) {
    const outcomes = flags.outcome.map((outcome) => (outcome === "deny" ? "block" : outcome));
    const unknown = outcomes.find((outcome) => !STATUSES.some((status) => status === outcome));
    if (unknown !== undefined) throw badArguments(`--outcome: ${quoted(unknown)} is not one of ${STATUSES.join(", ")}`);
    const since = flags.since === undefined ? undefined : parseSince(flags.since);
    const filter = { since, outcomes, rule: flags.rule, conversation: flags.conversation };

    let unreadable = 0;
    const logged = readAudit(root, filter, () => (unreadable += 1));
    const chosen = flags.replay ? replay(logged, currentEvaluator(root)) : logged;
    const entries = flags.last === undefined ? chosen : lastOf(chosen, parseCount(flags.last)).last;
    if (flags.json) return streamJson("policy.audit", entries, () => ({ unreadable_lines: unreadable }));

    const none = flags.replay ? "Today's policy decides every logged call as before." : "There are no such entries.";
    streamLines(entries, (entry) => showEntry(entry, flags.verbose), flags.quiet ? "" : none);
    if (unreadable > 0) print(STDERR, `warning: passed over ${counted(unreadable, "unreadable line")} in ${AUDIT_LOG}`);
    return undefined;
  },
});
