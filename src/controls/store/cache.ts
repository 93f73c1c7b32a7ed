// Small versioned JSON caches. A missing, damaged or unwritable one is treated as a miss.
import fs from "node:fs";
import { writeAtomically } from "../../io/atomic-write.lazy.ts";
import { attempt } from "../../io/files.ts";

export function readJsonCache<T>(file: string, version: number | string): T | undefined {
  const stored = attempt(() => JSON.parse(fs.readFileSync(file, "utf8")) as { version: unknown; value: T } | null);
  return stored?.version === version ? stored.value : undefined;
}

export function writeJsonCache(file: string, version: number | string, value: object): void {
  attempt(() => writeAtomically(file, JSON.stringify({ version, value }), { fsync: false }));
}
