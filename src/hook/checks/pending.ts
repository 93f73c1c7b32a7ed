// The diffs that are evaluated at a commit and at a stop.
import { once, unique } from "../../base/collections.ts";
import { joinPath, pathWithin } from "../../base/paths.ts";
import type { EvalContext } from "../../engine/context.ts";
import type { WorkingDiff } from "../../engine/diffs.ts";
import { hasWrittenRules } from "../../engine/index-keys.ts";
import type { LoadedPolicy } from "../../engine/loaded-policy.ts";
import type { EventOrigin } from "../../host/events.ts";
import { commitBeforeRun, committedOnBranch, readChanges } from "../../io/git-changes.lazy.ts";
import type { Effect } from "../../ir/effect.ts";
import type { System } from "../../ir/system.ts";
import type { GitChanges } from "../../ir/written.ts";
import { commits, pathsStagedBy, type PlannedCommit, plannedCommit } from "../commit.ts";
import { readRun, type RunRecord, writeRun } from "../runs.lazy.ts";
import { passedChecks, requiresChecks, rootOf, unchangedSince, writtenBy } from "./passed.ts";
import { plannedRevisions } from "./planned-texts.lazy.ts";
import { changedBetween, currentTree, textInTree, uncommittedPaths } from "./trees.lazy.ts";
import type { Writes } from "./writes.ts";

/** An agent is sent back at most this often for one prompt. */
const MAX_REMINDERS = 3;

/** Whether any rule is about the diff at a commit or at a stop. */
export function readsDiffs(policy: Pick<LoadedPolicy, "ruleIndex">): boolean {
  return requiresChecks(policy) || hasWrittenRules(policy);
}

/**
 * A file that the same script writes first is judged by the text that it will have. If that is unknown, the stop sees
 * it.
 */
function changesAtCommit(
  context: EvalContext,
  commit: PlannedCommit,
  paths: readonly string[],
  written: readonly string[],
): GitChanges {
  const root = rootOf(context);
  const unstaged = new Set(commit.unstaged.map((path) => context.resolvedPath(path).project?.join("/")));
  const pending = commit.readsWorkingTree ? unique(written).filter((path) => path !== "") : [];
  const known = paths.filter((path) => !pending.some((each) => pathWithin(each, path) !== undefined));
  const changes = readChanges({ root, paths: known, base: "HEAD", isStaged: (path) => !unstaged.has(path) });
  const changedOnBranch = (): string[] => committedOnBranch(root);
  if (pending.length === 0) return { ...changes, changedOnBranch };

  const { system } = context;
  const [listed, isPending] = [new Set(paths), new Set(pending)];
  const planned = pending.filter(
    (path) => listed.has(path) || system.gitStatus(system.root).isTracked(joinPath(system.root, path)),
  );
  const onDisk = readChanges({ root, paths: planned, base: "HEAD", isStaged: () => false });
  return {
    paths: [...known, ...planned],
    changedOnBranch,
    changeOf: (path) => (isPending.has(path) ? undefined : changes.changeOf(path)),
    revisionsOf(wanted) {
      const before = onDisk.revisionsOf(wanted.filter((path) => isPending.has(path)));
      return new Map([
        ...changes.revisionsOf(wanted.filter((path) => !isPending.has(path))),
        ...plannedRevisions(system.root, before, commit.earlier),
      ]);
    },
  };
}

/**
 * What a script's `git commit` would take in this project. A step of a merge or a rebase needs no check. Git is asked
 * through `system`, because the context's own system asks only where a path rule needs the answer.
 */
export function diffAtCommit(
  context: EvalContext,
  effects: readonly Effect[],
  system: System,
): WorkingDiff | undefined {
  const commit = effects.some(commits) && readsDiffs(context) ? plannedCommit(effects, system) : undefined;
  if (!commit) return undefined;
  const byName = commit.earlier.flatMap((effect) => pathsStagedBy(effect, context.system));
  const taken = [...commit.staged, ...commit.unstaged, ...byName];
  const written = writtenBy(context, commit.earlier);
  const inScope = taken.filter(
    (path) => context.isInScope?.({ kind: "path", access: "commit", path, recursive: false }) ?? true,
  );
  const inProject = inScope.flatMap((path) => context.resolvedPath(path).project?.join("/") || []);
  // Git cannot report the changes that the same script has yet to make.
  const changed = unique(commit.readsWorkingTree ? [...inProject, ...written] : inProject);
  const now = once(() => currentTree(rootOf(context)));
  const hasPassed = passedChecks(context, now, written, commit.decidesExit ? commit.earlier : []);
  const git = hasWrittenRules(context) ? changesAtCommit(context, commit, unique(inProject), written) : undefined;
  return { moment: "commit", changed, git, hasPassed };
}

/** Whether the run may have changed a path of the project. Where its writes are not known, it may have changed any. */
function mayHaveWritten(context: EvalContext, writes: Writes | undefined): (path: string) => boolean {
  if (!writes) return () => true;
  const { root } = context.system;
  const reachesProject = (folder: string): boolean =>
    context.resolvedPath(folder).project !== undefined || pathWithin(folder, root) !== undefined;
  if (writes.folders.some(reachesProject)) return () => true;
  const forms = writes.paths.flatMap((path) => [path, context.system.resolveLinks(path)]);
  const written = unique(forms.flatMap((path) => context.resolvedPath(path).project?.join("/") ?? []));
  return (path) => written.some((each) => each === "" || pathWithin(each, path) !== undefined);
}

/** A line is the run's own if neither the last commit before the run nor the working tree at the prompt had it. */
function changesAtStop(root: string, { start, head, time }: RunRecord, paths: readonly string[]): GitChanges {
  const base = time === undefined ? "HEAD" : commitBeforeRun(root, head, time);
  const alsoBefore = (path: string): string | undefined => start && textInTree(root, start, path);
  return {
    ...readChanges({ root, paths, base, isStaged: () => false, alsoBefore }),
    changedOnBranch: () => [...uncommittedPaths(root), ...committedOnBranch(root)],
  };
}

/** The changes of a run that is about to stop. */
export interface StopDiff extends WorkingDiff {
  /** Records that the agent is being sent back for them. */
  remind(): void;
}

/** Once the agent has been sent back for a check, the check counts as met until the files that require it change. */
export function diffAtStop(
  context: EvalContext,
  origin: EventOrigin,
  writes: Writes | undefined,
): StopDiff | undefined {
  if (!readsDiffs(context)) return undefined;
  const root = rootOf(context);
  const stored = readRun(context.system, origin);
  // A prompt starts a record only for the projects at its folder, so another project's record may be from an earlier run.
  const record: RunRecord = stored && (stored.time ?? 0) >= (writes?.since ?? 0) ? stored : { time: writes?.since };
  const { start, told, reminders = 0 } = record;
  const now = reminders < MAX_REMINDERS ? currentTree(root) : undefined;
  if (now === undefined) return undefined;

  const sincePrompt = (start === undefined ? undefined : changedBetween(root, start, now)) ?? uncommittedPaths(root);
  const [hasPassed, isUnchanged] = [passedChecks(context, () => now), unchangedSince(root, () => now)];
  const changed = sincePrompt.filter(mayHaveWritten(context, writes));
  const wasReported = (paths: readonly string[]): boolean => told !== undefined && isUnchanged(told, paths);
  return {
    moment: "stop",
    changed,
    git: changed.length > 0 && hasWrittenRules(context) ? changesAtStop(root, record, changed) : undefined,
    wasReported,
    hasPassed: (check, paths) => hasPassed(check, paths) || wasReported(paths),
    remind: () => writeRun(context.system, origin, { ...record, told: now, reminders: reminders + 1 }),
  };
}
