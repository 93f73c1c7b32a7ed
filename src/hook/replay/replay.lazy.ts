// `policy replay`: what each rule and candidate would have done to the tool calls of past runs. It writes nothing.
import fs from "node:fs";
import { counted } from "../../base/text.ts";
import { systemAt } from "../../io/system.ts";
import type { Action } from "../../ir/action.ts";
import { BUILTIN } from "../../ir/layer.ts";
import type { Rule } from "../../ir/rule.ts";
import type { System } from "../../ir/system.ts";
import type { FoundCandidate, CompileReport } from "../../workspace/compile-report.ts";
import { isValid } from "../../workspace/reported.ts";
import { type DescribedRule, readRulesAndCandidates } from "../../workspace/read-sources.ts";
import { pastCalls } from "./past-calls.ts";
import { type RuleTally, tallyCalls } from "./tally.ts";
import { namedTranscripts, projectTranscripts, type TranscriptSearch } from "./transcripts.ts";

export interface ReplayedRule {
  /** The rule's id. */
  readonly rule: string;
  readonly candidate: boolean;
  /** The number of calls that it objects to, whatever its action. */
  readonly stopped: number;
  readonly examples: readonly string[];
  readonly action: Action;
  readonly summary: string;
  /** False for a rule that stops nothing here and needs the diff of a commit, which no transcript holds. */
  readonly judged: boolean;
  /** For a candidate, what `compile` reports of it. */
  readonly found?: FoundCandidate;
}

export interface Replay extends TranscriptSearch {
  readonly calls: number;
  readonly unresolved_calls: number;
  readonly calls_outside_project: number;
  readonly unreadable_lines: number;
  /** Those that stop most come first. A built-in rule is listed only if it stops a call. */
  readonly rules: readonly ReplayedRule[];
}

export interface ReplaySettings {
  /** With none, the hosts' transcripts of the project are read. */
  readonly files: readonly string[];
  /** What `files` are relative to. */
  readonly cwd: string;
  readonly onPhase?: (doing: string) => void;
}

/** What is staged or modified today says nothing about what a past `git commit` took. */
function systemOfThePast(root: string): System {
  return { ...systemAt(root), gitWouldTake: () => [] };
}

function isAboutDiffs(rule: Rule): boolean {
  if (rule.kind === "protected_path") return rule.access.every((access) => access === "commit");
  return rule.kind === "required_check" || rule.kind === "co_change";
}

function reportRule({ rule, summary, candidate }: DescribedRule, tally: RuleTally | undefined): ReplayedRule {
  return {
    rule: rule.id,
    candidate: candidate !== undefined,
    stopped: tally?.stopped ?? 0,
    examples: [...(tally?.examples ?? [])],
    action: rule.action,
    summary,
    judged: tally !== undefined || !isAboutDiffs(rule),
    found: candidate,
  };
}

/** There is no replay if the project does not compile. */
export async function replayTranscripts(
  root: string,
  { files, cwd, onPhase }: ReplaySettings,
): Promise<{ readonly outcome: CompileReport; readonly replay?: Replay }> {
  onPhase?.("Finding the transcripts");
  const search = files.length > 0 ? namedTranscripts(files, cwd) : projectTranscripts(root);
  const { outcome, policy, rules } = await readRulesAndCandidates(root, onPhase);
  if (!isValid(outcome)) return { outcome };

  onPhase?.(`Reading ${counted(search.transcripts.length, "transcript")}`);
  // The hosts record folders with their links resolved.
  const realRoot = fs.realpathSync(root);
  let unreadable = 0;
  const calls = pastCalls(search.transcripts, realRoot, () => (unreadable += 1));
  const candidates = rules.filter(({ candidate }) => candidate).map(({ rule }) => rule);
  const tally = tallyCalls(calls, policy, candidates, systemOfThePast(realRoot));
  const listed = rules.filter(
    ({ rule }) => tally.byRule.has(rule) || (rule.layer !== BUILTIN && rule.action !== "allow"),
  );
  const replay = {
    calls: tally.calls,
    rules: listed
      .map((each) => reportRule(each, tally.byRule.get(each.rule)))
      .toSorted((a, b) => b.stopped - a.stopped),
    unresolved_calls: tally.unresolved,
    calls_outside_project: tally.outside,
    unreadable_lines: unreadable,
    ...search,
  };
  return { outcome, replay };
}
