import type {
  CapabilityEffect,
  EffectOrigin,
  FileCopy,
  PathEffect,
  ScriptSpan,
  UnresolvedEffect,
  WindowsShell,
} from "../ir/effect.ts";
import type { GitSelection, System } from "../ir/system.ts";
import type { WrittenMessage } from "../ir/written.ts";

/** Maps a range of some text to its span in the script. Undefined if the text is the result of an expansion. */
export type Locate = (start: number, end: number) => ScriptSpan | undefined;

/** A word after the shell has expanded it. */
export interface Argument {
  readonly text: string;
  /** For a glob or the output of `find`: the paths that the word expands to. Calling it reads the disk. */
  readonly matches?: () => readonly string[];
  /** For `<(…)`: the output of the command inside. */
  readonly content?: Argument;
  /** The argument is the input that `<` takes from a file with a known name. */
  readonly isFile?: boolean;
  /** For the input from `<` or `cat`: the files whose content it is. */
  readonly files?: () => readonly string[];
  /** The span of the whole word, with its quotes. */
  readonly span?: () => ScriptSpan | undefined;
  /** In place of `span`, if the word expanded to several arguments. */
  readonly wholeWord?: () => ScriptSpan | undefined;
  readonly locate?: Locate;
  /** The word names a script file for which a `FileStep` has been made. */
  readonly isOpened?: boolean;
}

export interface Folder {
  readonly path: string;
  /** False after a `cd` to an unknown folder. `path` is then the last known folder. */
  readonly known: boolean;
  /** If `known` is false: the known parts of the path, with `UNKNOWN_PART` for the rest. */
  readonly partial?: string;
}

/** What a command starts with, besides its words. */
export interface ProcessContext {
  readonly system: System;
  readonly cwd: Folder;
  /** Standard input. Undefined if nothing is piped or redirected into the command. */
  readonly input: Argument | undefined;
  /** The file that standard output is redirected to, if that is known. */
  readonly outputFile?: string;
  /** If false, read effects may be left out. */
  readonly needsReads: boolean;
  /** The files below a folder that a rule may protect, by their paths from it. */
  readonly protectedFiles: (folder: string) => readonly string[];
  /** Charges steps for work that can outgrow the command's length. Throws when the script's limit is exceeded. */
  readonly spend: (steps: number) => void;
}

export interface OptionValue {
  /** The spelling that was passed to `optionsOf`. */
  readonly name: string;
  readonly value: Argument;
  /** The option's index in argv. */
  readonly index: number;
}

/** A command as the program table reads it. */
export interface ProgramCall extends ProcessContext {
  /** The name by which rules know it. */
  readonly program: string;
  readonly argv: readonly Argument[];
  /** The operands that name the subcommand, each by the first of its names in the table. */
  readonly subcommand: readonly string[];
  /** The operands after the subcommand. */
  readonly operands: readonly Argument[];
  /** The operands, less each that may be the value of an option which the usage does not list. */
  certainOperands(): Argument[];
  has(...flags: readonly string[]): boolean;
  valuesOf(...flags: readonly string[]): Argument[];
  /** Like `valuesOf`, with each option's name and index, for options that override one another. */
  optionsOf(...flags: readonly string[]): OptionValue[];
}

interface NestedStep {
  /** The step's working folder. By default, that of its wrapper. */
  readonly cwd?: Folder;
  /** The step does not inherit its wrapper's input, and the wrapper may succeed though the step fails. */
  readonly detached?: boolean;
  /** The step runs in the calling shell, as with `eval`, and can change its state. */
  readonly inline?: boolean;
  /** It runs in a container or on another machine, where only the programs that pass this test are effects. */
  readonly remote?: (program: string) => boolean;
}

export interface CommandStep extends NestedStep {
  readonly kind: "command";
  readonly argv: readonly Argument[];
}

export interface ScriptStep extends NestedStep {
  readonly kind: "script";
  /** The script is these words, joined by spaces. */
  readonly words: readonly Argument[];
  /** Undefined for Bash. */
  readonly language?: WindowsShell;
  /** `$0`. */
  readonly name?: Argument;
  /** `$1` and on. */
  readonly parameters?: readonly Argument[];
  /** The words that set the new shell's options. */
  readonly options?: readonly Argument[];
  /** The script was read from standard input, so its commands have no input. */
  readonly consumesInput?: boolean;
  /** For the text of a script file or a task: the origin of the effects in a range of it. */
  readonly originAt?: (start: number, end: number) => EffectOrigin;
}

/** A shell runs a file. */
export interface FileStep extends Pick<ScriptStep, "parameters" | "options" | "inline"> {
  readonly kind: "file";
  readonly file: Argument;
  /** The file is run as a program, so its first line says in which language it is. */
  readonly needsShebang?: boolean;
}

/** A task runner runs a script of package.json, a target of a Makefile or a recipe of a justfile. */
export interface TaskStep {
  readonly kind: "task";
  readonly runner: "package" | "make" | "just";
  /** The task's name, with its arguments and variables. */
  readonly words: readonly string[];
  /** The absolute path of a Makefile or a justfile that the command names. */
  readonly file?: string;
  /** Filters that select packages of a workspace. An empty list selects all. */
  readonly workspaces?: readonly string[];
}

/** An interpreter runs inline code, or a file. */
export interface CodeStep {
  readonly kind: "code";
  readonly language: "python" | "javascript" | "perl" | "ruby" | "awk";
  readonly code?: string;
  readonly file?: Argument;
}

/** One thing that a program does. */
export type ProgramStep =
  | CommandStep
  | ScriptStep
  | FileStep
  | TaskStep
  | CodeStep
  | PathEffect
  | CapabilityEffect
  | UnresolvedEffect
  | { readonly kind: "copy"; readonly copy: FileCopy }
  | { readonly kind: "git-selection"; readonly selection: GitSelection }
  | { readonly kind: "message"; readonly message: WrittenMessage }
  | { readonly kind: "output"; readonly output: Argument }
  | { readonly kind: "switch-branch"; readonly branch: string };

export type Behaviour = (call: ProgramCall) => ProgramStep[];

export interface Program {
  /** The program's options and operands, in the notation of `usage.ts`. */
  readonly usage?: string;
  readonly commands?: Table;
  /** The steps that `usage` cannot express. A program's behaviour also runs for each of its subcommands. */
  readonly does?: Behaviour;
  /** The flags that a word implies. The word is an operand, or a flag by its last spelling in `usage`. */
  readonly implies?: (word: string, has: (flag: string) => boolean) => readonly string[];
}

/** Programs or subcommands by name. A key may list several names, as `"install|i"`; a string is a usage. */
export type Table = Readonly<Record<string, Program | string>>;
