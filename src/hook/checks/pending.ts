// The checks that are owed at a commit and at a stop.
import { unique } from "../../base/collections.ts";
import { once } from "../../base/once.ts";
import { type HasPassed, evaluateChecks } from "../../engine/diffs.ts";
import type { EvalContext } from "../../engine/context.ts";
import { EMPTY_VERDICT, type Verdict } from "../../engine/verdict.ts";
import type { EventOrigin } from "../../host/events.ts";
import type { CheckMoment, Rule } from "../../ir/rule.ts";
import { pathsStagedBy, type PlannedCommit } from "../commit.ts";
import { passedEarlier, passedOnTheWay, writtenBy } from "./passed.ts";
import { keyOf, readRecord, writeRecord } from "../records.lazy.ts";
import { changedBetween, currentTree, uncommittedPaths } from "./trees.lazy.ts";

interface Run {
  /** The working tree at the prompt, if one was seen. */
  readonly start?: string;
  /** The working tree when the agent was last told what it owes. */
  readonly told?: string;
}

function pendingAt(
  moment: CheckMoment,
  context: EvalContext,
  changed: readonly string[],
  hasPassed: HasPassed,
): Verdict {
  const applies = (rule: Rule): boolean => rule.kind !== "required_check" || rule.at.includes(moment);
  const rulesAt = (key: string): Rule[] => context.ruleIndex.rulesAt(key).filter(applies);
  return evaluateChecks({ ...context, ruleIndex: { ...context.ruleIndex, rulesAt } }, changed, hasPassed);
}

export function pendingAtCommit(context: EvalContext, root: string, commit: PlannedCommit): Verdict {
  const byName = commit.earlier.flatMap((effect) => pathsStagedBy(effect, context.system));
  const taken = [...commit.staged, ...commit.unstaged, ...byName].flatMap(
    (path) => context.resolvedPath(path).project?.join("/") || [],
  );
  const written = writtenBy(context, commit.earlier);
  // Git cannot tell of changes that the same script has yet to make.
  const changed = unique(commit.readsWorkingTree ? [...taken, ...written] : taken);
  const now = once(() => currentTree(root));
  const ways = [passedEarlier(root, now, written), passedOnTheWay(context, commit.decidesExit ? commit.earlier : [])];
  return pendingAt("commit", context, changed, (check, paths) => ways.some((hasPassed) => hasPassed(check, paths)));
}

function runKey(root: string, { host, conversation }: EventOrigin): string {
  return keyOf(root, host, conversation);
}

export function startRun(root: string, origin: EventOrigin): void {
  const start = currentTree(root);
  if (start !== undefined) writeRecord("runs", runKey(root, origin), { start } satisfies Run);
}

/** What the run's changes owe. It is nothing the second time that the same files are seen, so the agent can stop. */
export function pendingAtStop(context: EvalContext, root: string, origin: EventOrigin): Verdict {
  const key = runKey(root, origin);
  const now = currentTree(root);
  if (now === undefined) return EMPTY_VERDICT;
  const run = readRecord<Run>("runs", key) ?? {};
  if (run.told === now) return EMPTY_VERDICT;

  // Where the start is not known, all that is uncommitted counts as the run's.
  const changed =
    (run.start === undefined ? undefined : changedBetween(root, run.start, now)) ?? uncommittedPaths(root);
  const hasPassed = passedEarlier(root, () => now);
  const verdict = pendingAt("stop", context, changed, hasPassed);
  if (verdict.objections.length > 0) writeRecord("runs", key, { ...run, told: now } satisfies Run);
  return verdict;
}
