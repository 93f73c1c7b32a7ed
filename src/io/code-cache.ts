// Compiling a bundle takes longer than running it, so V8's compiled code is cached between calls. V8 compiles a
// function only when it is first called, and caching every function would cost more to load than it saves. So the cache
// is saved again whenever a run takes a code path that it does not cover yet.
import fs from "node:fs";
import path from "node:path";
import vm from "node:vm";
import type { ExitCode } from "../base/errors.ts";
import { agentkitHome } from "./locations.ts";
import { readMirrored } from "./mirrored.ts";
import { saveCode } from "./save-code.lazy.ts";

export interface RunResult {
  readonly exit: ExitCode;
  /** Identifies the functions that the run called, roughly. It must have few values, and no line end. */
  readonly codePath: string;
}

export interface CodeCache {
  /** The code paths that `code` covers. */
  readonly codePaths: readonly string[];
  readonly code: Buffer;
}

/** V8 checks only a source's length, and would run another build's code. So the file name includes the build id. */
function cacheFileOf(name: string): string {
  return path.join(agentkitHome(), "cache", "code", `${name}-${BUILD_ID}-${process.version}-${process.arch}`);
}

/** V8 runs cached code without checking it for corruption, so the file is mirrored. */
function readCache(file: string): CodeCache | undefined {
  try {
    const bytes = readMirrored(file);
    if (!bytes) return undefined;
    const start = bytes.indexOf("\n") + 1;
    return { codePaths: JSON.parse(bytes.toString("utf8", 0, start)), code: bytes.subarray(start) };
  } catch {
    return undefined;
  }
}

/** Loads the bundle of `NAME.cached.ts`, calls `run` with its exports, and returns the exit code if there is one. */
export async function runBundle<Exports>(
  name: string,
  run: (exports: Exports) => Promise<RunResult | undefined>,
): Promise<ExitCode | undefined> {
  const filename = path.join(__dirname, `${name}.cached.cjs`);
  // Given an encoding, Node would read the file 8 KB at a time.
  const source = fs.readFileSync(filename).toString();
  const file = cacheFileOf(name);
  const cache = readCache(file);
  const script = new vm.Script(source, { filename, cachedData: cache?.code });
  const module = { exports: {} as Exports };
  script.runInThisContext()(module, require);

  const result = await run(module.exports);
  const codePaths = cache && !script.cachedDataRejected ? cache.codePaths : [];
  if (result && !codePaths.includes(result.codePath)) {
    saveCode(file, { codePaths: [...codePaths, result.codePath], code: script.createCachedData() });
  }
  return result?.exit;
}
