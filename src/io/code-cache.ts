// Compiling a bundle takes longer than running it, so V8's compiled code is cached between calls. This file is compiled
// at every start, so it holds only what must run before the cached code. The rest is in cached-run.ts.
import fs from "node:fs";
import path from "node:path";
import vm from "node:vm";
import { withOpenFile } from "./files.ts";
import { agentkitHome } from "./locations.ts";
import { readMirrored } from "./mirrored.ts";

export interface LoadedBundle {
  readonly exports: unknown;
  readonly script: vm.Script;
  /** It holds a line that lists the code paths covered, and then the code. */
  readonly cacheFile: string;
  /** That line, or an empty text if there was no cache. */
  readonly heading: string;
}

/** `require` is slow even for a module that is loaded already. */
const BUILTINS: Readonly<Record<string, unknown>> = { "node:fs": fs, "node:path": path, "node:vm": vm };

/** Runs `NAME.cjs`. Its text, after `wrap`, is a function of `module`, `require`, `exports` and `__dirname`. */
export function loadBundle(name: string, load: (id: string) => unknown, wrap?: (text: string) => string): LoadedBundle {
  const filename = path.join(__dirname, `${name}.cjs`);
  // Touching fresh memory costs more than reading into it, so the source and then the cached code use one buffer.
  const [room, text] = withOpenFile(fs.openSync(filename, "r"), (descriptor) => {
    const buffer = Buffer.allocUnsafe(2 * fs.fstatSync(descriptor).size);
    return [buffer, buffer.toString("latin1", 0, fs.readSync(descriptor, buffer))] as const;
  });
  // V8 checks only a source's length, and would run another build's code. So the file name includes the build id.
  const cacheFile = path.join(agentkitHome(), "cache/code", `${name}-${BUILD_ID}-${process.version}-${process.arch}`);
  // V8 runs cached code without checking it for corruption, so the file is mirrored.
  const cache = readMirrored(cacheFile, [], room);
  const start = (cache?.indexOf("\n") ?? 0) + 1;
  const script = new vm.Script(wrap?.(text) ?? text, { filename, cachedData: cache?.subarray(start) });
  const module = { exports: {} };
  script.runInThisContext()(module, (id: string) => BUILTINS[id] ?? load(id), module.exports, __dirname);
  return { exports: module.exports, script, cacheFile, heading: cache?.toString("latin1", 0, start) ?? "" };
}
