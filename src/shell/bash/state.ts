import type { Function as FunctionNode } from "unbash";
import type { Argument, Folder, Locate } from "../../programs/program.ts";

/** The elements of an array. A plain variable has one. */
export type ShellValue = readonly Argument[] & {
  /** What a variable holds in each of the states that were merged. It is unknown until they are split again. */
  readonly alternatives?: readonly (ShellValue | undefined)[];
};

export interface FunctionDefinition {
  readonly node: FunctionNode;
  readonly locate: Locate;
}

/** What is known of a shell at one point of a script. A step that changes nothing gives back the same object. */
export interface State {
  readonly cwd: Folder;
  /** Where `cd -` leads. */
  readonly previous: Folder | undefined;
  /** What `pushd` has folderStack, latest last. */
  readonly folderStack: readonly Folder[];
  /** One that is not here is unknown, since it may come from the environment. */
  readonly variables: ReadonlyMap<string, ShellValue>;
  /** `$1` and on, if they are known. */
  readonly parameters: ShellValue | undefined;
  readonly functions: ReadonlyMap<string, FunctionDefinition>;
  readonly errexit: boolean;
  readonly pipefail: boolean;
  /** It has met `exit` or `return`. What follows is judged all the same. */
  readonly ended: boolean;
  /** Its last command was a `cd` that failed. */
  readonly hasFailed?: boolean;
  /** A variable may have `alternatives`. */
  readonly isMerged?: boolean;
}

/** Each change copies the variables or the functions, which costs this much for each of them. */
export const STEPS_PER_NAME = 6;

export function newShell(cwd: Folder, variables: State["variables"]): State {
  return {
    cwd,
    previous: undefined,
    folderStack: [],
    variables,
    parameters: undefined,
    functions: new Map(),
    errexit: false,
    pipefail: false,
    ended: false,
  };
}

function withEntry<T>(entries: ReadonlyMap<string, T>, name: string, value: T | undefined): Map<string, T> {
  const changed = new Map(entries);
  if (value) changed.set(name, value);
  else changed.delete(name);
  return changed;
}

/** With no value, the variable becomes unknown. */
export function withVariable(state: State, name: string, value?: ShellValue): State {
  return state.variables.get(name) === value ? state : { ...state, variables: withEntry(state.variables, name, value) };
}

export function withFunction(state: State, name: string, definition?: FunctionDefinition): State {
  if (state.functions.get(name) === definition) return state;
  return { ...state, functions: withEntry(state.functions, name, definition) };
}

/** Gives the variables these names the values that they had in `earlier`. */
export function withVariablesOf(earlier: State, names: readonly string[], state: State): State {
  return names.reduce((next, name) => withVariable(next, name, earlier.variables.get(name)), state);
}
