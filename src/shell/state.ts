import type { Function as FunctionNode } from "unbash";
import { groupBy, unique } from "../base/collections.ts";
import type { Argument, Folder, Locate } from "../programs/program.ts";

/** The elements of an array. A plain variable has one. */
export type Value = readonly Argument[];

export interface Definition {
  readonly node: FunctionNode;
  readonly locate: Locate;
}

/** What is known of a shell at one point of a script. A step that changes nothing gives back the same object. */
export interface State {
  readonly cwd: Folder;
  /** Where `cd -` leads. */
  readonly previous: Folder | undefined;
  /** What `pushd` has saved, latest last. */
  readonly saved: readonly Folder[];
  /** One that is not here is unknown, since it may come from the environment. */
  readonly variables: ReadonlyMap<string, Value>;
  /** `$1` and on, if they are known. */
  readonly parameters: Value | undefined;
  readonly functions: ReadonlyMap<string, Definition>;
  readonly errexit: boolean;
  readonly pipefail: boolean;
  /** It has met `exit` or `return`. What follows is judged all the same. */
  readonly ended: boolean;
}

/** How many ways through a script are followed side by side before they are merged. */
const MOST_STATES = 8;
/** How many variables, functions or saved folders are remembered. */
export const MOST_NAMES = 100;

export function newShell(cwd: Folder, variables: State["variables"]): State {
  return {
    cwd,
    previous: undefined,
    saved: [],
    variables,
    parameters: undefined,
    functions: new Map(),
    errexit: false,
    pipefail: false,
    ended: false,
  };
}

/** Past `MOST_NAMES` the name that was set longest ago is forgotten, so that no change costs more than a small copy. */
function withEntry<T>(entries: ReadonlyMap<string, T>, name: string, value: T | undefined): Map<string, T> {
  const changed = new Map(entries);
  changed.delete(name);
  if (value) changed.set(name, value);
  const [oldest = "", next = ""] = changed.keys();
  if (changed.size > MOST_NAMES) changed.delete(oldest === "HOME" ? next : oldest);
  return changed;
}

/** With no value, the variable becomes unknown. */
export function withVariable(state: State, name: string, value?: Value): State {
  return state.variables.get(name) === value ? state : { ...state, variables: withEntry(state.variables, name, value) };
}

export function withFunction(state: State, name: string, definition?: Definition): State {
  if (state.functions.get(name) === definition) return state;
  return { ...state, functions: withEntry(state.functions, name, definition) };
}

/** Gives the variables these names the values that they had in `earlier`. */
export function withVariablesOf(earlier: State, names: readonly string[], state: State): State {
  return names.reduce((next, name) => withVariable(next, name, earlier.variables.get(name)), state);
}

/** Keeps what two states agree on. */
function merged(a: State, b: State): State {
  const agreed = <T>(own: ReadonlyMap<string, T>, other: ReadonlyMap<string, T>): Map<string, T> =>
    new Map([...own].filter(([name, value]) => other.get(name) === value));
  return {
    ...a,
    cwd: { path: a.cwd.path, known: a.cwd.known && b.cwd.known && a.cwd.path === b.cwd.path },
    variables: agreed(a.variables, b.variables),
    functions: agreed(a.functions, b.functions),
    parameters: a.parameters === b.parameters ? a.parameters : undefined,
    errexit: a.errexit && b.errexit,
    pipefail: a.pipefail && b.pipefail,
  };
}

/** The states in which a script may go on, where its ways meet. Variables are given up before folders are. */
export function meet(states: readonly State[]): readonly State[] {
  if (states.length < 2) return states;
  const living = states.filter(({ ended }) => !ended);
  const distinct = unique(living.length > 0 ? living : states);
  if (distinct.length <= MOST_STATES) return distinct;
  const byFolder = [...groupBy(distinct, ({ cwd }) => cwd.known && cwd.path).values()].map((each) =>
    each.reduce(merged),
  );
  return byFolder.length <= MOST_STATES ? byFolder : [byFolder.reduce(merged)];
}
