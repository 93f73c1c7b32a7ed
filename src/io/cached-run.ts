// Keeps the code cache up to date from inside a cached bundle. V8 compiles a function only when it is first called, and
// caching every function would cost more to load than it saves. So the cache is saved again whenever a run takes a code
// path that it does not cover yet.
import type { ExitCode } from "../base/errors.ts";
import { loadBundle, type LoadedBundle } from "./code-cache.ts";
import { attempt } from "./files.ts";
import { saveCode } from "./save-code.lazy.ts";

export interface RunResult {
  readonly exit: ExitCode;
  /** Identifies the functions that the run called, roughly. It must have few values. */
  readonly codePath: string;
}

/** What an `x.cached.ts` exports. */
export interface CachedEntry {
  /** Returns undefined, with nothing done, where the arguments are commander's to read. */
  start(self: LoadedBundle, args: readonly string[]): Promise<ExitCode | undefined>;
}

/** The large lazy bundles that may be loaded on every call or prompt. Their code is cached too. */
const CACHED_LAZY_BUNDLE = /^\.\/((?:powershell|code|content|patterns|checkpoints)\.[\w-]+)\.cjs$/;

const lazyBundles = new Map<string, LoadedBundle>();

function asFunction(text: string): string {
  return `(function (module, require, exports) {${text}\n})`;
}

/** The build makes a cached bundle load its `x.lazy.ts` modules through this, in place of `require`. */
export function requireBundle(id: string): unknown {
  const name = CACHED_LAZY_BUNDLE.exec(id)?.[1];
  if (name === undefined) return require(id);
  const bundle = lazyBundles.get(id) ?? loadBundle(name, requireBundle, asFunction);
  lazyBundles.set(id, bundle);
  return bundle.exports;
}

/** Saves the compiled code of each bundle whose cache does not cover the run, and returns the run's exit code. */
export function finishRun(self: LoadedBundle, { exit, codePath }: RunResult): ExitCode {
  for (const { script, cacheFile, heading } of [self, ...lazyBundles.values()]) {
    const covered = (!script.cachedDataRejected && attempt((): string[] => JSON.parse(heading))) || [];
    if (!covered.includes(codePath)) saveCode(cacheFile, [...covered, codePath], script.createCachedData());
  }
  return exit;
}
