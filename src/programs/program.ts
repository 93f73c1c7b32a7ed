import type { CapabilityEffect, FileCopy, PathEffect, ScriptSpan, UnresolvedEffect } from "../ir/effect.ts";
import type { GitSelection, System } from "../ir/system.ts";

/** Leads from a stretch of some text to where it was written, if it was written as such. */
export type Locate = (start: number, end: number) => ScriptSpan | undefined;

/** A word after the shell has expanded it. */
export interface Argument {
  readonly text: string;
  /** The paths that it stands for, if it is a glob or what `find` prints. Asking costs a look at the disk. */
  readonly matches?: () => readonly string[];
  /** What can be read from it, if it is `<(…)`. */
  readonly content?: Argument;
  /** It is the input that `<` takes from a file with a known name. */
  readonly isFile?: boolean;
  /** It is what these files hold, as the input from `<` or `cat` is. */
  readonly files?: () => readonly string[];
  /** Where the whole word was written, with its quotes. */
  readonly span?: () => ScriptSpan | undefined;
  /** In place of `span`, if the word expanded to several arguments. */
  readonly origin?: () => ScriptSpan | undefined;
  readonly locate?: Locate;
}

export interface Folder {
  readonly path: string;
  /** False after a move to an unknown place: `path` is then the last folder that was known. */
  readonly known: boolean;
  /** After such a move, as much of the new path as is known, with `UNKNOWN_PART` for the rest. */
  readonly partial?: string;
}

/** What a command starts with, besides its words. */
export interface ProcessContext {
  readonly system: System;
  readonly cwd: Folder;
  /** Undefined where nothing is piped or redirected into it. */
  readonly input: Argument | undefined;
  /** The file that its output is redirected to, if that is known. */
  readonly outputFile?: string;
  /** If not, the files that it only reads need not be looked for. */
  readonly needsReads: boolean;
  /** The files below a folder that a rule may protect, by their paths from it. */
  readonly protectedFiles: (folder: string) => readonly string[];
  /** Counts work that can outgrow the command's own length, and ends the reading when there is too much. */
  readonly spend: (steps: number) => void;
}

export interface OptionValue {
  /** The name by which it was asked for. */
  readonly name: string;
  readonly value: Argument;
  /** Its place in argv. */
  readonly index: number;
}

/** A command as the program table reads it. */
export interface ProgramCall extends ProcessContext {
  readonly argv: readonly Argument[];
  /** The operands that name the subcommand, each by the first of its names in the table. */
  readonly subcommand: readonly string[];
  /** Those after the subcommand. */
  readonly operands: readonly Argument[];
  has(...flags: readonly string[]): boolean;
  valuesOf(...flags: readonly string[]): Argument[];
  /** The same in the order given, for options that override one another. */
  optionsOf(...flags: readonly string[]): OptionValue[];
}

interface NestedStep {
  /** Where it runs, if not where its wrapper does after any `cd` of its usage. */
  readonly cwd?: Folder;
  /** It gets none of its wrapper's input, and the wrapper may succeed without it. */
  readonly detached?: boolean;
  /** It runs in the calling shell, as with `eval`, and so can change that. */
  readonly inline?: boolean;
}

export interface CommandStep extends NestedStep {
  readonly kind: "command";
  readonly argv: readonly Argument[];
}

export interface ScriptStep extends NestedStep {
  readonly kind: "script";
  /** Joined by spaces. */
  readonly words: readonly Argument[];
  /** `$0`. */
  readonly name?: Argument;
  /** `$1` and on. */
  readonly parameters?: readonly Argument[];
  /** The words that set the new shell's options. */
  readonly options?: readonly Argument[];
  /** The script is the input, so its commands do not get that. */
  readonly consumesInput?: boolean;
}

/** One thing that a program does. */
export type ProgramStep =
  | CommandStep
  | ScriptStep
  | PathEffect
  | CapabilityEffect
  | UnresolvedEffect
  | { readonly kind: "copy"; readonly copy: FileCopy }
  | { readonly kind: "git-selection"; readonly selection: GitSelection }
  | { readonly kind: "output"; readonly output: Argument }
  | { readonly kind: "switch-branch"; readonly branch: string };

export type Behaviour = (call: ProgramCall) => ProgramStep[];

export interface Program {
  /** Its options and operands, in the notation of `usage.ts`. */
  readonly usage?: string;
  readonly commands?: Table;
  /** What it does beyond what its usage says. A program's behaviour also runs for each of its subcommands. */
  readonly does?: Behaviour;
  /** The flags that an operand, or another flag by its last name in the usage, amounts to. */
  readonly implies?: (word: string) => readonly string[];
}

/** Programs or subcommands by name. A key may list several names, as `"install|i"`; a string is a usage. */
export type Table = Readonly<Record<string, Program | string>>;
