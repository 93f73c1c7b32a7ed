import { badArguments } from "../base/failure.ts";
import { quoted } from "../base/words.ts";
import { namesIn } from "./git-names.ts";
import { git, tryGit } from "./git.lazy.ts";

/** Paths are relative to the project. A rename counts as a deletion and an addition. */
function diffPaths(root: string, ...args: string[]): string[] {
  const listed = git(root, ["diff", "--name-only", "--no-renames", "--relative", "-z", ...args, "--"]);
  return namesIn(listed);
}

export function stagedPaths(root: string): string[] {
  // Outside a repository `git diff` compares files, and complains of its options instead of saying so.
  git(root, ["rev-parse", "--git-dir"]);
  return diffPaths(root, "--cached");
}

export function commitNamed(root: string, ref: string): string {
  const commit = tryGit(root, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`]);
  if (commit === undefined) throw badArguments(`git knows no commit ${quoted(ref)} here; a shallow clone may lack it`);
  return commit.trim();
}

/** What the branch and the working tree have changed since they left `ref`, as a pull request would show it. */
export function changedSince(root: string, ref: string): string[] {
  const commit = commitNamed(root, ref);
  return diffPaths(root, tryGit(root, ["merge-base", commit, "HEAD"])?.trim() ?? commit);
}
