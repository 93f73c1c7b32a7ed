/** Orders by code unit, so that output is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

export function sortedBy<T>(items: readonly T[], key: (item: T) => string): T[] {
  return items.toSorted((a, b) => compareText(key(a), key(b)));
}

export function unique<T>(items: Iterable<T>): T[] {
  return [...new Set(items)];
}

/** Keeps the first item of each key. */
export function uniqueBy<T>(items: Iterable<T>, key: (item: T) => unknown): T[] {
  const seen = new Set<unknown>();
  return [...items].filter((item) => seen.size < seen.add(key(item)).size);
}

export function append<K, T>(groups: Map<K, T[]>, key: K, item: T): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

export function groupBy<K, T>(items: Iterable<T>, key: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) append(groups, key(item), item);
  return groups;
}

/** The first item of the highest rank. */
export function maxBy<T>(items: readonly T[], rank: (item: T) => number): T | undefined {
  let best: T | undefined;
  let highest = -Infinity;
  for (const item of items) {
    const own = rank(item);
    if (best !== undefined && own <= highest) continue;
    best = item;
    highest = own;
  }
  return best;
}

/** A binary search: how many items at the start of `items` pass `isBefore`. No item after those may pass it. */
export function partitionPoint<T>(items: readonly T[], isBefore: (item: T) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isBefore(items[middle] as T)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Reads "one value or a list" as a list. */
export function listOf<T>(value: T | readonly T[] | undefined): readonly T[] {
  if (value === undefined) return [];
  return Array.isArray(value) ? value : [value as T];
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The value that `keys` lead to in parsed data, or undefined. An inherited property does not count. */
export function valueAt(root: unknown, keys: readonly string[]): unknown {
  const isObject = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;
  return keys.reduce((value, key) => (isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined), root);
}

/** Returns a function that calls `create` on its first use, and returns the same value from then on. */
export function once<T>(create: () => T): () => T {
  let made: { readonly value: T } | undefined;
  return () => (made ??= { value: create() }).value;
}

/** Computes the value for each key once. A function that outlives one job needs a `limit`, at which it forgets all. */
export function memoised<K, T>(compute: (key: K) => T, limit = Infinity): (key: K) => T {
  const known = new Map<K, T>();
  return (key) => {
    let value = known.get(key);
    if (value !== undefined || known.has(key)) return value as T;
    if (known.size >= limit) known.clear();
    known.set(key, (value = compute(key)));
    return value;
  };
}

/** Like `memoised`, but keeps a value only for as long as its key is in use. */
export function weaklyMemoised<K extends object, T>(compute: (key: K) => T): (key: K) => T {
  const known = new WeakMap<K, T>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined && !known.has(key)) known.set(key, (value = compute(key)));
    return value as T;
  };
}
