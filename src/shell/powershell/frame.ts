import type { BlockNode, PowerShellNode } from "../../../grammar/powershell/syntax.ts";
import { LIMITS } from "../../base/limits.ts";
import type { LimitedAccess } from "../../ir/effect.ts";
import type { Invocation } from "../../ir/invocation.ts";
import type { Argument, Behaviour, Folder, ProcessContext, ProgramStep } from "../../programs/program.ts";
import type { CommandContext } from "../command.ts";
import type { ScriptContext } from "../script-context.ts";
import type { Scope } from "./scope.ts";
import type { SourceText, Value } from "./values.ts";

/** What a process starts with. */
export interface LaunchContext extends CommandContext {
  /** The variables that are known, by their names in upper case. */
  readonly environment: ReadonlyMap<string, readonly Argument[]>;
}

/** The program table and the Bash reader. This reader is a bundle of its own, so it is given them and imports neither. */
export interface Launcher extends ScriptContext {
  /** Records a command with all that it starts, and returns its output. `behaviour` replaces that of the table. */
  launch(argv: readonly Argument[], context: LaunchContext, behaviour?: Behaviour): Argument;
  /** What a program would do. Nothing is recorded. */
  stepsOf(argv: readonly Argument[], context: ProcessContext): ProgramStep[];
}

/** An argument before binding: a value, `-name`, or `-name:value`. */
export interface CommandArgument {
  readonly name?: string;
  readonly value?: Value;
  /** Where `-name` is written. */
  readonly span?: Argument["span"];
}

/** What lasts for the whole reading of a script. */
export interface PowerShellInterpreter extends Launcher {
  readonly wrappers: readonly Invocation[];
  /** The folder of the process, which `Set-Location` does not change. */
  readonly start: Folder;
  /** The names of the environment variables that have been given a value. */
  readonly environment: Set<string>;
  /** For each block and function that has not been called, a call with unknown arguments. */
  readonly uncalled: Map<BlockNode, () => void>;
  /** The commands whose exit code the next statement passes on, so that the script fails if they do. */
  readonly guarded: Set<PowerShellNode>;
  /** The script may have ended in success by now, so its success proves nothing of what follows. */
  mayHaveSucceeded: boolean;
  /** Records the effects of a node, and returns its value. */
  readonly evaluate: (node: PowerShellNode, frame: PowerShellFrame) => Value;
  /** The same for a command that the reader makes up, such as the cmdlet that does what a .NET method does. */
  readonly invoke: (name: string, args: readonly CommandArgument[], frame: PowerShellFrame) => Value;
}

/** What a part of a script takes from the parts around it. */
export interface PowerShellFrame {
  readonly interpreter: PowerShellInterpreter;
  readonly source: SourceText;
  readonly scope: Scope;
  /** `$_`. */
  readonly item?: Value;
  /** What is piped to this stage of a pipeline. */
  readonly input?: Value;
  /** The file that this stage's output is redirected to, if that is known. */
  readonly outputFile?: string;
  /** The command that runs and succeeds whenever the script succeeds, if it is this node or ends it. */
  readonly deciding?: PowerShellNode;
  /** It does not run if a `Set-Location` before it has failed. */
  readonly assumesSuccess?: boolean;
  /** It runs only after a test has found that this file, as it is typed, is missing. */
  readonly missingFile?: string;
  /** What the rest of the pipeline shows of the files that this stage reads. */
  readonly shown?: LimitedAccess;
  /** The blocks that are running. */
  readonly calling: readonly BlockNode[];
  readonly depth: number;
}

/** In a script file, gives the effects that `record` finds the lines of `node` for their origin. */
export function withOrigin<T>(
  { start, end }: PowerShellNode,
  { source, interpreter }: PowerShellFrame,
  record: () => T,
): T {
  return source.originAt ? interpreter.collector.withOrigin(source.originAt(start, end), record) : record();
}

/** The frame of a block or a script that another part starts. The reader's caller reports a `RangeError` as too deep. */
export function nestedFrame(frame: PowerShellFrame, changes: Partial<PowerShellFrame>): PowerShellFrame {
  if (frame.depth >= LIMITS.nesting) throw new RangeError();
  return { ...frame, input: undefined, outputFile: undefined, shown: undefined, ...changes, depth: frame.depth + 1 };
}

export function evaluateAll(nodes: readonly PowerShellNode[], frame: PowerShellFrame): Value[] {
  return nodes.map((node) => frame.interpreter.evaluate(node, frame));
}
