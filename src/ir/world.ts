/** What `git add` or `git commit` was asked to take. */
export interface GitSelection {
  readonly cwd: string;
  /** `staged` is the index, `tracked` adds changes to known files, `untracked` new files, and `ignored` all. */
  readonly reach: "staged" | "tracked" | "untracked" | "ignored";
  /** Empty for the whole repository. */
  readonly pathspecs: readonly string[];
}

/** All that the engine sees of the machine. Every path is absolute and has `/` for its separator. */
export interface World {
  readonly root: string;
  readonly home: string;
  ignoresCase(): boolean;
  /** Follows every link on the way, as far as the path exists. */
  resolveLinks(path: string): string;
  /** The names in a folder, or undefined for anything else. */
  namesIn(folder: string): readonly string[] | undefined;
  /** What a bounded walk finds below a folder. It enters no folder that git ignores. */
  pathsBelow(folder: string): readonly string[];
  gitWouldTake(selection: GitSelection): readonly string[];
  branch(cwd: string): string | undefined;
  /** The local day, as `YYYY-MM-DD`. */
  today(): string | undefined;
}

/** A machine with nothing on it, on which a policy means the same for everyone. */
export const EMPTY_WORLD: World = {
  root: "/project",
  home: "/home/user",
  ignoresCase: () => false,
  resolveLinks: (path) => path,
  namesIn: () => undefined,
  pathsBelow: () => [],
  gitWouldTake: () => [],
  branch: () => undefined,
  today: () => undefined,
};
