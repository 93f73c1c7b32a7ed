import { forEachChild, type SyntaxNode } from "unbash";
import { LIMITS } from "../../base/limits.ts";
import { type Invocation, UNKNOWN } from "../../ir/invocation.ts";
import type { Argument, Locate, ScriptStep } from "../../programs/program.ts";
import { LimitExceeded, TOO_DEEP } from "../effect-collector.ts";
import type { ScriptContext } from "../script-context.ts";
import { underQuoting } from "../pieces.ts";
import { addPart, Stream, type Streams } from "./data-flow.ts";
import type { State } from "./state.ts";

/** The state that lasts while a Bash script is read. */
export interface Interpreter extends ScriptContext {
  /** For each function that has not been called, a call with unknown arguments. */
  readonly uncalled: Map<SyntaxNode, () => void>;
  /** The script may have exited with status 0 by now, so its success says nothing of later commands. */
  mayHaveSucceeded: boolean;
  /** Walks a node, and returns the states in which it may leave the shell. */
  walk(node: SyntaxNode, states: readonly State[], frame: Frame): readonly State[];
}

/** The context that a node inherits from the nodes around it. */
export interface Frame {
  readonly interpreter: Interpreter;
  readonly locate: Locate;
  /** Set in the text of a script file or a task. */
  readonly originAt?: ScriptStep["originAt"];
  readonly input: Argument | undefined;
  /** Collects what each command prints, where a pipe or a substitution will read it. */
  readonly outputs: Argument[] | undefined;
  /** The file that standard output is redirected to, if that is known. */
  readonly outputFile?: string;
  readonly wrappers: readonly Invocation[];
  /** The functions that are running. */
  readonly calling: readonly SyntaxNode[];
  /** Collects the names of the local variables of the innermost function. */
  readonly locals: string[] | undefined;
  readonly decidesExit: boolean;
  /** The command of a pipeline whose status the script exits with, through `PIPESTATUS`. */
  readonly decidingNode?: SyntaxNode;
  /** False on the left of `&&`, where the shell ignores `set -e`. */
  readonly honoursErrexit: boolean;
  /** The node is on the right of `||`. */
  readonly followsFailure: boolean;
  /** The node runs only after a `-d` test has passed, so a `cd` in it is assumed to succeed. */
  readonly followsFolderTest?: boolean;
  /** The node runs only after a test has found that this file is missing. */
  readonly missingFile?: string;
  /** What the node prints becomes the value of a variable, or a setting such as the address of a database. */
  readonly fillsSetting?: boolean;
  /** The next commands of the pipeline, which read what the node prints. */
  readonly readers?: readonly SyntaxNode[];
  /** The node is in a `while` loop. */
  readonly isInLoop?: boolean;
  readonly depth: number;
  /** Present only while a script is outlined for the audit log. */
  readonly streams?: Streams;
}

type Substitution = Extract<SyntaxNode, { script: unknown }>;

export const UNKNOWN_WORD: Argument = { text: UNKNOWN };

/** The frame of a script, a function or a command that another one starts. */
export function nestedFrame(frame: Frame, changes: Partial<Frame>): Frame {
  if (frame.depth >= LIMITS.nesting) throw new LimitExceeded(TOO_DEEP);
  return { ...frame, ...changes, depth: frame.depth + 1 };
}

/** The frame of a node that may fail, or not run at all, while the script succeeds. */
export function nonDeciding(frame: Frame): Frame {
  return frame.decidesExit ? { ...frame, decidesExit: false } : frame;
}

/** Whether a script is `a || b`, of which one command prints what is used: `command -v python3 || command -v python`. */
function isFallbackList(node: SyntaxNode): boolean {
  const [statement, another] = node.type === "Script" ? node.commands : [];
  const list = statement?.command;
  return !another && list?.type === "AndOr" && list.operators.every((operator) => operator === "||");
}

/** Walks a node in a subshell and returns its output, which is known only if one command prints it all. */
export function outputOf(node: SyntaxNode, state: State, frame: Frame): Argument {
  const outputs: Argument[] = [];
  frame.interpreter.walk(node, [state], { ...frame, outputs, outputFile: undefined });
  if (outputs.length === 1 && outputs[0]) return outputs[0];
  const arePaths = isFallbackList(node) && outputs.every(({ text }) => text !== UNKNOWN && /^[^\s*?[]+$/.test(text));
  return arePaths ? { text: UNKNOWN, matches: () => outputs.map(({ text }) => text) } : UNKNOWN_WORD;
}

function locatorIn({ script, text }: Substitution, { locate }: Frame): Locate {
  // Inside backticks with escapes, the parser's offsets refer to an unescaped copy of the text.
  if (script?.source !== undefined) return () => undefined;
  return text.startsWith("`") ? (start, end) => underQuoting("backtick", locate(start, end)) : locate;
}

/** Walks a command or process substitution, and returns its output. */
export function substitute(node: Substitution, state: State, frame: Frame): Argument {
  if (!node.script) throw new LimitExceeded(TOO_DEEP);
  const isWrittenTo = node.text.startsWith(">");
  if (frame.streams) addPart(frame.locate(node.pos, node.end), { kind: "substitution" });
  const inner = nestedFrame(frame, {
    locate: locatorIn(node, frame),
    originAt: node.script.source === undefined ? frame.originAt : undefined,
    input: isWrittenTo ? UNKNOWN_WORD : frame.input,
    streams: frame.streams && !isWrittenTo ? { ...frame.streams, stdout: frame.streams.words } : frame.streams,
    decidesExit: false,
    readers: undefined,
  });
  return outputOf(node.script, state, inner);
}

/** Walks the substitutions below a node whose value is not computed, such as a test or an arithmetic expression. */
export function followSubstitutions(root: SyntaxNode, state: State, frame: Frame): void {
  frame.interpreter.collector.spend(root.end - root.pos);
  const pending = [root];
  for (const node of pending) {
    if ("script" in node) substitute(node, state, frame);
    else forEachChild(node, (child) => pending.push(child));
  }
}

/** Whether a node, or any node below it, passes a test. */
export function someNode(root: SyntaxNode, passes: (node: SyntaxNode) => boolean): boolean {
  const pending = [root];
  for (const node of pending) forEachChild(node, (child) => pending.push(child));
  return pending.some(passes);
}

/** The frame with a new stream in place of one of its own. */
export function withNewStream(frame: Frame, name: keyof Streams): Frame {
  return frame.streams ? { ...frame, streams: { ...frame.streams, [name]: new Stream() } } : frame;
}

/** The frame of a command that reads what the command of `writer` prints. */
export function readingFrom(writer: Frame, frame: Frame): Frame {
  return frame.streams && writer.streams
    ? { ...frame, streams: { ...frame.streams, stdin: writer.streams.stdout } }
    : frame;
}
