import { bold, dim, yellow } from "../../base/style.ts";
import { clipped, counted, joined, oneLine, quoted } from "../../base/text.ts";
import { withNamedPatterns } from "../../instructions/rule-id.ts";
import { DEFINITIONS } from "../../ir/rule-spec.ts";
import type {
  CompileSummary,
  FoundCandidate,
  HostCoverage,
  UnrecognizedSentence,
} from "../../workspace/compile-report.ts";
import { showOutcome } from "./decision.ts";

const MAX_LISTED = 30;
const MAX_QUOTE = 200;

/** What a candidate would do: "block: run `curl`". */
export function showEffect(candidate: FoundCandidate): string {
  const { action, kind } = candidate.rule;
  const summary = withNamedPatterns(candidate.summary);
  if (action === undefined) return summary;
  return `${showOutcome(action)}${kind && DEFINITIONS[kind].heading ? " unless you" : ":"} ${summary}`;
}

/** Notes to show below a candidate. They include all text that an agent wrote, so that a person reviews it. */
export function notesOn({ rule, reason, found_by, new_words = [], replaces }: FoundCandidate): string[] {
  return [
    ...(replaces ? [`in place of ${replaces.id}: ${clipped(replaces.quote, MAX_QUOTE)}`] : []),
    ...(found_by === "agent" && rule.reason ? [`tells the agent: ${oneLine(rule.reason)}`] : []),
    ...(new_words.length > 0 ? [`not in the file: ${joined(new_words.map(quoted))}`] : []),
    ...(reason === undefined ? [] : [`doubtful${found_by === "agent" ? " proposal of an agent" : ""}: ${reason}`]),
  ];
}

function showCandidate(candidate: FoundCandidate): string[] {
  const { id, file, line, quote } = candidate;
  return [
    `${bold(id)}  ${showEffect(candidate)}`,
    dim(`  ${file}:${line}  ${clipped(quote, MAX_QUOTE)}`),
    ...notesOn(candidate).map((remark) => yellow(`  ${remark}`)),
  ];
}

function showUnrecognized({ file, line, text, reason, part, suggestion }: UnrecognizedSentence): string[] {
  const why = part === undefined ? reason : `"${clipped(part, MAX_QUOTE)}" gives no rule: ${reason}`;
  return [
    `${file}:${line}  ${clipped(text, MAX_QUOTE)}`,
    dim(`  ${why}${suggestion === undefined ? "" : `; this would compile: ${suggestion}`}`),
  ];
}

function listed<T>(heading: string, items: readonly T[], show: (item: T) => string[], max: number): string[] {
  if (items.length === 0) return [];
  const rest = items.length > max ? [dim(`and ${items.length - max} more, which --verbose shows`)] : [];
  return ["", bold(heading), ...[...items.slice(0, max).flatMap(show), ...rest].map((line) => `  ${line}`)];
}

interface CandidateGroup {
  readonly heading: string;
  readonly members: readonly FoundCandidate[];
  readonly isPreselected: boolean;
}

/** Groups candidates into confident, agent-proposed and doubtful ones, and drops the empty groups. */
export function groupCandidates(candidates: readonly FoundCandidate[]): CandidateGroup[] {
  const foundBy = (reader: FoundCandidate["found_by"]): FoundCandidate[] =>
    candidates.filter(({ found_by, reason }) => found_by === reader && reason === undefined);
  const doubtful = candidates.filter(({ reason }) => reason !== undefined);
  return [
    { heading: "Awaiting adoption", members: foundBy("grammar"), isPreselected: true },
    { heading: "Proposed by an agent", members: foundBy("agent"), isPreselected: false },
    { heading: "Doubtful: `adopt --all` leaves these out", members: doubtful, isPreselected: false },
  ].filter(({ members }) => members.length > 0);
}

export function showCandidates(candidates: readonly FoundCandidate[], verbose: boolean): string[] {
  const max = verbose ? Infinity : MAX_LISTED;
  return groupCandidates(candidates).flatMap(({ heading, members }) => listed(heading, members, showCandidate, max));
}

export function showAdvice(sentences: readonly UnrecognizedSentence[], verbose: boolean): string[] {
  return listed("Advice only: instructions that give no rule", sentences, showUnrecognized, verbose ? Infinity : 3);
}

function showCoverage({ hook, binding, partly_binding }: HostCoverage, total: number): string {
  if (hook) return `enforces ${total === 1 ? "it" : "all of them"}, through the hook`;
  if (binding + partly_binding === 0) return `enforces ${total === 1 ? "nothing" : "none of them"}`;
  const partly = partly_binding > 0 ? `, ${partly_binding} of them only in part` : "";
  return `enforces ${binding + partly_binding} of ${total}${partly}, and can miss a command inside a longer script`;
}

function obstacleOf({ obstacle }: HostCoverage): string {
  return obstacle ? `; its hook does not count, since ${obstacle}` : "";
}

function showEnforcement({ objecting_rules, mode, hosts }: CompileSummary): string[] {
  if (objecting_rules === 0) return [];
  if (mode === "observe") {
    const logging = hosts.some(({ hook }) => hook)
      ? "`policy audit` shows what they would have stopped"
      : "list a host under `hooks` to have them logged";
    return [
      `Under \`mode: observe\`, none of the policy's ${counted(objecting_rules, "rule")} is enforced; ${logging}.`,
    ];
  }
  const enforcing = hosts.filter((each) => each.hook || each.obstacle || each.binding + each.partly_binding > 0);
  const shown = enforcing.length > 0 ? enforcing : hosts;
  // A project that has wired a hook has chosen its hosts, so the remedy names no others.
  const offered = hosts.some(({ hook }) => hook) ? shown : hosts;
  const unwired = offered.filter(({ hook, obstacle }) => !hook && obstacle === undefined).map(({ host }) => host);
  const remedy = `An agent enforces every rule once its hook is on: list ${joined(unwired, "or")} under \`hooks\` in POLICY.md.`;
  const width = Math.max(...shown.map(({ host }) => host.length));
  return [
    `The policy has ${counted(objecting_rules, "rule")} to enforce.`,
    ...shown.map((each) => `  ${each.host.padEnd(width)}  ${showCoverage(each, objecting_rules)}${obstacleOf(each)}`),
    ...(unwired.length > 0 ? [dim(`  ${remedy}`)] : []),
  ];
}

/** `policy propose` is suggested once this many sentences give no rule, or only a doubtful one. */
const MANY_UNREAD = 5;

export function showSummary(summary: CompileSummary): string[] {
  const { adopted, awaiting_adoption, doubtful, advice_only } = summary;
  const counts = [
    `${adopted} adopted as ${adopted === 1 ? "a rule" : "rules"}`,
    `${awaiting_adoption} awaiting adoption`,
    ...(doubtful > 0 ? [`${doubtful} doubtful`] : []),
    `${advice_only} advice only`,
  ];
  const choice = adopted > 0 ? "the candidates that are left." : "the candidates. None is enforced until then.";
  const adopt = `${bold("policy adopt")} lets you choose among ${choice}`;
  const propose = `${bold("policy propose --with codex|claude|gemini")} has your own agent look for rules in the rest.`;
  return [
    "",
    `Sentences in your instructions: ${counts.join(", ")}.`,
    ...showEnforcement(summary),
    ...(awaiting_adoption + doubtful > 0 ? [`Next: ${adopt}`] : []),
    ...(advice_only + doubtful >= MANY_UNREAD ? [`Next: ${propose}`] : []),
  ];
}

export function showTrustSteps({ hosts }: CompileSummary): string[] {
  return hosts.flatMap(({ host, trust_step }) =>
    trust_step === undefined ? [] : `For the ${host} hook: ${trust_step}`,
  );
}
