// A memo holds work that can be done again. One that is missing, torn or unwritable costs time, and changes no answer.
import fs from "node:fs";
import { writeAtomically } from "../../io/atomic-write.lazy.ts";

export function readMemo<T>(file: string, version: number | string): T | undefined {
  try {
    const stored = JSON.parse(fs.readFileSync(file, "utf8")) as { version: unknown; value: T };
    return stored.version === version ? stored.value : undefined;
  } catch {
    return undefined;
  }
}

export function writeMemo(file: string, version: number | string, value: object): void {
  try {
    writeAtomically(file, JSON.stringify({ version, value }), { fsync: false });
  } catch {
    // The next call does the work again.
  }
}
