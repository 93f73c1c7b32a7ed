// An entry is a line of JSON, a copy of each file that it was made from, and then its content, twice. Comparing the
// copies is quicker than loading a hash function, and cannot be fooled by a time stamp.
import path from "node:path";
import { hashOf } from "../base/packed-table.ts";
import { writeAtomically } from "./atomic-write.lazy.ts";
import { agentkitHome } from "./locations.ts";
import { mirrored, readMirrored } from "./mirrored.ts";

export interface CacheKey {
  /** What the entry is about. It holds one entry at a time. */
  readonly subject: string;
  readonly sources: readonly (Buffer | undefined)[];
}

/** Two subjects that share a file only take turns in it. */
function fileFor(subject: string): string {
  return path.join(agentkitHome(), "cache", `entry-${hashOf(subject).toString(16)}`);
}

/** What an entry starts with. */
function prefixesOf({ subject, sources }: CacheKey): Buffer[] {
  const heading = JSON.stringify([BUILD_ID, agentkitHome(), subject, sources.map((source) => source?.length)]);
  return [Buffer.from(`${heading}\n`), ...sources.filter((source) => source !== undefined)];
}

/** Undefined where the entry is missing, stale or damaged. */
export function readCache(key: CacheKey): Buffer | undefined {
  const content = readMirrored(fileFor(key.subject), prefixesOf(key));
  // A crash can leave a file of the right length with zeros in both copies.
  return content?.includes(0) ? undefined : content;
}

export function writeCache(key: CacheKey, content: Buffer): void {
  const entry = Buffer.concat([...prefixesOf(key), mirrored(content)]);
  try {
    writeAtomically(fileFor(key.subject), entry, { mode: 0o600, fsync: false });
  } catch {
    // A cache that cannot be written costs time, and nothing else.
  }
}

export function cached(key: CacheKey, make: () => Buffer): Buffer {
  const found = readCache(key);
  if (found) return found;
  const made = make();
  writeCache(key, made);
  return made;
}
