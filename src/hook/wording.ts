// What the agent and the person are told.
import { unique, uniqueBy } from "../base/collections.ts";
import { clipped, counted, joined, quoted } from "../base/text.ts";
import { shownCommand } from "../engine/commands.ts";
import type { Assessment } from "../engine/evaluate.ts";
import { explainMatch, explainUnresolved } from "../engine/explain.ts";
import type { LoadedPolicy } from "../engine/loaded-policy.ts";
import { rewrittenArgv } from "../engine/scripts.ts";
import { byPrecedence, type Match, type Verdict } from "../engine/verdict.ts";
import { REWRITE_NOTICE, type ToolCall } from "../host/events.ts";
import type { Action } from "../ir/action.ts";
import { shownSource } from "../ir/decision.ts";
import type { Request } from "../ir/request.ts";
import { definitionOf } from "../ir/rule-spec.ts";
import { NOT_JUDGED } from "../ir/written.ts";
import type { Check } from "../kinds/required-check/rule.ts";

/** More rules than this would only fill the agent's context. */
const MAX_RULES = 5;
const MAX_LINES = 15;
const MAX_CHARACTERS = 1000;

export function paragraph(...lines: readonly (string | undefined)[]): string {
  return lines.filter(Boolean).join("\n");
}

function whereOf({ rule, policy: owner }: Match, policy: LoadedPolicy): string | undefined {
  const location = (owner ?? policy).locate?.(rule);
  return location?.file === undefined ? undefined : shownSource(location);
}

function explainRule(match: Match, policy: LoadedPolicy): string {
  const where = whereOf(match, policy);
  const instead = match.rewrite && clipped(shownCommand(rewrittenArgv(match)), MAX_CHARACTERS);
  if (match.rule.action === "rewrite") return explainMatch(match, { where, rewrite: instead });
  return `${explainMatch(match, { where })}${instead ? ` Use ${quoted(instead)} instead.` : ""}`;
}

/** Names the other lines that break the same content rule, so that the agent can correct them all at once. */
function otherLines(first: Match, objections: readonly Match[]): string {
  const places = unique(
    objections.flatMap(({ rule, at }) => (rule.id === first.rule.id && at ? shownSource(at) : [])),
  ).slice(1);
  const more = places.length > MAX_LINES ? ["more"] : [];
  return places.length === 0
    ? ""
    : ` The same goes for ${joined([...places.slice(0, MAX_LINES).map(quoted), ...more])}.`;
}

function commandsOf(checks: readonly Check[]): string {
  return joined(unique(checks.map(({ name, commands }) => commands[0]?.text ?? name)).map(quoted));
}

function pendingAdvice({ required }: Verdict, action: Action): string | undefined {
  const pending = required.filter(({ rule, satisfied }) => !satisfied && rule.action === action);
  const checks = pending.flatMap(({ rule, check }) => rule.checks.filter(({ name }) => name === check));
  if (checks.length === 0) return undefined;
  const how =
    "in a folder that holds the changes, with no path or filter, in the foreground, and with no `;` after it. In Bash, a `|` needs `set -o pipefail`";
  return `Not yet passed: ${commandsOf(checks)}. A check counts when it succeeds ${how}.`;
}

/** PowerShell has no `pipefail`, and before version 7 no `&&`. */
const POWERSHELL_GUARD = quoted("; if ($LASTEXITCODE) { throw }");

function isPowerShell(requests: readonly Request[]): boolean {
  return requests.some(({ powershell }) => powershell !== undefined);
}

/** For a script that runs required checks, and whose exit code will not show their result. Empty for no checks. */
export function hiddenCheckAdvice(checks: readonly Check[], requests: readonly Request[]): string {
  if (checks.length === 0) return "";
  return (
    `This run of ${commandsOf(checks)} will not count as the required check, since the script can succeed if it fails. ` +
    (isPowerShell(requests)
      ? `For a run that counts, follow the check with ${POWERSHELL_GUARD}, and pipe it at most to ${quoted("Select-Object -Last")}.`
      : "For a run that counts, start the script with `set -o pipefail;` and join what follows the check with `&&`.")
  );
}

/** For required checks that have run, where the host does not say how they ended. Empty for no checks. */
export function unreportedCheckAdvice(checks: readonly Check[], requests: readonly Request[]): string {
  if (checks.length === 0) return "";
  return (
    `This run of ${commandsOf(checks)} does not count as the required check, since its exit code was not reported. ` +
    `To commit, run the check and ${quoted("git commit")} in one call, ` +
    (isPowerShell(requests) ? `with ${POWERSHELL_GUARD} after the check.` : "joined with `&&`.")
  );
}

/** A line for each rule that objects with this action, with its source and its reason. Empty where none does. */
export function explain({ verdict, whenUnresolved }: Assessment, action: Action, policy: LoadedPolicy): string {
  const objections = verdict.objections.filter(({ rule }) => rule.action === action).toSorted(byPrecedence);
  // Every policy has the built-in and personal rules, so a rule is identified by its id and its source.
  const rules = uniqueBy(
    uniqueBy(objections, ({ rule }) => rule),
    (match) => `${match.rule.id} ${whereOf(match, policy)}`,
  );
  const causes = whenUnresolved === action ? unique(verdict.unresolved) : [];
  return paragraph(
    ...rules.slice(0, MAX_RULES).map((match) => explainRule(match, policy) + otherLines(match, objections)),
    rules.length > MAX_RULES ? `The same goes for ${counted(rules.length - MAX_RULES, "more rule")}.` : "",
    ...causes.slice(0, MAX_RULES).map(explainUnresolved),
    pendingAdvice(verdict, action),
  );
}

/** What to do about a block, where the lines before it have not said so. */
export function blockAdvice({ objections }: Verdict, { operations }: ToolCall): string {
  const blocks = objections.filter(({ rule }) => rule.action === "block");
  if (blocks.length === 0) return "Nothing was run. Write the command out, so that it can be judged.";
  if (blocks.every(({ rule, rewrite, advice }) => rewrite || advice || rule.kind === "required_check"))
    return "Nothing was run.";
  if (blocks.every(({ rule }) => definitionOf(rule).reads !== "call"))
    return "Nothing was run. Correct this, and try again.";
  if (operations.some(({ kind }) => kind === "search" || kind === "read_glob")) {
    return "Nothing was read. Name a narrower folder, or give a glob that leaves the protected files out.";
  }
  return "Nothing was run. Do not seek the same effect another way: go on without it, or ask the user how to proceed.";
}

export function rewriteNotice(script: string): string {
  return REWRITE_NOTICE + clipped(script, MAX_CHARACTERS);
}

export function approvalAdvice(code: string): string {
  const ask = `Ask the user to run ${quoted(`policy approve ${code}`)} in a terminal of their own`;
  return `Nothing was run. ${ask}, and then repeat this exact call within ten minutes.`;
}

export const ENDLESS_REWRITES =
  "The rewrites of this command never come to an end, so nothing was run. " +
  "Tell the user that two layers of the policy undo each other's rewrite.";

export const STOP_ADVICE_END = "say so in your answer: you will not be asked again for the same files.";

export function stopAdvice({ objections }: Verdict): string {
  // Told to see to an image that was not judged, an agent might delete it.
  if (objections.every(({ rule, subject }) => rule.kind === "content" && subject.endsWith(NOT_JUDGED)))
    return "Change nothing for this. Tell the user which files were not judged.";
  const todo = objections.every(({ rule }) => rule.kind === "required_check")
    ? "Run it before you stop. If it cannot pass"
    : "See to this before you stop. If you cannot";
  return `${todo}, ${STOP_ADVICE_END}`;
}
