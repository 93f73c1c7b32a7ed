import fs from "node:fs";
import path from "node:path";
import v8 from "node:v8";
import vm from "node:vm";
import { writeAtomically } from "./atomic-write.lazy.ts";

const KEPT_FOR_MS = 30 * 24 * 60 * 60_000;

/** V8 compiles a function when it is first called, so otherwise the cache would serve only calls like the first. */
function compileWhole(source: string, filename: string): Buffer {
  v8.setFlagsFromString("--no-lazy");
  // Under its own name the source would be found among what V8 has compiled already.
  const script = new vm.Script(source, { filename: `${filename} ` });
  v8.setFlagsFromString("--lazy");
  return script.createCachedData();
}

function removeOld(folder: string): void {
  for (const file of fs.readdirSync(folder).map((name) => path.join(folder, name))) {
    if (fs.statSync(file).mtimeMs + KEPT_FOR_MS < Date.now()) fs.rmSync(file);
  }
}

export function saveCode(file: string, source: string, filename: string): void {
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    const code = compileWhole(source, filename);
    writeAtomically(file, Buffer.concat([code, code]), { mode: 0o600, fsync: false });
    removeOld(path.dirname(file));
  } catch {
    // A cache that cannot be written costs time, and nothing else.
  }
}
