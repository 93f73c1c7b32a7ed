// The interface to checkpoints for the commands, the hook and the report. Returned names are decoded for display.
import { isDeepStrictEqual } from "node:util";
import { unique } from "../../base/collections.ts";
import { UserError, messageOf } from "../../base/errors.ts";
import { statusBelow, type StatusEntry } from "../../io/changed-paths.ts";
import { linkedWorktrees } from "../../io/checkout.ts";
import { commitAt } from "../../io/git.lazy.ts";
import { type Changes, changesBetween, patchBetween } from "./changes.ts";
import { describeLeftOut, type LeftOut, readableLeftOut } from "./left-out.ts";
import { moveOldCheckpoints, oldCheckpoints, withoutFilters } from "./first-release.ts";
import { findProject, linkedWorktreeKey, type CheckpointProject, projectAt, withStore } from "./project.ts";
import { pruneCheckpoints, purge } from "./prune.ts";
import { restore, type Restored } from "./restore.ts";
import { snapshot, type Snapshot } from "./snapshot.ts";
import {
  allCheckpoints,
  belongsTo,
  type Checkpoint,
  type Contents,
  contentsOf,
  dropCheckpoints,
  findCheckpoint,
  saveCheckpoint,
  publicFields,
  type StoredCheckpoint,
  writeContents,
} from "./store.ts";

export interface CreatedCheckpoint extends Checkpoint {
  readonly left_out: readonly LeftOut[];
}

/** The time limit for copying at a prompt. Hosts give up on a hook after a minute, and then refuse the prompt. */
const MAX_COPY_AT_PROMPT_MS = 20_000;
const MAX_NAMED_AT_PROMPT = 5;

function ownCheckpoints(project: CheckpointProject): StoredCheckpoint[] {
  return allCheckpoints(project).filter((each) => belongsTo(project, each));
}

function withCheckpoints<T>(project: CheckpointProject, work: (project: CheckpointProject) => T): T {
  return withStore(project, () => {
    moveOldCheckpoints(project);
    return work(project);
  });
}

/** The contents that restoring the checkpoint would produce. */
function targetOf(project: CheckpointProject, checkpoint: StoredCheckpoint): Contents {
  const contents = contentsOf(project, checkpoint);
  return checkpoint.prefix === null ? withoutFilters(project, contents) : contents;
}

export function createCheckpoint(root: string, label: string): CreatedCheckpoint {
  return withCheckpoints(projectAt(root), (project) => {
    const present = snapshot(project);
    return { ...publicFields(saveCheckpoint(project, label, present)), left_out: readableLeftOut(present.leftOut) };
  });
}

function hasSameContents(a: Snapshot, b: Snapshot): boolean {
  return isDeepStrictEqual([a.tree, a.modes, a.folders], [b.tree, b.modes, b.folders]);
}

export interface PromptCheckpoint {
  /** The project's files at the prompt. */
  readonly tree?: string;
  /** What the person should know, such as the files that a new checkpoint leaves out. */
  readonly notice?: string;
}

/** Takes a checkpoint unless nothing changed since the last one, so that a long conversation does not evict useful ones. */
export function checkpointAtPrompt(root: string, prompt: string): PromptCheckpoint | undefined {
  const deadline = Date.now() + MAX_COPY_AT_PROMPT_MS;
  const project = findProject(root);
  if (!project) return undefined;
  return withCheckpoints(project, () => {
    const present = snapshot(project, { deadline });
    const all = allCheckpoints(project);
    const last = all.find((each) => belongsTo(project, each));
    const contents = last && contentsOf(project, last);
    if (last && contents && hasSameContents(contents, present)) {
      const ignored = unique([...contents.ignored, ...present.ignored]);
      if (ignored.length > contents.ignored.length) writeContents(project, last.commit, { ...contents, ignored });
      return { tree: present.tree };
    }
    pruneCheckpoints(project, [saveCheckpoint(project, prompt, present, true), ...all]);
    const leftOut = describeLeftOut(readableLeftOut(present.leftOut), MAX_NAMED_AT_PROMPT);
    return { tree: present.tree, notice: leftOut && `this run's checkpoint leaves out ${leftOut}` };
  });
}

export interface HistoryEntry extends Checkpoint, Changes {
  /** Why the changes since the newest checkpoint are not known, as on a full or read-only disk. */
  readonly uncounted?: string;
}

function changesSince(project: CheckpointProject, checkpoint: StoredCheckpoint): Omit<HistoryEntry, keyof Checkpoint> {
  try {
    return withStore(project, () =>
      changesBetween(project, targetOf(project, checkpoint).tree, snapshot(project).tree),
    );
  } catch (error) {
    return { added: 0, removed: 0, files: [], uncounted: messageOf(error) };
  }
}

/** The newest first, each with what changed after it: up to the next one, or up to now. */
export function checkpointHistory(root: string): HistoryEntry[] {
  const project = projectAt(root);
  if (oldCheckpoints(project).length > 0) withStore(project, () => moveOldCheckpoints(project));
  const checkpoints = ownCheckpoints(project);
  return checkpoints.map((checkpoint, index) => {
    const next = checkpoints[index - 1];
    const changes = next ? changesBetween(project, checkpoint.tree, next.tree) : changesSince(project, checkpoint);
    return { ...publicFields(checkpoint), ...changes };
  });
}

export function diffCheckpoint(
  root: string,
  id: string,
  withPatch: boolean,
): CreatedCheckpoint & Changes & { patch?: string } {
  return withCheckpoints(projectAt(root), (project) => {
    const checkpoint = findCheckpoint(ownCheckpoints(project), id);
    const [target, present] = [targetOf(project, checkpoint), snapshot(project)];
    return {
      ...publicFields(checkpoint),
      ...changesBetween(project, target.tree, present.tree),
      left_out: readableLeftOut(target.leftOut),
      patch: withPatch ? patchBetween(project, target.tree, present.tree) : undefined,
    };
  });
}

export interface RestoreReport extends Restored, Pick<Checkpoint, "id" | "head"> {
  readonly head_moved: boolean;
  /** Restored files whose undone changes are still staged. */
  readonly still_staged: readonly string[];
}

function stillStaged(root: string, { written, deleted }: Restored): string[] {
  const restored = new Set([...written, ...deleted]);
  const staged = statusBelow(root).filter((entry) => restored.has(entry.name) && !" ?".includes(entry.staged));
  // A staged deletion has no second letter, even where the file is back.
  const isUndone = (entry: StatusEntry): boolean =>
    entry.unstaged !== " " || (entry.staged === "D" && written.includes(entry.name));
  return staged.filter(isUndone).map(({ name }) => name);
}

export function restoreCheckpoint(root: string, id: string): RestoreReport {
  return withCheckpoints(projectAt(root), (project) => {
    const checkpoint = findCheckpoint(ownCheckpoints(project), id);
    const restored = restore(project, checkpoint.id, targetOf(project, checkpoint));
    const { head } = checkpoint;
    const head_moved = (commitAt(project.top, "HEAD") ?? null) !== head;
    return { id: checkpoint.id, ...restored, head, head_moved, still_staged: stillStaged(root, restored) };
  });
}

/** `all` is the project's checkpoints in this worktree, and in those that have been removed. */
export function deleteCheckpoints(root: string, ids: readonly string[] | "all"): Checkpoint[] {
  const project = projectAt(root);
  return withStore(project, () => {
    if (!moveOldCheckpoints(project)) {
      throw new UserError("git_failed", "git cannot remove the checkpoints under refs/agentkit/; nothing was deleted");
    }
    const worktrees = new Set(["main", ...Array.from(linkedWorktrees(project.checkout).keys(), linkedWorktreeKey)]);
    const isInReach = (each: StoredCheckpoint): boolean =>
      belongsTo(worktrees.has(each.worktree) ? project : { ...project, worktree: each.worktree }, each);
    const reachable = allCheckpoints(project).filter(isInReach);
    const chosen = ids === "all" ? reachable : unique(ids.map((id) => findCheckpoint(reachable, id)));
    dropCheckpoints(project, chosen);
    purge(project);
    return chosen.map(publicFields);
  });
}
