import type { Invocation } from "./invocation.ts";
import type { Access } from "./rule.ts";
import type { GitSelection } from "./system.ts";

export interface CapabilityUse {
  readonly name: string;
  readonly input: Readonly<Record<string, unknown>>;
}

/** One level of quoting between a script and a script inside it. */
export type Quoting = "bare" | "single" | "double" | "backtick" | "here-document" | "quoted-here-document";

/** A stretch of the outermost script. */
export interface ScriptSpan {
  readonly start: number;
  readonly end: number;
  /** What text has to pass through to be written there, innermost first. */
  readonly quotings: readonly Quoting[];
}

export interface CommandSource {
  /** For each word of argv, its place, if it has one to itself. */
  readonly spans: readonly (ScriptSpan | undefined)[];
  /** How many of the script's effects come from that same text, in a loop or a function. */
  readonly runs: number;
}

/** The text of a file, or of all in a folder, ends up in another place. Both paths are absolute. */
export interface FileCopy {
  readonly from: string;
  readonly to: string;
  /** It is gone from `from` afterwards. */
  readonly moves?: boolean;
}

export interface CommandEffect {
  readonly kind: "command";
  readonly invocation: Invocation;
  /** Absolute, and moved by `git -C` and its like. After a move to an unknown place, the last that was known. */
  readonly cwd: string;
  /** The commands that run this one, such as `sudo …` or `uv run …`. Each is an effect too. */
  readonly wrappers: readonly Invocation[];
  /** Those besides `shell.run`, which every command carries: one for each URL, package or branch. */
  readonly capabilities: readonly CapabilityUse[];
  /** If the script succeeds, this command ran and succeeded: true of both in `a && b`, and not of `a` in `a | b`. */
  readonly decidesExit: boolean;
  /** The branch that the script has switched to by then, which may be `UNKNOWN`. */
  readonly branch?: string;
  /** What it asks git to stage or commit. */
  readonly selections?: readonly GitSelection[];
  readonly copies?: readonly FileCopy[];
  /** Where it is written. Only a rewrite asks. */
  readonly source?: () => CommandSource;
}

/** Stands in a path for a part that is known only when the script runs. A path that starts `/…` may lie anywhere. */
export const UNKNOWN_PART = "…";

/** Which of the files below a folder a command takes. A file is given by its path from that folder. */
export interface FileSelection {
  /** Undefined where that is known only when the command runs. Without this function, it takes them all. */
  readonly takes?: (file: string) => boolean | undefined;
  /** The command enters no folder below this one that git ignores. */
  readonly skipsIgnoredFolders?: boolean;
  /** Nobody typed the path, so a folder counts only for its files, and a file only if `takes("")`. */
  readonly isUnnamed?: boolean;
  /** The files arrive from this folder, as at the destination of a copy. */
  readonly source?: string;
  /** The other end of a move. */
  readonly counterpart?: string;
  /** A sentence on how to run the command without these files. */
  readonly advice?: (files: readonly string[]) => string;
}

/** The text that a write puts into a file. */
export interface WrittenText {
  /** It holds `UNKNOWN` for each part that is known only when the script runs. */
  readonly text: string;
  /** If false, the text replaces the file's content. */
  readonly appends: boolean;
}

export interface PathEffect {
  readonly kind: "path";
  readonly access: Access;
  /** Absolute and normalised, with no link resolved. It may hold `UNKNOWN_PART`. */
  readonly path: string;
  /** It reaches the files below the path too, as when a folder is deleted, copied or searched. */
  readonly recursive: boolean;
  /** Narrows what `recursive` reaches. */
  readonly selection?: FileSelection;
  /** Set on a write by a redirect or by `tee`. Call it only after the whole script has been read. */
  readonly content?: () => WrittenText;
}

export interface CapabilityEffect extends CapabilityUse {
  readonly kind: "capability";
}

/** Something would run that cannot be known without running it. */
export interface UnresolvedEffect {
  readonly kind: "unresolved";
  /** A clause for the explanation: "the program `$CMD` is known only when it runs". */
  readonly cause: string;
}

export type Effect = CommandEffect | PathEffect | CapabilityEffect | UnresolvedEffect;

/** Replaces one word of a command with any number of words. */
export interface WordEdit {
  readonly index: number;
  readonly words: readonly string[];
}

export interface CommandEdit {
  readonly command: CommandEffect;
  readonly edits: readonly WordEdit[];
}
