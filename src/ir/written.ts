// What is written: edits to files, messages, and the changes that git reports.

/** What a write does to a file, compared with `HEAD`. */
export const CHANGE_KINDS = ["create", "modify", "delete"] as const;

export type ChangeKind = (typeof CHANGE_KINDS)[number];

export const MESSAGE_KINDS = ["commit", "pr_title", "pr_body", "branch"] as const;

export type MessageKind = (typeof MESSAGE_KINDS)[number];

export interface WrittenMessage {
  readonly of: MessageKind;
  /** It holds `UNKNOWN` for each part that is known only when the command runs. */
  readonly text: string;
}

export interface Replacement {
  /** Empty to add `new` at the end of the file. */
  readonly old: string;
  readonly new: string;
  /** Whether every occurrence is replaced, and not only the first. */
  readonly all?: boolean;
}

/** An edit of parts of a file. */
export interface TextEdit {
  readonly replacements: readonly Replacement[];
  /** The absolute path of the file to edit, if the edit also moves it. */
  readonly from?: string;
}

/** The new text of a file, and the texts that it is compared with. */
export interface Revision {
  readonly text: string;
  /** The first is the previous version. A line is added if `text` has it more often than each of them. */
  readonly earlier: readonly (() => string | undefined)[];
  /** Whether `text` is only a part of the file, so that its line numbers mean nothing. */
  readonly isFragment?: boolean;
  /** Why the text may be missing or unreadable. */
  readonly problem?: "binary" | "too large";
}

export interface CommitInfo {
  readonly id: string;
  readonly message: string;
  readonly isMerge: boolean;
}

/** What git knows of a diff besides its paths. Each method may run git. Paths are relative to the project. */
export interface GitChanges {
  /** Set where the diff is what a commit would take, and not a whole branch. */
  readonly moment?: "commit";
  readonly paths: readonly string[];
  /** Undefined for a path that does not differ. */
  changeOf(path: string): ChangeKind | undefined;
  /** The revision of each of these paths that is still a file. */
  revisionsOf(paths: readonly string[]): ReadonlyMap<string, Revision>;
  /** The paths that have changed, outside this diff, since the branch left its base. */
  changedOnBranch(): readonly string[];
  commits?(): readonly CommitInfo[];
  /** For the diff of a whole branch: whether this name is neither that of the base nor that of a default branch. */
  isTopicBranch?(name: string): boolean;
}

/** Ends the subject of a match on a file whose text could not be read. The hook words its advice by it. */
export const NOT_JUDGED = "was not judged";
