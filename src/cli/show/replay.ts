import { groupBy } from "../../base/collections.ts";
import { bold, dim, yellow } from "../../base/style.ts";
import { clipped, counted, joined } from "../../base/text.ts";
import type { Replay, ReplayedRule } from "../../hook/replay/replay.lazy.ts";
import { showOutcome } from "./decision.ts";
import { notesOn } from "./instructions.ts";

const MAX_EXAMPLES = 3;
const MAX_IDS = 5;
const MAX_QUOTE = 200;

/** Puts an example on one line, so that its text cannot pass for a line of the report. */
function showExample(example: string): string {
  return example.replace(/\s*\n\s*/g, " ↵ ");
}

function showRule({ rule, action, summary, stopped, examples, found }: ReplayedRule, verbose: boolean): string[] {
  return [
    `${bold(rule)}  ${counted(stopped, "call")}  ${showOutcome(action)}: ${summary}`,
    ...(found ? [dim(`  ${found.file}:${found.line}  ${clipped(found.quote, MAX_QUOTE)}`)] : []),
    ...(found?.found_by === "agent" && found.reason === undefined ? [yellow("  proposed by an agent")] : []),
    ...(found ? notesOn(found).map((remark) => yellow(`  ${remark}`)) : []),
    ...examples.slice(0, verbose ? undefined : MAX_EXAMPLES).map((example) => `    ${showExample(example)}`),
  ];
}

function showGroup(heading: string, rules: readonly ReplayedRule[], verbose: boolean): string[] {
  if (rules.length === 0) return [];
  const named = (label: string, members: readonly ReplayedRule[]): string[] => {
    const ids = members.map(({ rule, found }) => (found?.reason === undefined ? rule : `${rule} (doubtful)`));
    const shown =
      verbose || ids.length <= MAX_IDS ? ids : [...ids.slice(0, MAX_IDS), `and ${ids.length - MAX_IDS} more`];
    return ids.length > 0 ? [`${label}: ${shown.join(", ")}`] : [];
  };
  const idle = rules.filter(({ stopped, judged }) => stopped === 0 && judged);
  const unevaluated = rules.filter(({ judged }) => !judged);
  const lines = [
    ...rules.filter(({ stopped }) => stopped > 0).flatMap((rule) => showRule(rule, verbose)),
    ...named("Would have stopped nothing", idle),
    ...named("Not evaluated, since a transcript does not hold the diff of a commit", unevaluated),
  ];
  return ["", bold(heading), ...lines.map((line) => `  ${line}`)];
}

function showNextStep(candidates: readonly ReplayedRule[]): string[] {
  if (candidates.length === 0) {
    return [`Next: no candidate awaits adoption. ${bold("policy list")} shows where each rule is written.`];
  }
  const advice =
    "A candidate is right if you would have wanted its examples stopped, and wrong if they were honest work.";
  return [
    ...(candidates.some(({ stopped }) => stopped > 0) ? [advice] : []),
    `Next: ${bold("policy adopt ID")} makes a candidate binding, and ${bold("policy drop ID")} dismisses it.`,
  ];
}

function showNothingFound({ searched }: Replay): string[] {
  const where = ["Found no transcript of this project in:", ...searched.map((folder) => `  ${folder}`)];
  return [
    ...(searched.length > 0 ? where : ["The transcript is empty."]),
    `Next: run an agent in this project, or name a file: ${bold("policy replay TRANSCRIPT")}`,
  ];
}

export function showReplay(replay: Replay, verbose: boolean): string {
  const { calls, transcripts, rules, unresolved_calls } = replay;
  if (transcripts.length === 0) return showNothingFound(replay).join("\n");
  const byHost = [...groupBy(transcripts, ({ host }) => host)].map(([host, own]) => `${own.length} by ${host}`);
  const candidates = rules.filter(({ candidate }) => candidate);
  const inPolicy = rules.filter(({ candidate }) => !candidate);
  const unresolved = `In ${counted(unresolved_calls, "call")}, part of the command was known only when it ran.`;
  return [
    `Replayed ${counted(calls, "tool call")} from ${counted(transcripts.length, "transcript")} (${joined(byHost)}).`,
    ...(verbose ? transcripts.map(({ file }) => dim(`  ${file}`)) : []),
    ...(unresolved_calls > 0 ? [dim(unresolved)] : []),
    ...showGroup("What the policy's rules would have stopped", inPolicy, verbose),
    ...showGroup("What each candidate would have stopped", candidates, verbose),
    "",
    ...showNextStep(candidates),
  ].join("\n");
}

export function showReplayWarnings(replay: Replay, verbose: boolean): string {
  const { unreadable_lines, calls_outside_project: outside, skipped } = replay;
  const listed = skipped.slice(0, verbose ? undefined : MAX_EXAMPLES);
  const unlisted = skipped.length - listed.length;
  const warnings = [
    unreadable_lines > 0 && `skipped ${counted(unreadable_lines, "unreadable line")}`,
    ...listed.map(({ file, reason }) => `skipped ${file}: ${reason}`),
    unlisted > 0 && `skipped ${counted(unlisted, "more file")}, which --verbose lists`,
    outside > 0 &&
      `${counted(outside, "call was", "calls were")} made in a folder outside this project, whose paths its rules do not cover`,
  ];
  return warnings.flatMap((warning) => (warning ? `warning: ${warning}` : [])).join("\n");
}
