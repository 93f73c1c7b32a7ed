import { namesIn } from "../../io/git-names.ts";
import { git } from "../../io/git.lazy.ts";
import { RAW, readable } from "./names.ts";
import { snapshot, type Worktree } from "./snapshot.ts";
import { type Checkpoint, listCheckpoints } from "./store.ts";

export interface FileChange {
  /** Relative to the top of the working tree. */
  readonly file: string;
  readonly status: "added" | "modified" | "deleted";
  /** Lines. Both are null for a binary file. */
  readonly added: number | null;
  readonly removed: number | null;
}

export interface Changes {
  readonly added: number;
  readonly removed: number;
  readonly files: readonly FileChange[];
}

const DIFF = ["diff-tree", "-r", "--no-renames", "--ignore-submodules=all"];
const STATUS: Readonly<Record<string, FileChange["status"]>> = { A: "added", D: "deleted" };

/** From one tree to another. A nested repository is no part of either. */
export function rawChangesBetween({ top }: Worktree, from: string, to: string): FileChange[] {
  // Git prints two fields for each file's status and name, and after them all one for each file's counts.
  const fields = git(top, [...DIFF, "-z", "--raw", "--numstat", from, to], RAW).split("\0");
  const count = (fields.length - 1) / 3;
  return fields.slice(2 * count, -1).map((counts, index): FileChange => {
    const [added = null, removed = null] = counts.split("\t", 2).map((lines) => (lines === "-" ? null : Number(lines)));
    const status = STATUS[fields[2 * index]?.at(-1) ?? ""] ?? "modified";
    return { file: fields[2 * index + 1] ?? "", status, added, removed };
  });
}

export function changesBetween(worktree: Worktree, from: string, to: string): Changes {
  const files = rawChangesBetween(worktree, from, to).map((change) => ({ ...change, file: readable(change.file) }));
  const total = (side: "added" | "removed"): number => files.reduce((sum, file) => sum + (file[side] ?? 0), 0);
  return { added: total("added"), removed: total("removed"), files };
}

/** Those of `files` that a commit would change, and not to what `tree` has. */
export function stagedOtherwise({ top }: Worktree, tree: string, files: readonly string[]): string[] {
  const stagedAgainst = (...base: string[]): Set<string> =>
    new Set(namesIn(git(top, ["diff", "--cached", "--name-only", "--no-renames", "-z", ...base, "--"])));
  const [staged, different] = [stagedAgainst(), stagedAgainst(tree)];
  return files.filter((file) => staged.has(file) && different.has(file));
}

export function patchBetween({ top }: Worktree, from: string, to: string): string {
  return git(top, [...DIFF, "--patch", from, to]);
}

/** The newest first, each with what changed after it: up to the next one, or up to now. */
export function historyOf(worktree: Worktree): (Checkpoint & Changes)[] {
  const checkpoints = listCheckpoints(worktree);
  return checkpoints.map((checkpoint, index) => ({
    ...checkpoint,
    ...changesBetween(worktree, checkpoint.tree, checkpoints[index - 1]?.tree ?? snapshot(worktree)),
  }));
}
