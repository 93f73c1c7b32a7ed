import fs from "node:fs";
import path from "node:path";
import { unique } from "../../base/collections.ts";
import { Failure } from "../../base/failure.ts";
import { quoted } from "../../base/words.ts";
import { git, tryGit } from "../../io/git.lazy.ts";

/** What to scan, by absolute path. */
export interface Selection {
  /** As the index has them. */
  readonly staged: readonly string[];
  /** As the working tree has them. */
  readonly unstaged: readonly string[];
}

const CHANGED = ["diff", "-z", "--name-only", "--no-renames", "--relative"];
const UNTRACKED = ["ls-files", "-z", "--others", "--exclude-standard"];

function pathsIn(folder: string, listing: string): string[] {
  return listing.split("\0").flatMap((name) => (name === "" ? [] : path.join(folder, name)));
}

function listed(root: string, ...listings: readonly (readonly string[])[]): string[] {
  return unique(listings.flatMap((args) => pathsIn(root, git(root, args))));
}

function requireRepository(root: string): void {
  if (tryGit(root, ["rev-parse", "--show-toplevel"]) !== undefined) return;
  throw new Failure("not_a_repository", "only git can tell which files changed; `policy scan .` scans them all");
}

export function stagedFiles(root: string): Selection {
  requireRepository(root);
  return { staged: listed(root, [...CHANGED, "--cached"]), unstaged: [] };
}

/** A key that was staged and then taken out of the file would still be committed, so both forms are scanned. */
export function changedFiles(root: string): Selection {
  return { ...stagedFiles(root), unstaged: listed(root, CHANGED, UNTRACKED) };
}

/** What has changed since this branch left `base`, committed or not. */
export function filesSince(root: string, base: string): Selection {
  requireRepository(root);
  const fork = tryGit(root, ["merge-base", "--end-of-options", base, "HEAD"])?.trim();
  if (fork === undefined) throw new Failure("no_such_ref", `${quoted(base)} shares no commit with HEAD, or is unknown`);
  return { staged: [], unstaged: listed(root, [...CHANGED, fork, "--"], UNTRACKED) };
}

function everyFileBelow(folder: string): string[] {
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    if (entry.name === ".git") return [];
    return entry.isDirectory() ? everyFileBelow(path.join(folder, entry.name)) : path.join(folder, entry.name);
  });
}

/** Leaves out what git ignores, unless that is the whole folder: whoever names `dist` wants it scanned. */
function filesBelow(folder: string): string[] {
  const known = pathsIn(folder, tryGit(folder, [...UNTRACKED, "--cached"]) ?? "");
  return known.length > 0 ? known : everyFileBelow(folder);
}

export function namedFiles(cwd: string, typed: readonly string[]): Selection {
  const files = typed.flatMap((name) => {
    const file = path.resolve(cwd, name);
    if (!fs.existsSync(file)) throw new Failure("no_such_file", `there is no file or folder ${quoted(name)}`);
    if (fs.statSync(file).isDirectory()) return filesBelow(file);
    return fs.lstatSync(file).isSymbolicLink() ? fs.realpathSync(file) : file;
  });
  return { staged: [], unstaged: unique(files) };
}
