import { unique } from "./collections.ts";
import { pathWithin } from "./paths.ts";
import { type SourceFile, sourceFile } from "./source.ts";

export interface Unreadable {
  readonly path: string;
  readonly error: "too_large" | "not_utf8" | "outside_project" | "inaccessible";
  /** For `not_utf8`, the text as far as it can be read. */
  readonly text: string;
}

export interface SavedFile extends SourceFile {
  readonly error?: undefined;
  /** The file's path once links are followed. */
  readonly realPath: string;
  /** The file's text as saved, with any BOM and its original line ends. */
  readonly saved: string;
  /** `text` is a link that git has checked out as a file with the target's name in it, as it does on Windows. */
  readonly link?: "symbolic" | "text";
  /** The file lies outside the cone of a sparse checkout, and was read from git's index. */
  readonly isSparse?: boolean;
}

/** The three versions of a file whose merge is unfinished. A side that lacks the file has none. */
export interface MergeStages {
  readonly base?: string;
  readonly ours?: string;
  readonly theirs?: string;
}

/** A tracked file that git takes to have been renamed. */
export interface Move {
  readonly from: string;
  readonly to: string;
  /** The last commit that has the file at `from`. */
  readonly before: string;
}

/** What git knows about a project. Every member but `tracks` and `unmerged` starts a git process. */
export interface Repository {
  tracks(path: string): boolean;
  /** The files whose merge is unfinished. */
  readonly unmerged: readonly string[];
  stagesOf(path: string): MergeStages;
  /** Those of the paths that `git add` would refuse. */
  ignored(paths: readonly string[]): readonly string[];
  /** The moves of files that match the globs, since the commit that added the file `since`. Staged ones count. */
  movesOf(globs: readonly string[], since: string): readonly Move[];
  textAt(commit: string, path: string): string | undefined;
}

/** All that the compiler sees of a project. Paths are relative to its root, with `/`. */
export interface ProjectFiles {
  /** Every file that git does not ignore. */
  list(): readonly string[];
  /** Every file below a folder, whether or not git ignores it. */
  below(folder: string): readonly string[];
  /** Undefined where there is no such file. The default size limit is that of a source. */
  read(path: string, maxBytes?: number): SavedFile | Unreadable | undefined;
  has(path: string): boolean;
  /** Whether the current command deletes the file, as `install --remove` does. */
  removes?(path: string): boolean;
  /** Undefined where git does not know the project. */
  repository?(): Repository | undefined;
  /** The project's absolute path, with `/`. */
  readonly location?: string;
}

/** The file, unless it is absent or unreadable. */
export function readableFile(files: ProjectFiles, path: string): SavedFile | undefined {
  const file = files.read(path);
  return file?.error ? undefined : file;
}

/** A planned write. `before` and `after` are raw file contents, and undefined where the file does not exist. */
export interface FileChange {
  readonly path: string;
  readonly before: string | undefined;
  readonly after: string | undefined;
  /** `before` is from git's index, since a sparse checkout leaves the file out. */
  readonly isSparse?: boolean;
}

export function isChanged({ before, after }: FileChange): boolean {
  return before !== after;
}

/** The change that sets a file's text. For a link that git checked out as text, it changes the link's target. */
export function changeOf(path: string, present: SavedFile | undefined, after: string | undefined): FileChange {
  const change = { path, before: present?.saved, after, isSparse: present?.isSparse };
  return present?.link === "text" ? { ...change, path: present.realPath, after: after ?? "" } : change;
}

/** Combines two sets of changes into one change per file. `later` must have been planned on the result of `earlier`. */
export function composeChanges(earlier: readonly FileChange[], later: readonly FileChange[]): FileChange[] {
  const all = new Map(earlier.map((change) => [change.path, change]));
  for (const change of later) all.set(change.path, { ...(all.get(change.path) ?? change), after: change.after });
  return [...all.values()];
}

/** The project as it will be once the changes are made. */
export function filesAfter(files: ProjectFiles, changes: readonly FileChange[]): ProjectFiles {
  const texts = new Map(changes.map(({ path, after }) => [path, after]));
  const isRemoved = (path: string): boolean => texts.has(path) && texts.get(path) === undefined;
  return {
    ...files,
    removes: isRemoved,
    below: (folder) =>
      unique([...files.below(folder), ...texts.keys()]).filter((path) => pathWithin(folder, path) && !isRemoved(path)),
    has: (path) => (texts.has(path) ? !isRemoved(path) : files.has(path)),
    read(path, maxBytes) {
      const present = files.read(path, maxBytes);
      if (!texts.has(path) || present?.error) return present;
      const saved = texts.get(path);
      return saved === undefined
        ? undefined
        : { ...present, ...sourceFile(path, saved), realPath: present?.realPath ?? path, saved };
    },
  };
}
