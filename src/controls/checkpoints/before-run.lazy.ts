import { findWorktree, snapshot } from "./snapshot.ts";
import { listCheckpoints, pruneCheckpoints, saveCheckpoint } from "./store.ts";

/**
 * Gives the id of the checkpoint that undoes the coming run, or undefined outside a repository. Where nothing has changed
 * that is the last one, so that a long talk does not push out the checkpoints that matter.
 */
export function checkpointBeforeRun(root: string, label: string): string | undefined {
  const worktree = findWorktree(root);
  if (!worktree) return undefined;
  const tree = snapshot(worktree);
  pruneCheckpoints(worktree);
  const [last] = listCheckpoints(worktree);
  return last?.tree === tree ? last.id : saveCheckpoint(worktree, label, tree).id;
}
