import fs from "node:fs";
import path from "node:path";
import { writeAtomically } from "./atomic-write.lazy.ts";

/** Other builds and versions of Node may be in use in other projects, so their code is left for a while. */
const KEPT_FOR_MS = 30 * 24 * 60 * 60_000;

function removeOld(folder: string): void {
  for (const file of fs.readdirSync(folder).map((name) => path.join(folder, name))) {
    if (fs.statSync(file).mtimeMs + KEPT_FOR_MS < Date.now()) fs.rmSync(file);
  }
}

export function saveCode(file: string, sorts: readonly string[], code: Buffer): void {
  const heading = JSON.stringify(sorts);
  // V8 would copy code that does not start at a multiple of eight bytes.
  const half = [Buffer.from(`${heading.padEnd(heading.length | 7)}\n`), code];
  try {
    writeAtomically(file, Buffer.concat([...half, ...half]), { mode: 0o600, fsync: false });
    removeOld(path.dirname(file));
  } catch {
    // A cache that cannot be written costs time, and nothing else.
  }
}
