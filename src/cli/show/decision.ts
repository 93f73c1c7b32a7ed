import { bold, cyan, dim, green, red, yellow } from "../../base/style.ts";
import { type Decision, type Outcome, type RuleMatch, shownSource } from "../../ir/decision.ts";
import { DEFINITIONS } from "../../ir/rule-spec.ts";

const COLOURS: Readonly<Record<Outcome, (text: string) => string>> = {
  allow: green,
  warn: yellow,
  rewrite: cyan,
  require_approval: yellow,
  block: red,
  error: red,
};

export function showOutcome(outcome: Outcome): string {
  return COLOURS[outcome](outcome);
}

function showMatch({ rule, action, kind, source, at, stale, stale_reason }: RuleMatch): string {
  const line = `${rule} ${dim(`(${DEFINITIONS[kind].label ?? action}, ${source})`)}${at ? ` at ${shownSource(at)}` : ""}`;
  return stale ? `${line} ${yellow("stale")}: ${stale_reason}` : line;
}

export function showDecision(decision: Decision): string {
  const details = [
    ...decision.matches.map((match) => `matches ${showMatch(match)}`),
    ...decision.required_checks.map(({ check, satisfied }) => `${satisfied ? "has passed" : "still needs"} ${check}`),
    ...decision.skippable_checks.map(({ check }) => `may skip ${check}`),
    ...decision.conflicts.map(({ detail }) => `conflict: ${detail}`),
    ...decision.suppressed.map((rule) => `bypassed ${rule}`),
  ];
  const heading = `${bold(showOutcome(decision.outcome))}: ${decision.explanation}`;
  return [heading, ...details.map((line) => `  ${line}`)].join("\n");
}
