import fs from "node:fs";
import path from "node:path";
import { unique } from "../../base/collections.ts";
import { Failure } from "../../base/failure.ts";
import { quoted } from "../../base/words.ts";
import { changedSince, stagedPaths } from "../../io/changed-paths.ts";
import { git, tryGit } from "../../io/git.lazy.ts";
import { spellingsOf } from "./spellings.ts";

/** What to scan, by absolute path. */
export interface Selection {
  /** As the index has them. */
  readonly staged: readonly string[];
  /** As the working tree has them. */
  readonly unstaged: readonly string[];
}

const UNTRACKED = ["ls-files", "-z", "--others", "--exclude-standard"];

function pathsIn(folder: string, names: readonly string[]): string[] {
  return names.flatMap((name) => (name === "" ? [] : path.join(folder, name)));
}

function listed(folder: string, args: readonly string[]): string[] {
  return pathsIn(folder, git(folder, args).split("\0"));
}

/** Git gives a nested repository or a submodule as one name. */
function opened(file: string): string[] {
  return spellingsOf(path.join(file, ".git")).length > 0 && !isLink(file) ? filesBelow(file) : [file];
}

function isLink(file: string): boolean {
  return spellingsOf(file).some((each) => fs.lstatSync(each).isSymbolicLink());
}

function untracked(root: string): string[] {
  return listed(root, UNTRACKED).flatMap(opened);
}

function requireRepository(root: string): void {
  if (tryGit(root, ["rev-parse", "--show-toplevel"]) !== undefined) return;
  throw new Failure("not_a_repository", "only git can tell which files changed; `policy scan .` scans them all");
}

export function stagedFiles(root: string): Selection {
  requireRepository(root);
  return { staged: pathsIn(root, stagedPaths(root)), unstaged: [] };
}

/** A key that was staged and then taken out of the file would still be committed, so both forms are scanned. */
export function changedFiles(root: string): Selection {
  return {
    ...stagedFiles(root),
    unstaged: unique([...untracked(root), ...listed(root, ["ls-files", "-z", "--modified"])]),
  };
}

/** What has changed since this branch left `base`, committed or not. */
export function filesSince(root: string, base: string): Selection {
  requireRepository(root);
  return { staged: [], unstaged: unique([...pathsIn(root, changedSince(root, base)), ...untracked(root)]) };
}

function everyFileBelow(folder: string): string[] {
  const entries = spellingsOf(folder).flatMap((each) =>
    fs.statSync(each).isDirectory() ? fs.readdirSync(each, { withFileTypes: true }) : [],
  );
  return entries.flatMap((entry) => {
    if (entry.name === ".git") return [];
    return entry.isDirectory() ? everyFileBelow(path.join(folder, entry.name)) : path.join(folder, entry.name);
  });
}

/** Leaves out what git ignores, unless that is the whole folder: whoever names `dist` wants it scanned. */
function filesBelow(folder: string): string[] {
  const known = pathsIn(folder, tryGit(folder, [...UNTRACKED, "--cached"])?.split("\0") ?? []);
  return known.length > 0 ? known.flatMap(opened) : everyFileBelow(folder);
}

export function namedFiles(cwd: string, typed: readonly string[]): Selection {
  const files = typed.flatMap((name) => {
    const file = path.resolve(cwd, name);
    const found = spellingsOf(file).filter((each) => fs.existsSync(each));
    if (found.length === 0) throw new Failure("no_such_file", `there is no file or folder ${quoted(name)}`);
    return found.flatMap((each) => {
      if (fs.statSync(each).isDirectory()) return filesBelow(file);
      return fs.lstatSync(each).isSymbolicLink() ? fs.realpathSync.native(each) : file;
    });
  });
  return { staged: [], unstaged: unique(files) };
}
