// A state of the working tree is kept as the id of a git tree, so that a change is one of content and not of time.
import { findWorktree, snapshot } from "../controls/checkpoints/snapshot.ts";
import { namesIn } from "../io/git-names.ts";
import { git, tryGit } from "../io/git.lazy.ts";

/** Undefined outside a repository. */
export function currentTree(root: string): string | undefined {
  const worktree = findWorktree(root);
  return worktree && snapshot(worktree);
}

/** The empty tree where there is no commit yet. */
export function committedTree(root: string): string {
  return (tryGit(root, ["rev-parse", "--verify", "--quiet", "HEAD^{tree}"]) ?? git(root, ["mktree"])).trim();
}

/** Relative to the project, with both sides of a rename. Undefined where git has since thrown a tree away. */
export function changedBetween(root: string, before: string, after: string): string[] | undefined {
  const listed = tryGit(root, ["diff-tree", "-r", "-z", "--name-only", "--no-renames", "--relative", before, after]);
  return listed === undefined ? undefined : namesIn(listed);
}
