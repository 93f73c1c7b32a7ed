import type { Argument, Folder, ProcessContext, ProgramStep } from "../../../programs/program.ts";
import { applyBlock } from "../blocks.ts";
import type { PowerShellFrame } from "../frame.ts";
import { literalPaths, withMatches } from "../paths.ts";
import { mapLeaves, textsIn, type Value } from "../values.ts";

/** A cmdlet with its arguments bound, in one of the folders that the script may be in. */
export class CmdletCall {
  constructor(
    private readonly values: ReadonlyMap<string, Value>,
    readonly cwd: Folder,
    readonly frame: PowerShellFrame,
  ) {}

  has(...names: readonly string[]): boolean {
    return names.some((name) => this.values.has(name));
  }

  get(name: string): Value | undefined {
    return this.values.get(name);
  }

  /** As `get`, but a block is run on the input for the value, as in `Rename-Item -NewName { … }`. */
  computed(name: string): Value | undefined {
    const { frame } = this;
    const value = this.get(name);
    return value && mapLeaves(value, (leaf) => (leaf.kind === "block" ? applyBlock(leaf, frame.input, frame) : leaf));
  }

  texts(name: string): string[] {
    return textsIn(this.get(name));
  }

  /** The files that a parameter names, with no wildcards expanded. */
  files(name: string): Argument[] {
    return literalPaths(this.computed(name), this.frame);
  }

  /** The files of `-Path` and `-LiteralPath`. */
  namedPaths(): Argument[] {
    return [...this.files("Path").map((word) => withMatches(word, this.cwd, this.frame)), ...this.files("LiteralPath")];
  }

  /** The same, or without either parameter, the files that are piped in. */
  paths(): Argument[] {
    return this.has("Path", "LiteralPath") ? this.namedPaths() : literalPaths(this.frame.input, this.frame);
  }

  /** What a program with these words would do. The program does not count as a command. */
  stepsOf(process: ProcessContext, ...words: readonly (string | readonly Argument[])[]): ProgramStep[] {
    return this.frame.interpreter.stepsOf(argvOf(...words), process);
  }
}

export function argvOf(...words: readonly (string | readonly Argument[])[]): Argument[] {
  return words.flatMap((word) => (typeof word === "string" ? { text: word } : word));
}

export interface Cmdlet {
  /** Its parameters, in the notation of `parametersOf`. Where a prefix is ambiguous, the first of them is taken. */
  readonly usage: string;
  /** What it does to files, the network and processes. `-WhatIf` turns this off. */
  readonly steps?: (call: CmdletCall, process: ProcessContext) => ProgramStep[];
  /** Makes its changes to the script's own state, and gives its output. Without this function it has none. */
  readonly output?: (call: CmdletCall) => Value;
}

export interface NamedCmdlet extends Cmdlet {
  readonly name: string;
}

/** Cmdlets by name. A key lists the aliases after the name: `"Get-Content|gc|cat"`. */
export type CmdletTable = Readonly<Record<string, Cmdlet>>;

export const PATH_PARAMETERS = "LiteralPath|PSPath|LP= Force Filter= Include= Exclude= Credential=";
