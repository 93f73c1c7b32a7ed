// Compiling a bundle takes longer than running it, so V8's compiled code is kept from one call to the next. V8 compiles
// only the functions that are called, and loading all of them costs more than it saves. So the cache grows, once for
// each sort of call.
import fs from "node:fs";
import path from "node:path";
import vm from "node:vm";
import type { ExitCode } from "../base/errors.ts";
import { agentkitHome } from "./locations.ts";
import { readMirrored } from "./mirrored.ts";
import { saveCode } from "./save-code.lazy.ts";

export interface RunResult {
  readonly exit: ExitCode;
  /** The same for calls that run much the same functions. There are few sorts, and none holds a line end. */
  readonly codePath: string;
}

export interface Cache {
  /** Those whose functions `code` holds. */
  readonly codePaths: readonly string[];
  readonly code: Buffer;
}

/** V8 tells sources apart by length alone, and would run an older build's code. So the name says whose it is. */
function cacheFileOf(name: string): string {
  return path.join(agentkitHome(), "cache", "code", `${name}-${BUILD_ID}-${process.version}-${process.arch}`);
}

/** V8 does not look for damage, and would run whatever the file holds. */
function readCache(file: string): Cache | undefined {
  try {
    const bytes = readMirrored(file);
    if (!bytes) return undefined;
    const start = bytes.indexOf("\n") + 1;
    return { codePaths: JSON.parse(bytes.toString("utf8", 0, start)), code: bytes.subarray(start) };
  } catch {
    return undefined;
  }
}

/** Loads the bundle of an `x.cached.ts`, and gives the exit code of what `run` does with it, if anything. */
export async function runBundle<Exports>(
  name: string,
  run: (exports: Exports) => Promise<RunResult | undefined>,
): Promise<ExitCode | undefined> {
  const filename = path.join(__dirname, `${name}.cached.cjs`);
  const source = fs.readFileSync(filename, "utf8");
  const file = cacheFileOf(name);
  const cache = readCache(file);
  const script = new vm.Script(source, { filename, cachedData: cache?.code });
  const module = { exports: {} as Exports };
  script.runInThisContext()(module, require);

  const ending = await run(module.exports);
  const codePaths = cache && !script.cachedDataRejected ? cache.codePaths : [];
  if (ending && !codePaths.includes(ending.codePath)) {
    saveCode(file, { codePaths: [...codePaths, ending.codePath], code: script.createCachedData() });
  }
  return ending?.exit;
}
