// An entry is a line of JSON, a copy of each file that it was made from, and then its content, twice. Comparing the
// copies is quicker than loading a hash function, and cannot be fooled by a time stamp.
import fs from "node:fs";
import path from "node:path";
import { hashOf } from "../base/packed-table.ts";
import { writeAtomically } from "./atomic-write.lazy.ts";
import { agentkitHome } from "./locations.ts";
import { mirrored, verifiedContent } from "./mirrored.ts";

export interface CacheKey {
  /** What the entry is about. It holds one entry at a time. */
  readonly subject: string;
  readonly sources: readonly (Buffer | undefined)[];
}

/** Two subjects that share a file only take turns in it. */
function fileFor(subject: string): string {
  return path.join(agentkitHome(), "cache", `entry-${hashOf(subject).toString(16)}`);
}

function heading({ subject, sources }: CacheKey, contentBytes: number): string {
  return JSON.stringify([BUILD_ID, agentkitHome(), subject, sources.map((source) => source?.length), contentBytes]);
}

/** Undefined where the entry is missing, stale or damaged. */
export function readCache(key: CacheKey): Buffer | undefined {
  let entry: Buffer;
  try {
    entry = fs.readFileSync(fileFor(key.subject));
  } catch {
    return undefined;
  }
  const headingEnd = entry.indexOf("\n");
  let at = headingEnd + 1;
  for (const source of key.sources) {
    if (source && !source.equals(entry.subarray(at, at + source.length))) return undefined;
    at += source?.length ?? 0;
  }
  const content = verifiedContent(entry.subarray(at));
  if (!content) return undefined;
  // A crash can leave a file of the right length with blocks of zeros in it.
  const isWhole = entry.toString("utf8", 0, headingEnd) === heading(key, content.length) && !content.includes(0);
  return isWhole ? content : undefined;
}

export function writeCache(key: CacheKey, content: Buffer): void {
  const sources = key.sources.filter((source) => source !== undefined);
  const entry = Buffer.concat([Buffer.from(`${heading(key, content.length)}\n`), ...sources, mirrored(content)]);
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
