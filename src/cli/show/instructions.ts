import { bold, dim } from "../../base/style.ts";
import { clipped, counted } from "../../base/words.ts";
import type { FoundCandidate, UnrecognizedSentence } from "../../workspace/outcome.ts";
import type { HostReach, Standing } from "../../workspace/standing.ts";
import { showOutcome } from "./decision.ts";

const MOST_LISTED = 30;
const LONGEST_QUOTE = 200;

/** What a candidate would do: "block: run `curl`". */
export function showEffect({ rule: { action, kind }, summary }: FoundCandidate): string {
  if (kind === "diff_class" || action === undefined) return summary;
  return `${showOutcome(action)}${kind === "required_check" ? " unless you" : ":"} ${summary}`;
}

function showCandidate(candidate: FoundCandidate): string[] {
  const { id, file, line, quote, replaces } = candidate;
  return [
    `${bold(id)}  ${showEffect(candidate)}`,
    dim(`  ${file}:${line}  ${clipped(quote, LONGEST_QUOTE)}`),
    ...(replaces ? [dim(`  in place of ${replaces.id}: ${clipped(replaces.quote, LONGEST_QUOTE)}`)] : []),
  ];
}

function showUnrecognized({ file, line, text, reason, suggestion }: UnrecognizedSentence): string[] {
  return [
    `${file}:${line}  ${clipped(text, LONGEST_QUOTE)}`,
    dim(`  ${reason}${suggestion === undefined ? "" : `; this would compile: ${suggestion}`}`),
  ];
}

function listed<T>(heading: string, items: readonly T[], show: (item: T) => string[], most: number): string[] {
  if (items.length === 0) return [];
  const rest = items.length > most ? [dim(`and ${items.length - most} more, which --verbose shows`)] : [];
  return ["", bold(heading), ...[...items.slice(0, most).flatMap(show), ...rest].map((line) => `  ${line}`)];
}

export function showCandidates(candidates: readonly FoundCandidate[], verbose: boolean): string[] {
  return listed("Awaiting adoption", candidates, showCandidate, verbose ? Infinity : MOST_LISTED);
}

export function showAdvice(sentences: readonly UnrecognizedSentence[], verbose: boolean): string[] {
  return listed("Advice only: firm sentences that give no rule", sentences, showUnrecognized, verbose ? Infinity : 3);
}

function showReach({ host, hook, binding, partly_binding }: HostReach, total: number): string {
  if (hook) return `all bind, through the hook`;
  const remedy = dim(`(add ${host} to \`hooks\` in POLICY.md for all)`);
  if (binding + partly_binding === 0) return `none binds ${remedy}`;
  const partly = partly_binding > 0 ? `, and ${partly_binding} in part` : "";
  return `${binding} of ${total} bind on plain calls${partly} ${remedy}`;
}

export function showStanding({ adopted, awaiting_adoption, advice_only, objecting_rules, hosts }: Standing): string[] {
  const reaches = hosts.map((reach) => `  ${reach.host.padEnd(6)}  ${showReach(reach, objecting_rules)}`);
  return [
    "",
    `Instructions: ${adopted} adopted, ${awaiting_adoption} awaiting adoption, ${advice_only} advice only.`,
    ...(objecting_rules > 0
      ? [`Of ${counted(objecting_rules, "rule that objects", "rules that object")}:`, ...reaches]
      : []),
    ...(awaiting_adoption > 0
      ? [`Next: ${bold("policy adopt")} reviews the candidates. None is enforced until then.`]
      : []),
  ];
}

export function showTrustSteps({ hosts }: Standing): string[] {
  return hosts.flatMap(({ host, trust_step }) =>
    trust_step === undefined ? [] : `For the ${host} hook: ${trust_step}`,
  );
}
