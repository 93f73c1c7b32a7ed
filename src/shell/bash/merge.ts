// Bounds the number of states: they are merged where branches join, and split again for a command that reads a variable
// on which they differ.

import { forEachChild, type SyntaxNode } from "unbash";
import { unique, uniqueBy } from "../../base/collections.ts";
import type { Folder } from "../../programs/program.ts";
import { type EffectCollector, LimitExceeded } from "../effect-collector.ts";
import { UNKNOWN_WORD } from "./frame.ts";
import { type State, STEPS_PER_NAME, type ShellValue, withVariable } from "./state.ts";

/** Up to this many states are kept apart without merging. */
const MAX_STATES = 8;
/** The limit on states that cannot be merged, since they differ in more than their variables. */
const MAX_MERGED_STATES = 64;
const MAX_STATES_IN_FILE = 4;

function isSameFolder(a: Folder | undefined, b: Folder | undefined): boolean {
  return a?.path === b?.path && a?.known === b?.known && a?.partial === b?.partial;
}

function canMerge(a: State, b: State): boolean {
  return (
    isSameFolder(a.cwd, b.cwd) &&
    isSameFolder(a.previous, b.previous) &&
    a.folderStack.length === b.folderStack.length &&
    a.folderStack.every((folder, at) => isSameFolder(folder, b.folderStack[at])) &&
    a.functions === b.functions &&
    a.parameters === b.parameters &&
    a.hasFailed === b.hasFailed
  );
}

function mergedValue(values: readonly (ShellValue | undefined)[]): ShellValue | undefined {
  const keyOf = (value: ShellValue | undefined): unknown =>
    value?.length === 1 && !value[0]?.matches ? value[0]?.text : value;
  if (values.every((value) => value === values[0])) return values[0];
  const alternatives = uniqueBy(
    values.flatMap((value) => value?.alternatives ?? [value]),
    keyOf,
  );
  return alternatives.length === 1 ? alternatives[0] : Object.assign([UNKNOWN_WORD], { alternatives });
}

function merged(a: State, b: State): State {
  const variables = new Map<string, ShellValue>();
  for (const name of new Set([...a.variables.keys(), ...b.variables.keys()])) {
    const value = mergedValue([a.variables.get(name), b.variables.get(name)]);
    if (value) variables.set(name, value);
  }
  return { ...a, variables, isMerged: true, errexit: a.errexit && b.errexit, pipefail: a.pipefail && b.pipefail };
}

function mergeAll(states: readonly State[]): State[] {
  const kept: State[] = [];
  for (const state of states) {
    const at = kept.findIndex((other) => canMerge(other, state));
    const other = kept[at];
    if (other) kept[at] = merged(other, state);
    else if (kept.push(state) > MAX_MERGED_STATES)
      throw new LimitExceeded("the script branches more than can be followed");
  }
  return kept;
}

/** Combines the states of branches that join. */
export function joinStates(states: readonly State[]): readonly State[] {
  if (states.length < 2) return states;
  const living = states.filter(({ ended }) => !ended);
  const distinct = unique(living.length > 0 ? living : states);
  return distinct.length <= MAX_STATES ? distinct : mergeAll(distinct);
}

/** Script files are long and branch often, so only a few of their states are followed from one statement to the next. */
export function statesToFollow(states: readonly State[], collector: EffectCollector): readonly State[] {
  if (!collector.origin || states.length < 2) return states;
  collector.spend(STEPS_PER_NAME * states.length * (states[0]?.variables.size ?? 0));
  return mergeAll(states).slice(0, MAX_STATES_IN_FILE);
}

/** The variables that a command reads. Those in its nested lists are left out, since each list is split by itself. */
function variablesReadBy(node: SyntaxNode): Set<string> {
  const names = new Set(["IFS", "HOME"]);
  const pending = [node];
  for (const next of pending) {
    if (next.type === "SimpleExpansion") names.add(next.text.slice(1));
    if (next.type === "ParameterExpansion") names.add(next.parameter);
    if (next.type === "Assignment" && next.append) names.add(next.name);
    if (next.type !== "CompoundList") forEachChild(next, (child) => pending.push(child));
  }
  return names;
}

/** A state for each combination of the values that the command may find in its variables. */
export function splitFor(node: SyntaxNode, state: State, collector: EffectCollector): readonly State[] {
  if (!state.isMerged) return [state];
  collector.spend(node.end - node.pos);
  let states = [state];
  for (const name of variablesReadBy(node)) {
    const alternatives = state.variables.get(name)?.alternatives;
    if (!alternatives || (collector.origin && states.length * alternatives.length > MAX_STATES_IN_FILE)) continue;
    collector.spend(
      states.length * alternatives.length * (alternatives.length + STEPS_PER_NAME * state.variables.size),
    );
    states = states.flatMap((each) => alternatives.map((value) => withVariable(each, name, value)));
  }
  return states;
}
