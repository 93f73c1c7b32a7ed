import type { SourceFile } from "./source.ts";

export interface Unreadable {
  readonly path: string;
  readonly fault: "too_large" | "not_utf8" | "outside_project";
  /** For `not_utf8`, the text as far as it can be read. */
  readonly text: string;
}

export interface SavedFile extends SourceFile {
  readonly fault?: undefined;
  /** Its path once links are followed. */
  readonly realPath: string;
  /** Its text as it was saved, with any BOM and its own line ends. */
  readonly saved: string;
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
}
