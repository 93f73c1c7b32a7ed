import { unique } from "../../base/collections.ts";
import { Failure, messageOf } from "../../base/failure.ts";
import { git } from "../../io/git.lazy.ts";
import { GITIGNORE } from "../../ir/files.ts";
import { type FileChange, rawChangesBetween } from "./changes.ts";
import { holdsRules, stillHidden, withUncovered } from "./hidden.ts";
import { covers, type Ignored, ignoredAt } from "./ignored.ts";
import { readable } from "./names.ts";
import { putBack } from "./put-back.ts";
import { ONE_FILE, withScratchIndex, type Worktree } from "./snapshot.ts";
import { type Checkpoint, dropCheckpoints, saveCheckpoint } from "./store.ts";

export interface Restored {
  /** Holds the files as they were just before. */
  readonly undo: Checkpoint;
  readonly written: readonly string[];
  readonly deleted: readonly string[];
  /** These differ from the checkpoint, and stay so: they are or were ignored, or an ignored file is in their way. */
  readonly left_alone: readonly string[];
}

/** Our own .gitignore stays, or the log that it hides would show up as a new file. */
function isOursToKeep({ file, status }: FileChange): boolean {
  return status === "added" && `/${file}`.endsWith(`/${GITIGNORE}`);
}

/** The same moment, with these files as well. */
function widened(worktree: Worktree, undo: Checkpoint, wanted: (name: string) => boolean): Checkpoint {
  const tree = withUncovered(worktree, undo.tree, wanted);
  if (tree === undo.tree) return undo;
  const wider = saveCheckpoint(worktree, undo.label, tree, ignoredAt(worktree, undo.ref));
  dropCheckpoints(worktree, [undo]);
  return wider;
}

function outcomeOf(
  worktree: Worktree,
  undone: readonly FileChange[],
  left: readonly FileChange[],
  ignoredThen: Ignored,
): Omit<Restored, "undo"> {
  return {
    written: undone.filter(({ status }) => status !== "added").map(({ file }) => readable(file)),
    deleted: undone.filter(({ status }) => status === "added").map(({ file }) => readable(file)),
    left_alone: unique([...left.map(({ file }) => file), ...stillHidden(worktree, ignoredThen)]).map(readable),
  };
}

/** Puts the working tree back as it was. HEAD, the index, branches and the stash stay as they are. */
export function restoreCheckpoint(worktree: Worktree, checkpoint: Checkpoint): Restored {
  const ignoredThen = ignoredAt(worktree, checkpoint.ref);
  let undo = saveCheckpoint(worktree, `before restoring ${checkpoint.id}`);
  const undone = new Map<string, FileChange>();
  const pending = (): FileChange[] =>
    rawChangesBetween(worktree, checkpoint.tree, undo.tree).filter(
      (change) => !undone.has(change.file) && !isOursToKeep(change),
    );
  try {
    return withScratchIndex(worktree, (index) => {
      git(worktree.top, [...ONE_FILE, "read-tree", checkpoint.tree], { env: index.env });
      const undoAny = (changes: readonly FileChange[]): boolean => {
        const done = putBack(worktree.top, changes, ignoredThen, index);
        for (const change of done) undone.set(change.file, change);
        return done.length > 0;
      };
      // The ignore rules go back first: a file that the run merely stopped ignoring looks new, and is not. What the run's
      // rules hid then shows, and is saved before it is touched. It may hold more rules.
      let changes = pending();
      while (undoAny(changes.filter(({ file }) => holdsRules(file)))) {
        undo = widened(worktree, undo, (name) => !undone.has(name) && !covers(ignoredThen, name));
        changes = pending();
      }
      undoAny(changes);
      const left = changes.filter(({ file }) => !undone.has(file));
      return { undo, ...outcomeOf(worktree, [...undone.values()], left, ignoredThen) };
    });
  } catch (error) {
    const advice = `\`policy checkpoint restore ${undo.id}\` puts everything back`;
    throw new Failure("restore_failed", `the restore stopped part of the way; ${advice}: ${messageOf(error)}`);
  }
}
