// A map from text to JSON values, kept as one line of text. A look-up parses only the bucket that holds its key.
import { memoised } from "./collections.ts";

const KEYS_IN_A_BUCKET = 24;
/** JSON never holds a bare tab. */
const SEPARATOR = "\t";

/** The FNV-1a hash: fast, and not cryptographic. */
export function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at += 1) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}

export function packTable(entries: readonly (readonly [string, unknown])[]): string {
  const buckets = Array.from({ length: Math.floor(entries.length / KEYS_IN_A_BUCKET) + 1 }, (): unknown[] => []);
  for (const entry of entries) buckets[hashOf(entry[0]) % buckets.length]?.push(entry);
  return buckets.map((bucket) => JSON.stringify(bucket)).join(SEPARATOR);
}

export function unpackTable<T>(packed: string): (key: string) => T | undefined {
  const buckets = packed.split(SEPARATOR);
  const bucketAt = memoised((index: number) => new Map<string, T>(JSON.parse(buckets[index] ?? "[]")));
  return (key) => {
    const index = hashOf(key) % buckets.length;
    return buckets[index]?.includes(JSON.stringify(key)) ? bucketAt(index).get(key) : undefined;
  };
}
