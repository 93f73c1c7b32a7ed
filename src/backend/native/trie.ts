/** Items filed under the keys that they start with, such as a pattern's literal words or segments. */
export interface Trie<T> {
  readonly items: T[];
  readonly branches: Map<string, Trie<T>>;
}

export function emptyTrie<T>(): Trie<T> {
  return { items: [], branches: new Map() };
}

export function file<T>(trie: Trie<T>, keys: readonly string[], item: T): void {
  let node = trie;
  for (const key of keys) {
    const next = node.branches.get(key) ?? emptyTrie<T>();
    node.branches.set(key, next);
    node = next;
  }
  node.items.push(item);
}

/** The items whose keys agree with `keys` as far as both go. Each of `keys` is a choice of spellings. */
export function* itemsAlong<T>(trie: Trie<T>, keys: readonly (readonly string[])[]): Generator<T> {
  yield* trie.items;
  const [spellings, ...rest] = keys;
  for (const key of spellings ?? trie.branches.keys()) {
    const branch = trie.branches.get(key);
    if (branch) yield* itemsAlong(branch, rest);
  }
}
