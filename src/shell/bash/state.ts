import type { Function as FunctionNode } from "unbash";
import { UNKNOWN } from "../../ir/invocation.ts";
import type { Argument, Folder, Locate, ScriptStep } from "../../programs/program.ts";

/** The elements of an array. A plain variable has one. */
export type ShellValue = readonly Argument[] & {
  /** The variable's value in each of the merged states. The variable is unknown until they are split again. */
  readonly alternatives?: readonly (ShellValue | undefined)[];
};

export interface FunctionDefinition {
  readonly node: FunctionNode;
  readonly locate: Locate;
  readonly originAt: ScriptStep["originAt"];
}

/** What is known of a shell at one point of a script. An operation that changes nothing returns the same object. */
export interface State {
  readonly cwd: Folder;
  /** Where `cd -` leads. */
  readonly previous: Folder | undefined;
  /** The folders that `pushd` has saved, latest last. */
  readonly folderStack: readonly Folder[];
  /** A variable that is absent is unknown, since it may come from the environment. */
  readonly variables: ReadonlyMap<string, ShellValue>;
  /** `$1` and on, if they are known. */
  readonly parameters: ShellValue | undefined;
  readonly functions: ReadonlyMap<string, FunctionDefinition>;
  readonly errexit: boolean;
  readonly pipefail: boolean;
  /** The shell has run `exit` or `return`. The commands after that are still walked. */
  readonly ended: boolean;
  /** The last command was a `cd` that failed. */
  readonly hasFailed?: boolean;
  /** A variable may have `alternatives`. */
  readonly isMerged?: boolean;
}

/** The steps charged for each variable or function when the map of them is copied. */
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

/** Restores the named variables to their values in `earlier`. */
export function withVariablesOf(earlier: State, names: readonly string[], state: State): State {
  return names.reduce((next, name) => withVariable(next, name, earlier.variables.get(name)), state);
}

/** The value of a variable that the script has set to something unknown. */
export const UNKNOWN_VALUE: ShellValue = [{ text: UNKNOWN }];
/** The value of a variable that the script has unset. It expands to something unknown, as an inherited one does. */
export const UNSET_VALUE: ShellValue = [{ text: UNKNOWN }];

/** What the script has assigned to a variable, or undefined if the variable is as it was inherited. */
export function assignedText({ variables }: State, name: string): string | undefined {
  const value = variables.get(name);
  return value === UNSET_VALUE ? "" : value && (value[0]?.text ?? "");
}
