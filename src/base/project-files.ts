import type { SourceFile } from "./source.ts";

export interface Unreadable {
  readonly path: string;
  readonly fault: "too_large" | "not_utf8" | "outside_project" | "inaccessible";
  /** For `not_utf8`, the text as far as it can be read. */
  readonly text: string;
}

export interface SavedFile extends SourceFile {
  readonly fault?: undefined;
  /** Its path once links are followed. */
  readonly realPath: string;
  /** Its text as it was saved, with any BOM and its own line ends. */
  readonly saved: string;
  /** `text` is a link that git has checked out as a file with the target's name in it, as it does on Windows. */
  readonly link?: "symbolic" | "text";
  /** It lies outside the cone of a sparse checkout, and was read from git's index. */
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

/** What git knows of a project. Each answer costs a process, except the first two. */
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
  read(path: string, mostBytes?: number): SavedFile | Unreadable | undefined;
  has(path: string): boolean;
  /** Whether this very run deletes the file, as `install --remove` does. */
  removes?(path: string): boolean;
  /** Undefined where git does not know the project. */
  repository?(): Repository | undefined;
  /** The project's absolute path, with `/`. */
  readonly location?: string;
}
