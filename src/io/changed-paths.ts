import { badArguments, UserError } from "../base/errors.ts";
import { quoted, splitOnNul } from "../base/text.ts";
import { commitAt, git, tryGit } from "./git.lazy.ts";

/** Paths are relative to the project. A rename counts as a deletion and an addition. */
function diffPaths(root: string, ...args: string[]): string[] {
  const listed = git(root, ["diff", "--name-only", "--no-renames", "--relative", "-z", ...args, "--"]);
  return splitOnNul(listed);
}

export function stagedPaths(root: string): string[] {
  // Fail here outside a repository. There `git diff` would report bad options instead.
  git(root, ["rev-parse", "--git-dir"]);
  return diffPaths(root, "--cached");
}

export interface StatusEntry {
  /** Relative to the top of the working tree. */
  readonly name: string;
  /** Git's status letters: index against HEAD, and working tree against index. A space means no difference. */
  readonly staged: string;
  readonly unstaged: string;
}

/** Lists the uncommitted changes below a folder. Unlike `git diff`, this never writes to the index. */
export function statusBelow(folder: string): StatusEntry[] {
  const status = git(folder, ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--", "."]);
  return splitOnNul(status).map((row) => ({
    name: row.slice("XY ".length),
    staged: row.charAt(0),
    unstaged: row.charAt(1),
  }));
}

/** The merge base of HEAD and `ref`. Comparing with the tip of `ref` would count other people's changes too. */
export function mergeBaseWith(root: string, ref: string): string {
  const commit = commitAt(root, ref);
  if (commit === undefined) throw badArguments(`git knows no commit ${quoted(ref)} here; a shallow clone may lack it`);
  const base = tryGit(root, ["merge-base", commit, "HEAD"])?.trim();
  if (base) return base;
  const remedy = "a shallow clone needs the whole history (`fetch-depth: 0`, or `git fetch --unshallow`)";
  throw new UserError("no_merge_base", `${quoted(ref)} and HEAD have no common commit here; ${remedy}`);
}

/** What the branch and the working tree have changed since a commit. */
export function changedSince(root: string, commit: string): string[] {
  return diffPaths(root, commit);
}

/** The bytes of a file at a commit, or undefined if the commit lacks it. */
export function bytesAt(root: string, commit: string, file: string): Buffer | undefined {
  // Test for existence separately, so that a read error is not mistaken for a missing file.
  if (git(root, ["ls-tree", commit, "--", file]) === "") return undefined;
  return Buffer.from(git(root, ["cat-file", "blob", `${commit}:./${file}`], { encoding: "latin1" }), "latin1");
}
