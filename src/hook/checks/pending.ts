// The diffs whose required checks are due at a commit and at a stop.
import { once, unique } from "../../base/collections.ts";
import { pathWithin } from "../../base/paths.ts";
import type { EvalContext } from "../../engine/context.ts";
import type { WorkingDiff } from "../../engine/diffs.ts";
import type { LoadedPolicy } from "../../engine/loaded-policy.ts";
import type { EventOrigin } from "../../host/events.ts";
import { systemAt } from "../../io/system.ts";
import type { Effect } from "../../ir/effect.ts";
import { commits, pathsStagedBy, plannedCommit } from "../commit.ts";
import { keyOf, readRecord, writeRecord } from "../records.lazy.ts";
import { passedEarlier, passedOnTheWay, requiresChecks, rootOf, unchangedSince, writtenBy } from "./passed.ts";
import { changedBetween, currentTree, uncommittedPaths } from "./trees.lazy.ts";
import type { Writes } from "./writes.ts";

/** An agent is sent back at most this often for one prompt. */
const MOST_REMINDERS = 3;

interface RunRecord {
  /** The working tree at the prompt, if one was seen. */
  readonly start?: string;
  /** The working tree when the agent was last sent back. */
  readonly told?: string;
  /** How often it has been sent back. */
  readonly reminders?: number;
}

/** What a script's `git commit` would take in this project. A step of a merge or a rebase needs no check. */
export function diffAtCommit(context: EvalContext, effects: readonly Effect[]): WorkingDiff | undefined {
  // The context's own system asks git for a selection only where a path rule needs it.
  const commit =
    effects.some(commits) && requiresChecks(context) ? plannedCommit(effects, systemAt(rootOf(context))) : undefined;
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
  const ways = [
    passedEarlier(context, now, written),
    passedOnTheWay(context, commit.decidesExit ? commit.earlier : []),
  ];
  return { moment: "commit", changed, hasPassed: (check, paths) => ways.some((hasPassed) => hasPassed(check, paths)) };
}

function runKey(root: string, { host, conversation }: EventOrigin): string {
  return keyOf(root, host, conversation);
}

export function startRun(policy: LoadedPolicy, origin: EventOrigin): void {
  const root = rootOf(policy);
  const start = currentTree(root);
  if (start !== undefined) writeRecord("runs", runKey(root, origin), { start } satisfies RunRecord);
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
  if (!requiresChecks(context)) return undefined;
  const root = rootOf(context);
  const key = runKey(root, origin);
  const { start, told, reminders = 0 } = readRecord<RunRecord>("runs", key) ?? {};
  const now = reminders < MOST_REMINDERS ? currentTree(root) : undefined;
  if (now === undefined) return undefined;

  const sincePrompt = (start === undefined ? undefined : changedBetween(root, start, now)) ?? uncommittedPaths(root);
  const [hasPassed, isUnchanged] = [passedEarlier(context, () => now), unchangedSince(root, () => now)];
  return {
    moment: "stop",
    changed: sincePrompt.filter(mayHaveWritten(context, writes)),
    hasPassed: (check, paths) => hasPassed(check, paths) || (told !== undefined && isUnchanged(told, paths)),
    remind: () => writeRecord("runs", key, { start, told: now, reminders: reminders + 1 } satisfies RunRecord),
  };
}
