import fs from "node:fs";
import { memoised, once, unique } from "../base/collections.ts";
import { baseName, folderName, joinPath, pathWithin, resolvePath, segmentsOf, withFolders } from "../base/paths.ts";
import { splitOnNul } from "../base/text.ts";
import type { GitRestoration, GitSelection, GitStatus } from "../ir/system.ts";
import { attempt, nativePath, portablePath } from "./files.ts";
import { tryGit } from "./git.lazy.ts";
import { gitRootOf } from "./locations.ts";

/**
 * The limit of a folder walk. It is breadth first, so the deepest paths are dropped. The engine looks for protected
 * files separately.
 */
const MAX_PATHS = 20_000;

function listedByGit(cwd: string, args: readonly string[]): string[] {
  return splitOnNul(tryGit(nativePath(cwd), args) ?? "");
}

function repositoryOf(folder: string): string | undefined {
  const top = gitRootOf(nativePath(folder));
  return top && portablePath(top);
}

function ignoredEntries(top: string): Set<string> {
  const listed = listedByGit(top, ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"]);
  // Git also lists a folder that is not ignored but holds only ignored entries, followed by those entries. Drop it.
  const entries = listed.filter((name, index) => !(name.endsWith("/") && listed[index + 1]?.startsWith(name)));
  return new Set(entries.map((name) => joinPath(top, name.replace(/\/$/, ""))));
}

/** The files that a git command lists, and the folders that hold them. */
function listedEntries(top: string, listing: readonly string[]): Set<string> {
  return new Set([top, ...Array.from(withFolders(listedByGit(top, listing)), (name) => joinPath(top, name))]);
}

/** Git does not ignore a file that it tracks, even in an ignored folder. */
function outermostIgnored(top: string, file: string): string | undefined {
  const relative = pathWithin(top, file) ?? "";
  const segments = segmentsOf(relative);
  const folders = segments.slice(1).map((_, at) => `./${segments.slice(0, at + 1).join("/")}/`);
  const input = [...folders, `./${relative}`].map((path) => `${path}\0`).join("");
  const ignored = splitOnNul(tryGit(nativePath(top), ["check-ignore", "-z", "--stdin"], { input }) ?? "");
  return ignored.at(-1) === `./${relative}` ? resolvePath(top, ignored[0] ?? "") : undefined;
}

function hasBranch(top: string, name: string): boolean {
  const refs = tryGit(nativePath(top), ["for-each-ref", "--format=%(refname)", "refs/heads", "refs/remotes"]) ?? "";
  return refs.split("\n").some((ref) => ref.replace(/^refs\/(?:heads|remotes\/[^/]+)\//, "") === name);
}

export function gitStatusAt(folder: string): GitStatus {
  const top = repositoryOf(folder);
  const ignored = once(() => (top === undefined ? new Set() : ignoredEntries(top)));
  const tracked = once(() => (top === undefined ? new Set() : listedEntries(top, ["ls-files", "-z"])));
  const committed = once(() =>
    top === undefined ? undefined : listedEntries(top, ["ls-tree", "-r", "-z", "--name-only", "HEAD"]),
  );
  const repositoryAt = memoised(repositoryOf);
  return {
    ignoredEntry(path) {
      for (let above = path; above !== ""; above = folderName(above)) if (ignored().has(above)) return above;
      return undefined;
    },
    wouldIgnore: (file) => (top === undefined ? undefined : outermostIgnored(top, file)),
    hasBranch: (name) => top !== undefined && hasBranch(top, name),
    isTracked: (path) => tracked().has(path),
    isCommitted: (path) => committed()?.has(path) ?? fs.existsSync(nativePath(path)),
    isNested: (path) => repositoryAt(folderName(path)) !== top,
  };
}

/** Gives a function that lists what lies below a folder. It asks git once for each repository. */
export function folderWalker(): (folder: string) => string[] {
  const statusOf = memoised(gitStatusAt);
  return (start) => {
    const status = statusOf(repositoryOf(start) ?? start);
    const found: string[] = [];
    const folders = [start];
    for (const folder of folders) {
      if (status.ignoredEntry(folder) !== undefined) continue;
      for (const entry of attempt(() => fs.readdirSync(nativePath(folder), { withFileTypes: true })) ?? []) {
        const path = joinPath(folder, entry.name);
        if (found.push(path) === MAX_PATHS) return found;
        if (entry.isDirectory() && entry.name !== ".git") folders.push(path);
      }
    }
    return found;
  };
}

const STAGED = ["diff", "-z", "--cached", "--name-only", "--no-renames", "--no-relative"];
const MODIFIED = ["ls-files", "-z", "--full-name", "--modified"];

const LISTINGS: Record<GitSelection["reach"], readonly (readonly string[])[]> = {
  staged: [STAGED],
  tracked: [STAGED, MODIFIED],
  untracked: [STAGED, [...MODIFIED, "--others", "--exclude-standard"]],
  ignored: [STAGED, [...MODIFIED, "--others"]],
};

export function pathsGitWouldTake({ cwd, reach, pathspecs }: GitSelection): string[] {
  const top = repositoryOf(cwd);
  if (top === undefined) return [];
  const selected = pathspecs.length > 0 ? pathspecs : [":/"];
  const names = LISTINGS[reach].flatMap((listing) => listedByGit(cwd, [...listing, "--", ...selected]));
  return unique(names).map((name) => resolvePath(top, `./${name}`));
}

export function pathsGitWouldRestore({ cwd, revision, pathspecs, deletes }: GitRestoration): string[] | undefined {
  const top = repositoryOf(cwd);
  const diff = ["diff", "-z", "--name-only", "--no-renames", "--no-relative", ...(deletes ? [] : ["--diff-filter=a"])];
  const listed = top && tryGit(nativePath(cwd), [...diff, "--end-of-options", revision, "--", ...pathspecs]);
  return top === undefined || listed === undefined ? undefined : splitOnNul(listed).map((name) => joinPath(top, name));
}

/** A file's text in a commit. Empty if the commit lacks it, undefined if git ignores it, and `fallback()` outside git. */
export function committedText(file: string, commit: string, fallback: () => string): string | undefined {
  const [folder, name] = [nativePath(folderName(file)), baseName(file)];
  const text = tryGit(folder, ["cat-file", "blob", `${commit}:./${name}`]);
  if (text !== undefined) return text;
  const ignored = tryGit(folder, [
    "ls-files",
    "--others",
    "--ignored",
    "--exclude-standard",
    "--",
    `:(literal)${name}`,
  ]);
  if (ignored === undefined) return fallback();
  return ignored === "" ? "" : undefined;
}
