// A state of the project's files is the id of a git tree in the checkpoint store, so changes are found by content and not
// by modification time.
import { findProject, projectAt, storeGit, withStore } from "../../controls/checkpoints/project.ts";
import { snapshot } from "../../controls/checkpoints/snapshot.ts";
import { statusBelow } from "../../io/changed-paths.ts";
import { splitOnNul } from "../../base/text.ts";
import { attempt } from "../../io/files.ts";

/** The tree of the files as they are now. Undefined outside a repository. */
export function currentTree(root: string): string | undefined {
  const project = findProject(root);
  return project && withStore(project, () => snapshot(project).tree);
}

/** The project's paths that differ, with both sides of a rename. Undefined if the store has pruned either tree. */
export function changedBetween(root: string, before: string, after: string): string[] | undefined {
  const project = projectAt(root);
  const args = ["diff-tree", "-r", "-z", "--name-only", "--no-renames", before, after];
  const names = attempt(() => splitOnNul(storeGit(project, args)));
  return names?.map((name) => name.slice(project.checkout.prefix.length));
}

/** What differs from HEAD, with the untracked files that are not ignored. Relative to the project. */
export function uncommittedPaths(root: string): string[] {
  const { prefix } = projectAt(root).checkout;
  return statusBelow(root).map(({ name }) => name.slice(prefix.length));
}

/** The text of a file of the project in a recorded tree, if the tree has it. */
export function textInTree(root: string, tree: string, path: string): string | undefined {
  const project = projectAt(root);
  return attempt(() => storeGit(project, ["cat-file", "blob", `${tree}:${project.checkout.prefix}${path}`]));
}
