import { addToRecord } from "./ignored.ts";
import { findWorktree, snapshot } from "./snapshot.ts";
import { listCheckpoints, pruneCheckpoints, saveCheckpoint } from "./store.ts";

/** Where nothing has changed the last checkpoint serves, so that a long talk does not push out those that matter. */
export function checkpointBeforeRun(root: string, label: string): void {
  const worktree = findWorktree(root);
  if (!worktree) return;
  const tree = snapshot(worktree);
  pruneCheckpoints(worktree);
  const [last] = listCheckpoints(worktree);
  if (last?.tree === tree) addToRecord(worktree, last.ref);
  else saveCheckpoint(worktree, label, tree);
}
