// A cache entry is a JSON header line, a copy of each source file, and the content twice (see mirrored.ts). Comparing
// the sources byte for byte is faster than loading a hash function, and does not depend on time stamps.
import fs from "node:fs";
import path from "node:path";
import { hashOf } from "../base/packed-table.ts";
import { writeAtomically } from "./atomic-write.lazy.ts";
import { attempt } from "./files.ts";
import { agentkitHome } from "./locations.ts";
import { mirrored, readMirrored } from "./mirrored.ts";

export interface CacheKey {
  /** Names the entry. Each subject has one entry at a time. */
  readonly subject: string;
  readonly sources: readonly (Buffer | undefined)[];
}

/** Subjects whose hashes collide evict each other. The header names the subject, so they are never confused. */
function fileFor(subject: string): string {
  return path.join(agentkitHome(), "cache", `entry-${hashOf(subject).toString(16)}`);
}

/** The header and the source copies, with which a valid entry starts. */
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
  // A failed write only means a miss next time.
  attempt(() => writeAtomically(fileFor(key.subject), entry, { mode: 0o600, fsync: false }));
}

export function cached(key: CacheKey, make: () => Buffer): Buffer {
  const found = readCache(key);
  if (found) return found;
  const made = make();
  writeCache(key, made);
  return made;
}

// Small versioned JSON caches. A missing, damaged or unwritable one is treated as a miss.

export function readJsonCache<T>(file: string, version: number | string): T | undefined {
  const stored = attempt(() => JSON.parse(fs.readFileSync(file, "utf8")) as { version: unknown; value: T } | null);
  return stored?.version === version ? stored.value : undefined;
}

export function writeJsonCache(file: string, version: number | string, value: object): void {
  attempt(() => writeAtomically(file, JSON.stringify({ version, value }), { fsync: false }));
}
