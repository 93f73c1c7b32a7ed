// Git knows of a file's mode only whether it is executable, so a checkpoint keeps the modes beside its tree.
import type fs from "node:fs";
import { groupBy, maxBy, sortedBy } from "../../base/collections.ts";

/** The modes of a set of names, stored as the most common mode and the exceptions. */
export interface Modes {
  readonly usual: number;
  readonly others: readonly (readonly [string, number])[];
}

export function modeIn({ mode }: fs.Stats): number {
  return mode & 0o7777;
}

/** `usual` defaults to the most common mode. */
export function packModes(modes: ReadonlyMap<string, number>, usual = commonest(modes)): Modes {
  const others = [...modes].filter(([, mode]) => mode !== usual);
  return { usual, others: sortedBy(others, ([name]) => name) };
}

function commonest(modes: ReadonlyMap<string, number>): number {
  const groups = groupBy(modes.values(), (mode) => mode);
  return maxBy([...groups.values()], (group) => group.length)?.[0] ?? 0o644;
}

export function modeLookup({ usual, others }: Modes): (name: string) => number {
  const modes = new Map(others);
  return (name) => modes.get(name) ?? usual;
}

/** A copy of `modes` in which `names` take their modes from `source`. */
export function withModesFrom(modes: Modes, source: Modes, names: Iterable<string>): Modes {
  const modeOf = modeLookup(source);
  const taken = Array.from(names, (name) => [name, modeOf(name)] as const);
  return packModes(new Map([...modes.others, ...taken]), modes.usual);
}
