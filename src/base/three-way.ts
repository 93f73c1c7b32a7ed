import { unique } from "./collections.ts";

export interface Sides<T> {
  readonly base: T;
  readonly ours: T;
  readonly theirs: T;
}

export function mapSides<T, U>({ base, ours, theirs }: Sides<T>, map: (side: T) => U): Sides<U> {
  return { base: map(base), ours: map(ours), theirs: map(theirs) };
}

/**
 * Merges lists item by item: the side that added, changed or removed an item wins. Undefined if both sides changed one
 * item in different ways. Two items are the same if their `meaningOf` is.
 */
export function mergeByKey<T>(
  lists: Sides<readonly T[]>,
  keyOf: (item: T) => string,
  meaningOf: (item: T) => unknown = (item) => item,
): T[] | undefined {
  const byKey = mapSides(lists, (items) => new Map(items.map((item) => [keyOf(item), item])));
  const merged: T[] = [];
  for (const key of unique([...byKey.ours.keys(), ...byKey.theirs.keys()])) {
    const items = mapSides(byKey, (side) => side.get(key));
    const { base, ours, theirs } = mapSides(items, (item) => item && JSON.stringify(meaningOf(item)));
    if (ours !== base && theirs !== base && ours !== theirs) return undefined;
    const winner = ours === base && theirs !== base ? items.theirs : items.ours;
    if (winner) merged.push(winner);
  }
  return merged;
}
