import fs from "node:fs";
import path from "node:path";
import { writeAtomically } from "./atomic-write.lazy.ts";
import { mirrored } from "./mirrored.ts";

/** Other projects may use other builds or versions of Node, so their code caches are kept this long. */
const KEPT_FOR_MS = 30 * 24 * 60 * 60_000;

function removeOld(folder: string): void {
  for (const file of fs.readdirSync(folder).map((name) => path.join(folder, name))) {
    if (fs.statSync(file).ctimeMs + KEPT_FOR_MS < Date.now()) fs.rmSync(file);
  }
}

export function saveCode(file: string, codePaths: readonly string[], code: Buffer): void {
  const heading = JSON.stringify(codePaths);
  // V8 would copy code that does not start at a multiple of eight bytes.
  const bytes = Buffer.concat([Buffer.from(`${heading.padEnd(heading.length | 7)}\n`), code]);
  try {
    writeAtomically(file, mirrored(bytes), { mode: 0o600 });
    removeOld(path.dirname(file));
  } catch {
    // A cache that cannot be written costs time, and nothing else.
  }
}
