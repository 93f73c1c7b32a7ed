import type { Assignment, Command, Function as FunctionNode, Word } from "unbash";
import { quoted } from "../../base/text.ts";
import { UNKNOWN } from "../../ir/invocation.ts";
import type { Argument } from "../../programs/program.ts";
import { addPart } from "./data-flow.ts";
import { expandWhole, expandWord } from "./expand.ts";
import { nestedFrame, type Frame, nonDeciding, UNKNOWN_WORD } from "./frame.ts";
import { launch } from "./launch.ts";
import { listsAssignments, takesSetting } from "./limited-access.ts";
import { redirected } from "./redirects.ts";
import {
  UNKNOWN_VALUE,
  type FunctionDefinition,
  type State,
  STEPS_PER_NAME,
  type ShellValue,
  withFunction,
  withVariable,
  withVariablesOf,
} from "./state.ts";

const STEPS_PER_ASSIGNMENT = 48;

function assignedValue({ name, value, append, index }: Assignment, state: State, frame: Frame): ShellValue | undefined {
  const earlier = state.variables.get(name) ?? [UNKNOWN_WORD];
  if (index) expandWhole(index, state, frame);
  if (value.type === "ArrayValue") {
    const elements = value.elements.flatMap((word) => expandWord(word, state, frame));
    return append ? [...earlier, ...elements] : elements;
  }
  const word = expandWhole(value, state, frame);
  if (index) return undefined;
  if (word.text === UNKNOWN && !word.matches) return UNKNOWN_VALUE;
  // In a script file, `DIR=""` is a placeholder that the script fills or tests, so `rm -r "$DIR"/*` is not `rm -r /*`.
  if (word.text === "" && frame.originAt) return UNKNOWN_VALUE;
  return [append ? { text: (earlier[0]?.text ?? "") + word.text } : word];
}

function assign(state: State, assignment: Assignment, frame: Frame): State {
  const value = assignedValue(assignment, state, { ...frame, fillsSetting: true });
  if (frame.streams) {
    const text = value?.map((word) => word.text).join(" ") ?? assignment.text;
    addPart(frame.locate(assignment.value.pos, assignment.value.end), { kind: "value", value: text, shown: "…" });
  }
  frame.interpreter.collector.spend(
    STEPS_PER_ASSIGNMENT + STEPS_PER_NAME * state.variables.size + (value?.length ?? 0),
  );
  return withVariable(state, assignment.name, value);
}

function callFunction(
  { node, locate, originAt }: FunctionDefinition,
  parameters: ShellValue | undefined,
  state: State,
  frame: Frame,
): State[] {
  const { interpreter, calling } = frame;
  if (calling.includes(node)) {
    interpreter.collector.add({ kind: "unresolved", cause: `the function ${quoted(node.name.value)} calls itself` });
    return [state];
  }
  interpreter.uncalled.delete(node);
  const locals: string[] = [];
  const inner = nestedFrame(frame, { locate, originAt, locals, calling: [...calling, node] });
  const states = interpreter.walk(node.body, [{ ...state, parameters }], inner);
  interpreter.collector.spend(
    states.length * locals.length * (STEPS_PER_ASSIGNMENT + STEPS_PER_NAME * state.variables.size),
  );
  return states.map((left) => ({
    ...withVariablesOf(state, locals, left),
    parameters: state.parameters,
    ended: state.ended,
  }));
}

/** A typed function that is never called is walked too, since the shell may outlive the script. */
export function defineFunction(node: FunctionNode, state: State, frame: Frame): State {
  const definition = { node, locate: frame.locate, originAt: frame.originAt };
  frame.interpreter.collector.spend(STEPS_PER_ASSIGNMENT + STEPS_PER_NAME * state.functions.size);
  const defined = withFunction(state, node.name.value, definition);
  if (frame.interpreter.collector.origin) return defined;
  const idle = { ...frame, input: undefined, outputs: undefined, decidesExit: false, calling: [] };
  frame.interpreter.uncalled.set(node, () => callFunction(definition, undefined, defined, idle));
  return defined;
}

/** The fields of the word that follows `argv`. The entries that `env $(cat .env)` sets are unknown, and are left out. */
function expandArgument(word: Word, argv: readonly Argument[], state: State, frame: Frame): Argument[] {
  if (!word.text.includes("$(") && !word.text.includes("`")) return expandWord(word, state, frame);
  const isAssignments = listsAssignments(argv, word.text);
  const fields = expandWord(
    word,
    state,
    isAssignments || takesSetting(argv) ? { ...frame, fillsSetting: true } : frame,
  );
  return isAssignments && fields.every(({ text }) => text === UNKNOWN) ? [] : fields;
}

/** Expands the words of a command, and performs the assignments of `export`, `local` and `declare`. */
function expandArguments({ name, args }: Command, before: State, frame: Frame): [Argument[], State] {
  const argv = name ? expandWord(name, before, frame) : [];
  const isLocal = ["local", "declare", "typeset"].includes(argv[0]?.text ?? "");
  let state = before;
  for (const word of args) {
    if (isLocal) frame.locals?.push(word.type === "Word" ? word.text : word.name);
    if (word.type === "Word") {
      for (const field of expandArgument(word, argv, before, frame)) argv.push(field);
    } else {
      state = assign(state, word, frame);
      argv.push({ text: `${word.name}=${state.variables.get(word.name)?.[0]?.text ?? UNKNOWN}` });
    }
  }
  return [argv, state];
}

export function runSimpleCommand(command: Command, before: State, outer: Frame): readonly State[] {
  const [argv, declared] = expandArguments(command, before, outer);
  const frame = redirected(command.redirects, before, outer);
  const assignments = command.prefix.filter((node) => node.type === "Assignment");
  const state = assignments.reduce((next, assignment) => assign(next, assignment, outer), declared);
  const [program] = argv;
  if (!program) {
    // `$(< FILE)` is `$(cat FILE)`.
    if (frame.input?.isFile && frame.input !== outer.input) frame.outputs?.push(frame.input);
    return [state];
  }

  const definition = state.functions.get(program.text);
  const { collector } = frame.interpreter;
  // A function from a sourced file is read as part of that file, and the typed command still counts under its own name.
  const origin = collector.origin ? undefined : definition?.originAt?.(definition.node.pos, definition.node.pos + 1);
  if (definition && origin)
    collector.inScript(origin, () => callFunction(definition, argv.slice(1), state, nonDeciding(frame)));
  const states =
    definition && !origin ? callFunction(definition, argv.slice(1), state, frame) : launch(argv, state, frame);
  // Assignments before a command hold for that command alone.
  const names = assignments.map(({ name }) => name);
  return states.map((left) => (left === state ? declared : withVariablesOf(declared, names, left)));
}
