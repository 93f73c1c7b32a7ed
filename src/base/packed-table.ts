// A map from text to JSON values, kept as one line of text. A look-up parses only the bucket that holds its key.
import { memoised } from "./collections.ts";

const KEYS_IN_A_BUCKET = 24;
/** A table of up to this many keys is one bucket, since parsing it whole costs less than hashing each key looked up. */
const SMALL_TABLE = 400;
/** JSON never holds a bare tab. */
const SEPARATOR = "\t";

/** The FNV-1a hash: fast, and not cryptographic. */
export function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at += 1) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}

export function packTable(entries: readonly (readonly [string, unknown])[]): string {
  if (entries.length <= SMALL_TABLE) return JSON.stringify(entries);
  const buckets = Array.from({ length: Math.ceil(entries.length / KEYS_IN_A_BUCKET) }, (): unknown[] => []);
  for (const entry of entries) buckets[hashOf(entry[0]) % buckets.length]?.push(entry);
  return buckets.map((bucket) => JSON.stringify(bucket)).join(SEPARATOR);
}

export function unpackTable<T>(packed: string): (key: string) => T | undefined {
  const buckets = packed.split(SEPARATOR);
  const bucketAt = memoised((index: number) => new Map<string, T>(JSON.parse(buckets[index] ?? "[]")));
  if (buckets.length === 1) {
    const table = bucketAt(0);
    return (key) => table.get(key);
  }
  return (key) => {
    const index = hashOf(key) % buckets.length;
    return buckets[index]?.includes(JSON.stringify(key)) ? bucketAt(index).get(key) : undefined;
  };
}
