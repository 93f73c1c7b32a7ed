// The versions of files that git holds: in the index, in a commit, and along a branch.
import path from "node:path";
import { groupBy, memoised } from "../../base/collections.ts";
import { splitOnNul } from "../../base/text.ts";
import { git, parseEntries, tryGit } from "../../io/git.lazy.ts";
import { gitRootOf } from "../../io/locations.ts";
import type { ScannedVersion } from "./contents.ts";

function versionsListed(files: readonly string[], listings: readonly (readonly string[])[]): ScannedVersion[] {
  const topOf = memoised(gitRootOf);
  return [...groupBy(files, (file) => topOf(path.dirname(file)))].flatMap(([top, its]) => {
    if (top === undefined) return [];
    const wanted = new Set(its);
    const entries = listings.flatMap((args) => parseEntries(tryGit(top, args) ?? ""));
    return entries.flatMap(({ name, mode, id }) => {
      const file = path.join(top, name);
      return mode.startsWith("100") && wanted.has(file) ? { file, blob: { top, id } } : [];
    });
  });
}

/** The versions of `files` in their repository's index. */
export function stagedVersions(files: readonly string[]): ScannedVersion[] {
  return versionsListed(files, [["ls-files", "-z", "--stage"]]);
}

/** The versions of `files` in the parents of the next commit. A merge has two. */
export function parentVersions(files: readonly string[]): ScannedVersion[] {
  const listings = ["HEAD", "MERGE_HEAD"].map((parent) => ["ls-tree", "-r", "-z", parent]);
  return versionsListed(files, listings);
}

export interface CommitVersions {
  readonly before: ScannedVersion[];
  readonly after: ScannedVersion[];
}

/** What each commit after `base` changed in the project, the oldest first. A merge has what none of its parents had. */
export function versionsSince(root: string, base: string): CommitVersions[] {
  const top = gitRootOf(root) ?? root;
  const input = git(root, ["rev-list", "--reverse", "--topo-order", `${base}..HEAD`, "--"]);
  const args = ["diff-tree", "--stdin", "-r", "-z", "--raw", "-c", "--root", "--no-renames", "--no-abbrev", "--", "."];
  const fields = splitOnNul(git(root, args, { input }));
  const commits: CommitVersions[] = [];
  // A commit's id is followed by two fields for each file: its modes and ids, with those of the parents first, and its
  // name.
  for (let [at, commit] = [0, ""]; at < fields.length; at += 1) {
    const field = fields[at] ?? "";
    if (!field.startsWith(":")) {
      commit = field;
      commits.push({ before: [], after: [] });
      continue;
    }
    const file = path.join(top, fields[(at += 1)] ?? "");
    const words = field.replace(/^:+/, "").split(" ");
    const sides = (words.length - 1) / 2;
    for (const [side, id] of words.slice(sides, -1).entries()) {
      if (!words[side]?.startsWith("100")) continue;
      commits.at(-1)?.[side === sides - 1 ? "after" : "before"].push({ file, blob: { top, id }, commit });
    }
  }
  return commits;
}
