// The checks that are owed at a commit and at a stop.
import { unique } from "../base/collections.ts";
import { once } from "../base/once.ts";
import { type HasPassed, judgeChecks } from "../engine/diffs.ts";
import type { Scene } from "../engine/scene.ts";
import { NOTHING, type Verdict } from "../engine/verdict.ts";
import type { EventOrigin } from "../ir/hook-event.ts";
import type { CheckMoment, Rule } from "../ir/rule.ts";
import { pathsStagedBy, type PlannedCommit } from "./commit.ts";
import { passedEarlier, passedOnTheWay, writtenBy } from "./passed-checks.ts";
import { keyOf, readRecord, writeRecord } from "./records.lazy.ts";
import { changedBetween, currentTree, uncommittedPaths } from "./trees.lazy.ts";

interface Run {
  /** The working tree at the prompt, if one was seen. */
  readonly start?: string;
  /** The working tree when the agent was last told what it owes. */
  readonly told?: string;
}

function owedAt(moment: CheckMoment, scene: Scene, changed: readonly string[], hasPassed: HasPassed): Verdict {
  const applies = (rule: Rule): boolean => rule.kind !== "required_check" || rule.at.includes(moment);
  const rulesAt = (key: string): Rule[] => scene.rulebook.rulesAt(key).filter(applies);
  return judgeChecks({ ...scene, rulebook: { ...scene.rulebook, rulesAt } }, changed, hasPassed);
}

export function owedAtCommit(scene: Scene, root: string, commit: PlannedCommit): Verdict {
  const byName = commit.earlier.flatMap((effect) => pathsStagedBy(effect, scene.world));
  const taken = [...commit.staged, ...commit.unstaged, ...byName].flatMap(
    (path) => scene.placeOf(path).project?.join("/") || [],
  );
  const written = writtenBy(scene, commit.earlier);
  // Git cannot tell of changes that the same script has yet to make.
  const changed = unique(commit.readsWorkingTree ? [...taken, ...written] : taken);
  const now = once(() => currentTree(root));
  const ways = [passedEarlier(root, now, written), passedOnTheWay(scene, commit.decidesExit ? commit.earlier : [])];
  return owedAt("commit", scene, changed, (check, paths) => ways.some((hasPassed) => hasPassed(check, paths)));
}

function runKey(root: string, { host, conversation }: EventOrigin): string {
  return keyOf(root, host, conversation);
}

export function startRun(root: string, origin: EventOrigin): void {
  const start = currentTree(root);
  if (start !== undefined) writeRecord("runs", runKey(root, origin), { start } satisfies Run);
}

/** What the run's changes owe. It is nothing the second time that the same files are seen, so the agent can stop. */
export function owedAtStop(scene: Scene, root: string, origin: EventOrigin): Verdict {
  const key = runKey(root, origin);
  const now = currentTree(root);
  if (now === undefined) return NOTHING;
  const run = readRecord<Run>("runs", key) ?? {};
  if (run.told === now) return NOTHING;

  // Where the start is not known, all that is uncommitted counts as the run's.
  const changed =
    (run.start === undefined ? undefined : changedBetween(root, run.start, now)) ?? uncommittedPaths(root);
  const hasPassed = passedEarlier(root, () => now);
  const verdict = owedAt("stop", scene, changed, hasPassed);
  if (verdict.objections.length > 0) writeRecord("runs", key, { ...run, told: now } satisfies Run);
  return verdict;
}
