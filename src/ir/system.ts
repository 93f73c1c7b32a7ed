import type { GlobBase } from "./patterns.ts";

/** What `git add` or `git commit` was asked to take. */
export interface GitSelection {
  readonly cwd: string;
  /** `staged` is the index, `tracked` adds changes to known files, `untracked` new files, and `ignored` all. */
  readonly reach: "staged" | "tracked" | "untracked" | "ignored";
  /** Empty for the whole repository. */
  readonly pathspecs: readonly string[];
}

/** What `git checkout` or `git restore` was asked to bring back. */
export interface GitRestoration {
  readonly cwd: string;
  readonly revision: string;
  readonly pathspecs: readonly string[];
  /** Whether the command also deletes the tracked files that the revision lacks. */
  readonly deletes: boolean;
}

/** Git's view of the paths in one repository. Git is run once, at the first query. */
export interface GitStatus {
  /** The outermost ignored file or folder that is, or holds, the path. */
  ignoredEntry(path: string): string | undefined;
  /** Like `ignoredEntry`, also for a file that is not there yet. Each call runs git. */
  wouldIgnore(file: string): string | undefined;
  /** True also of a folder that holds a tracked file. */
  isTracked(path: string): boolean;
  /** Whether `HEAD` has the file or folder. Outside a repository, whether the disk has it. */
  isCommitted(path: string): boolean;
  /** The path lies in a submodule, a worktree or another repository inside this one. */
  isNested(path: string): boolean;
  /** Whether there is a local or a remote branch of this name. Each call runs git. */
  hasBranch(name: string): boolean;
}

export interface FolderEntry {
  readonly name: string;
  /** False for a link to a folder. */
  isDirectory(): boolean;
  isSymbolicLink(): boolean;
}

/** The engine's interface to the disk, git and the clock. Every path is absolute, and separated by `/`. */
export interface System {
  readonly root: string;
  readonly home: string;
  ignoresCase(): boolean;
  /** Follows every link on the way, as far as the path exists. */
  resolveLinks(path: string): string;
  /** The names in a folder, or undefined for anything else. */
  namesIn(folder: string): readonly string[] | undefined;
  entriesIn(folder: string): readonly FolderEntry[] | undefined;
  /** Undefined where there is no file to read, and `UNKNOWN` for one that is too large. */
  readText(file: string, maxBytes?: number): string | undefined;
  /**
   * The text that a file had before the agent's work: by default at `HEAD`, and outside the project or git, on the disk.
   * Empty for a new file, and undefined for one that git ignores.
   */
  originalText(file: string, commit?: string): string | undefined;
  /** What a bounded walk finds below a folder. It enters no folder that git ignores. */
  pathsBelow(folder: string): readonly string[];
  gitWouldTake(selection: GitSelection): readonly string[];
  /** Undefined where git cannot tell, as when it does not know the revision. */
  gitWouldRestore(restoration: GitRestoration): readonly string[] | undefined;
  /** The status of the repository that holds the folder. */
  gitStatus(folder: string): GitStatus;
  branch(cwd: string): string | undefined;
  /** Whether the next commit in this folder's repository concludes a merge. */
  isMerging(cwd: string): boolean;
  /** An environment variable of the process that asks. */
  variable(name: string): string | undefined;
  /** The local day, as `YYYY-MM-DD`. */
  today(): string | undefined;
}

/** The folder where the patterns of a base start. */
export function baseFolder({ root, home }: System, base: GlobBase): string {
  return { project: root, home, root: "/" }[base];
}

/** A system with no files, on which a policy gives the same answers for everyone. */
export const EMPTY_SYSTEM: System = {
  root: "/project",
  home: "/home/user",
  ignoresCase: () => false,
  resolveLinks: (path) => path,
  namesIn: () => undefined,
  entriesIn: () => undefined,
  readText: () => undefined,
  originalText: () => undefined,
  pathsBelow: () => [],
  gitWouldTake: () => [],
  gitWouldRestore: () => undefined,
  gitStatus: () => ({
    ignoredEntry: () => undefined,
    wouldIgnore: () => undefined,
    hasBranch: () => false,
    isTracked: () => false,
    isCommitted: () => false,
    isNested: () => false,
  }),
  branch: () => undefined,
  isMerging: () => false,
  variable: () => undefined,
  today: () => undefined,
};
