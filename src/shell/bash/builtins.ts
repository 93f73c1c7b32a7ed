// The commands that change the shell itself.

import { once } from "../../base/collections.ts";
import { UNKNOWN } from "../../ir/invocation.ts";
import { isKnown, changeFolder } from "../../programs/path-effects.ts";
import type { Argument, ProgramCall, Folder } from "../../programs/program.ts";
import { type Frame, UNKNOWN_WORD } from "./frame.ts";
import { canCount, valueOf } from "./word-parts.ts";
import { UNKNOWN_VALUE, UNSET_VALUE, type State, type ShellValue, withFunction, withVariable } from "./state.ts";

/** Returns the shell's next states, or undefined if the call runs as an ordinary command. */
type Builtin = (call: ProgramCall, state: State, frame: Frame) => State | readonly State[] | undefined;

function moveTo(folder: Folder | undefined, state: State): State {
  return { ...state, cwd: folder ?? changeFolder(state.cwd, UNKNOWN_WORD), previous: state.cwd };
}

/** Adds the state in which `cd` has failed, if the folder is not on the disk and the script has not made it. */
function withFailedMove(moved: State, state: State, { interpreter, followsFolderTest }: Frame): readonly State[] {
  if (followsFolderTest) return [moved];
  const mayFail = moved.cwd.known && state.cwd.known && interpreter.metered.lacksFolder(moved.cwd.path, state.cwd.path);
  return mayFail ? [moved, { ...state, hasFailed: true }] : [moved];
}

function movedBy({ operands: [target] }: ProgramCall, state: State): State {
  if (target?.text === "-") return moveTo(state.previous, state);
  return moveTo(changeFolder(state.cwd, target ?? valueOf("HOME", state)[0] ?? UNKNOWN_WORD), state);
}

function cd(call: ProgramCall, state: State, frame: Frame): readonly State[] {
  return withFailedMove(movedBy(call, state), state, frame);
}

function pushd(call: ProgramCall, state: State, frame: Frame): State | readonly State[] {
  const [target] = call.operands;
  frame.interpreter.collector.spend(state.folderStack.length);
  if (!target)
    return { ...moveTo(state.folderStack.at(-1), state), folderStack: [...state.folderStack.slice(0, -1), state.cwd] };
  if (/^\+\d/.test(target.text)) return { ...moveTo(undefined, state), folderStack: [] };
  return withFailedMove({ ...movedBy(call, state), folderStack: [...state.folderStack, state.cwd] }, state, frame);
}

function popd(_call: ProgramCall, state: State): State {
  return { ...moveTo(state.folderStack.at(-1), state), folderStack: state.folderStack.slice(0, -1) };
}

function forgetVariables(names: readonly Argument[], state: State): State {
  return names.reduce((next, { text }) => withVariable(next, text, UNKNOWN_VALUE), state);
}

/** With one variable and a known input, the variable stands for each line. Otherwise the variables become unknown. */
function read(call: ProgramCall, state: State): State {
  const { operands, input } = call;
  const [name, another] = operands;
  const lines = input && isKnown(input.text) ? once(() => input.text.split("\n")) : input?.matches;
  if (!name || another || !lines || call.has("-u"))
    return forgetVariables([...operands, ...call.valuesOf("-a")], state);
  return withVariable(state, name.text, [{ text: UNKNOWN, matches: lines }]);
}

function mapfile({ operands: [name], input }: ProgramCall, state: State): State {
  const lines: ShellValue | undefined = input?.matches && [input];
  return withVariable(state, name?.text ?? "MAPFILE", lines);
}

function unset({ operands }: ProgramCall, state: State): State {
  return operands.reduce((next, { text }) => withFunction(withVariable(next, text, UNSET_VALUE), text), state);
}

/** The shell's options after `set` or `bash` was given these words. */
export function withOptions(words: readonly Argument[], state: State): State {
  let { errexit, pipefail } = state;
  for (const [at, { text }] of words.entries()) {
    if (text === "--") break;
    if (!/^[-+][A-Za-z]+$/.test(text)) continue;
    const named = text.endsWith("o") ? words[at + 1]?.text : undefined;
    if (text.includes("e") || named === "errexit") errexit = text.startsWith("-");
    if (named === "pipefail") pipefail = text.startsWith("-");
  }
  return errexit === state.errexit && pipefail === state.pipefail ? state : { ...state, errexit, pipefail };
}

function set({ argv, operands }: ProgramCall, state: State): State {
  const setsParameters = operands.length > 0 || argv.some(({ text }) => text === "--");
  return withOptions(argv, setsParameters ? { ...state, parameters: operands } : state);
}

function shift({ operands: [count] }: ProgramCall, state: State, { interpreter }: Frame): State {
  if (!state.parameters) return state;
  interpreter.collector.spend(state.parameters.length);
  const spans = Number(count?.text ?? 1);
  return { ...state, parameters: canCount(state.parameters, spans) ? state.parameters.slice(spans) : undefined };
}

/** `exit` with no status repeats that of the previous command, which in `a || exit` is a failure. */
function exit({ operands: [status] }: ProgramCall, state: State, { interpreter, followsFailure }: Frame): State {
  const maySucceed = status ? !/^[1-9]\d?$/.test(status.text) : !followsFailure;
  if (maySucceed && !interpreter.collector.origin) interpreter.mayHaveSucceeded = true;
  return { ...state, ended: true };
}

export const BUILTINS: ReadonlyMap<string, Builtin> = new Map<string, Builtin>([
  ["cd", cd],
  ["pushd", pushd],
  ["popd", popd],
  ["read", read],
  ["mapfile", mapfile],
  ["readarray", mapfile],
  ["getopts", ({ operands }, state) => forgetVariables(operands.slice(1, 2), state)],
  ["printf", (call, state) => (call.has("-v") ? forgetVariables(call.valuesOf("-v"), state) : undefined)],
  ["unset", unset],
  ["set", set],
  ["shift", shift],
  ["exit", exit],
  ["return", exit],
]);
