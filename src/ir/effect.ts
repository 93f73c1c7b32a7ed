import type { Invocation } from "./invocation.ts";
import type { Access } from "./rule.ts";
import type { GitSelection } from "./system.ts";
import type { ChangeKind, TextEdit, WrittenMessage } from "./written.ts";

export interface CapabilityUse {
  readonly name: string;
  readonly input: Readonly<Record<string, unknown>>;
}

/** The language of a script that is not Bash. */
export type WindowsShell = "powershell" | "cmd";

/** One level of quoting between a script and a script inside it. */
export type Quoting =
  "bare" | "single" | "double" | "backtick" | "here-document" | "quoted-here-document" | "powershell";

/** A range of offsets in the outermost script. */
export interface ScriptSpan {
  readonly start: number;
  readonly end: number;
  /** The quoting levels that enclose the range, innermost first. */
  readonly quotings: readonly Quoting[];
}

export interface CommandSource {
  /** The span of each word of argv. Undefined for a word that is only part of an expansion. */
  readonly spans: readonly (ScriptSpan | undefined)[];
  /** How many command effects come from this same text, as in a loop or a function. */
  readonly runs: number;
}

/** A copy or a move of a file or a folder. Both paths are absolute. */
export interface FileCopy {
  readonly from: string;
  readonly to: string;
  /** It is gone from `from` afterwards. */
  readonly moves?: boolean;
  /** The command edits the text on its way, as `sed` does. */
  readonly isEdited?: boolean;
}

/**
 * `new` lines are the agent's own. `existing` ones are the project's, and `ignored` ones are in a file that git
 * ignores.
 */
export type LineStatus = "new" | "existing" | "ignored";

/** Where an effect comes from, if it is inside a script file, a task or inline code. */
export interface EffectOrigin {
  /** The way in: the typed command, and then each `file:line`. */
  via(): readonly string[];
  /** It may ask git. */
  status(): LineStatus;
}

interface EffectBase {
  readonly origin?: EffectOrigin;
}

export interface CommandEffect extends EffectBase {
  readonly kind: "command";
  readonly invocation: Invocation;
  /** Absolute, after options such as `git -C`. After a `cd` to an unknown folder, the last known one. */
  readonly cwd: string;
  /** The commands that run this one, such as `sudo …` or `uv run …`. Each is an effect too. */
  readonly wrappers: readonly Invocation[];
  /** The command's capabilities other than `shell.run`: one for each URL, package or branch. */
  readonly capabilities: readonly CapabilityUse[];
  /** If the script succeeds, this command ran and succeeded: true of both in `a && b`, and not of `a` in `a | b`. */
  readonly decidesExit: boolean;
  /** The branch that the script has switched to by then, which may be `UNKNOWN`. */
  readonly branch?: string;
  /** The files that the command asks git to stage or commit. */
  readonly selections?: readonly GitSelection[];
  readonly copies?: readonly FileCopy[];
  /** The PowerShell reader says what the command does, and the program table does not. */
  readonly isCmdlet?: boolean;
  readonly messages?: readonly WrittenMessage[];
  /** The value that the script has given a variable by then, which may hold `UNKNOWN`. Undefined if it gave none. */
  readonly variable?: (name: string) => string | undefined;
  /** Where the command stands in the script. Only a rewrite needs this. */
  readonly source?: () => CommandSource;
}

/** Stands in a path for a part that is known only when the script runs. A path that starts `/…` may lie anywhere. */
export const UNKNOWN_PART = "…";

/** Selects the files below a folder that a command touches. A file is given by its path from that folder. */
export interface FileSelection {
  /** Whether the command touches the file; undefined if that is unknown. If absent, the command touches every file. */
  readonly takes?: (file: string) => boolean | undefined;
  /** The command enters no folder below this one that git ignores. */
  readonly skipsIgnoredFolders?: boolean;
  /** The path came from a glob or a default, so a folder counts only for its files, and a file only if `takes("")`. */
  readonly isUnnamed?: boolean;
  /** For the destination of a copy: the folder whose files are copied there. */
  readonly source?: string;
  /** For the source of a move, its destination, and the reverse. */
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

/**
 * An access that neither shows a file's secrets nor loses its content: the file is loaded into variables, tested for a
 * match, shown without its secret part, added to or created, or has its mode or times changed.
 */
export type LimitedAccess = "load" | "test" | "public" | "add" | "metadata";

export interface PathEffect extends EffectBase {
  readonly kind: "path";
  readonly access: Access;
  /** Absolute and normalised, with no link resolved. It may hold `UNKNOWN_PART`. */
  readonly path: string;
  /** The effect covers the files below the path too, as when a folder is deleted, copied or searched. */
  readonly recursive: boolean;
  /** Conditions see it as `input.only`. */
  readonly only?: LimitedAccess;
  /** Narrows what `recursive` reaches. */
  readonly selection?: FileSelection;
  /** Set on a write by a redirect, `tee` or inline code. Call it only after the whole script has been read. */
  readonly content?: () => WrittenText;
  /** Set on a write by a patch or by an edit tool. */
  readonly edit?: () => TextEdit;
  /** The write removes the path. */
  readonly deletes?: boolean;
  /** What the write does, where that does not depend on `HEAD`. A return to `HEAD` is `none`. */
  readonly change?: ChangeKind | "none";
}

export interface CapabilityEffect extends CapabilityUse, EffectBase {
  readonly kind: "capability";
}

/** Something would run that cannot be known without running it. */
export interface UnresolvedEffect extends EffectBase {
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
