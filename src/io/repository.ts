// What the compiler asks git about a project. Every path is relative to the project.
import { once, unique } from "../base/collections.ts";
import type { Move, Repository } from "../base/project-files.ts";
import { splitOnNul } from "../base/text.ts";
import { tryGit } from "./git.lazy.ts";

export interface GitListing {
  /** Every file that is tracked, or untracked and not ignored. */
  readonly paths: readonly string[];
  /** The tracked files outside the cone of a sparse checkout. */
  readonly sparse: ReadonlySet<string>;
  readonly repository: Repository;
}

/** With more globs than this the command line could overflow, so git is asked about every file instead. */
const MAX_PATHSPECS = 200;

/** The files that `git diff`, given these arguments, takes to have been renamed. */
export function renamesIn(root: string, ...revisions: string[]): Omit<Move, "before">[] {
  const args = ["diff", "--name-status", "--find-renames", "-l0", "--diff-filter=R", "--relative", "-z"];
  const listed = tryGit(root, [...args, ...revisions, "--"]) ?? "";
  return Array.from(listed.matchAll(/R\d*\0([^\0]+)\0([^\0]+)\0/g), ([, from = "", to = ""]) => ({ from, to }));
}

/** Looks for deletions first, since that is cheap, and for renames only in the commits that have one. */
function movesOf(root: string, globs: readonly string[], since: string): Move[] {
  if (tryGit(root, ["cat-file", "-e", `HEAD:./${since}`]) === undefined) return [];
  const first = tryGit(root, ["log", "-1", "--format=%H", "--diff-filter=A", "--no-renames", "--", since])?.trim();
  const pathspecs = globs.length > MAX_PATHSPECS ? ["."] : globs.map((glob) => `:(glob)${glob}`);
  const deletions = ["--diff-filter=D", "--no-renames", "--name-only"];
  const range = first ? `${first}..HEAD` : "HEAD";
  const log = tryGit(root, [
    "log",
    "-m",
    "--full-history",
    "--format=%x00%H %P",
    ...deletions,
    range,
    "--",
    ...pathspecs,
  ]);
  const commits = unique(Array.from(log?.matchAll(/\0(.*)/g) ?? [], ([, line = ""]) => line));
  const committed = commits.flatMap((line) => {
    const [commit = "", ...parents] = line.trim().split(" ");
    return parents.flatMap((before) => renamesIn(root, before, commit).map((move) => ({ ...move, before })));
  });
  const isStaged = tryGit(root, ["diff", "--cached", ...deletions, "HEAD", "--", ...pathspecs]);
  const staged = isStaged ? renamesIn(root, "--cached", "HEAD") : [];
  return [...staged.map((move) => ({ ...move, before: "HEAD" })), ...committed];
}

/** Undefined outside a repository, and in a folder that a repository above it ignores, where git lists nothing. */
export function listWithGit(root: string): GitListing | undefined {
  const listed = tryGit(root, ["ls-files", "-t", "--cached", "--others", "--exclude-standard", "-z"]);
  if (!listed) return undefined;
  // Each entry is a letter for its state, a space and the path.
  const entries = splitOnNul(listed);
  const inState = (...states: string[]): string[] =>
    entries.filter((entry) => states.includes(entry.charAt(0))).map((entry) => entry.slice(2));
  const tracked = once(() => new Set(inState("H", "S", "M")));
  const blob = (name: string): string | undefined => tryGit(root, ["cat-file", "blob", name]);
  return {
    paths: entries.map((entry) => entry.slice(2)),
    sparse: new Set(inState("S")),
    repository: {
      tracks: (path) => tracked().has(path),
      unmerged: unique(inState("M")),
      stagesOf: (path) => ({ base: blob(`:1:./${path}`), ours: blob(`:2:./${path}`), theirs: blob(`:3:./${path}`) }),
      ignored: (paths) =>
        splitOnNul(tryGit(root, ["check-ignore", "--stdin", "-z"], { input: paths.join("\0") }) ?? ""),
      movesOf: (globs, since) => movesOf(root, globs, since),
      textAt: (commit, path) => blob(`${commit}:./${path}`),
    },
  };
}

export function isLinkInIndex(root: string, path: string): boolean {
  return tryGit(root, ["ls-files", "--stage", "--", `:(literal)${path}`])?.startsWith("120000") ?? false;
}
