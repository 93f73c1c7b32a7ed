import fs from "node:fs";
import path from "node:path";
import { unique } from "../../base/collections.ts";
import { UserError } from "../../base/errors.ts";
import { quoted, splitOnNul } from "../../base/text.ts";
import { mergeBaseWith, stagedPaths } from "../../io/changed-paths.ts";
import { git, tryGit } from "../../io/git.lazy.ts";
import { type ScannedVersion, spellingsOf } from "./contents.ts";
import { parentVersions, stagedVersions, versionsSince } from "./versions.ts";

/** What to scan: a commit that was made or is about to be, or files by themselves. */
export interface ScanTarget {
  readonly after: readonly ScannedVersion[];
  /** The same files before the change. A secret that they hold is not new. Called only once a secret is found. */
  readonly before: () => readonly ScannedVersion[];
}

/** Takes absolute paths, which may be those of deleted files. */
export function nextCommit(staged: readonly string[], unstaged: readonly string[]): ScanTarget {
  return {
    after: [...unstaged.map((file) => ({ file })), ...stagedVersions(staged)],
    before: () => parentVersions([...staged, ...unstaged]),
  };
}

const UNTRACKED = ["ls-files", "-z", "--others", "--exclude-standard"];

function pathsIn(folder: string, names: readonly string[]): string[] {
  return names.map((name) => path.join(folder, name));
}

function listed(folder: string, args: readonly string[]): string[] {
  return pathsIn(folder, splitOnNul(git(folder, args)));
}

/** Expands a nested repository or a submodule, which git lists as one name, into its files. */
function expandRepository(file: string): string[] {
  return spellingsOf(path.join(file, ".git")).length > 0 && !isLink(file) ? filesBelow(file) : [file];
}

function isLink(file: string): boolean {
  return spellingsOf(file).some((each) => fs.lstatSync(each).isSymbolicLink());
}

function requireRepository(root: string): void {
  if (tryGit(root, ["rev-parse", "--show-toplevel"]) !== undefined) return;
  throw new UserError("not_a_repository", "only git can tell which files changed; `policy scan .` scans them all");
}

export function stagedChange(root: string): ScanTarget {
  requireRepository(root);
  return nextCommit(pathsIn(root, stagedPaths(root)), []);
}

/** A key that was staged and then taken out of the file would still be committed, so both forms are scanned. */
export function uncommittedChange(root: string): ScanTarget {
  requireRepository(root);
  const untracked = listed(root, UNTRACKED).flatMap(expandRepository);
  const unstaged = unique([...untracked, ...listed(root, ["ls-files", "-z", "--modified"])]);
  return nextCommit(pathsIn(root, stagedPaths(root)), unstaged);
}

/** Each commit that this branch has and `base` lacks, and then what is not committed yet. */
export function changesSince(root: string, base: string): ScanTarget[] {
  const uncommitted = uncommittedChange(root);
  const commits = versionsSince(root, mergeBaseWith(root, base));
  return [...commits.map(({ before, after }) => ({ after, before: () => before })), uncommitted];
}

export function everyFileBelow(folder: string): string[] {
  const entries = spellingsOf(folder).flatMap((each) =>
    fs.statSync(each).isDirectory() ? fs.readdirSync(each, { withFileTypes: true }) : [],
  );
  return entries.flatMap((entry) => {
    if (entry.name === ".git") return [];
    return entry.isDirectory() ? everyFileBelow(path.join(folder, entry.name)) : path.join(folder, entry.name);
  });
}

/** The files below a folder that git does not ignore, or all of them if the whole folder is ignored. */
function filesBelow(folder: string): string[] {
  const known = pathsIn(folder, splitOnNul(tryGit(folder, [...UNTRACKED, "--cached"]) ?? ""));
  return known.length > 0 ? known.flatMap(expandRepository) : everyFileBelow(folder);
}

export function namedFiles(cwd: string, typed: readonly string[]): ScanTarget {
  const files = typed.flatMap((name) => {
    const file = path.resolve(cwd, name);
    const found = spellingsOf(file).filter((each) => fs.existsSync(each));
    if (found.length === 0) throw new UserError("no_such_file", `there is no file or folder ${quoted(name)}`);
    return found.flatMap((each) => {
      if (fs.statSync(each).isDirectory()) return filesBelow(file);
      return fs.lstatSync(each).isSymbolicLink() ? fs.realpathSync.native(each) : file;
    });
  });
  return { after: unique(files).map((file) => ({ file })), before: () => [] };
}
