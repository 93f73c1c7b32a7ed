// Compiling a bundle takes longer than running it, so V8's compiled code is cached between calls. V8 compiles a
// function only when it is first called, and caching every function would cost more to load than it saves. So the cache
// is saved again whenever a run takes a code path that it does not cover yet.
import fs from "node:fs";
import path from "node:path";
import vm from "node:vm";
import type { ExitCode } from "../base/errors.ts";
import { attempt, withOpenFile } from "./files.ts";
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
function readCache(file: string, room: Buffer): CodeCache | undefined {
  const bytes = readMirrored(file, [], room);
  if (!bytes) return undefined;
  const start = bytes.indexOf("\n") + 1;
  return attempt(() => ({ codePaths: JSON.parse(bytes.toString("utf8", 0, start)), code: bytes.subarray(start) }));
}

interface CachedBundle {
  readonly exports: unknown;
  /** Saves the compiled code, unless the cache covers this code path already. */
  save(codePath: string): void;
}

/** `wrap` makes the file's text one function of `module`, `require` and `exports`. */
function loadBundle(
  name: string,
  filename: string,
  load: (id: string) => unknown,
  wrap = (text: string) => text,
): CachedBundle {
  // Touching fresh memory costs more than reading into it, so the source and then the cached code use one buffer.
  const [room, source] = withOpenFile(fs.openSync(filename, "r"), (descriptor) => {
    const buffer = Buffer.allocUnsafe(2 * fs.fstatSync(descriptor).size);
    return [buffer, wrap(buffer.toString("utf8", 0, fs.readSync(descriptor, buffer)))] as const;
  });
  const file = cacheFileOf(name);
  const cache = readCache(file, room);
  const script = new vm.Script(source, { filename, cachedData: cache?.code });
  const module = { exports: {} };
  script.runInThisContext()(module, load, module.exports);
  const codePaths = cache && !script.cachedDataRejected ? cache.codePaths : [];
  return {
    exports: module.exports,
    save(codePath) {
      if (codePaths.includes(codePath)) return;
      saveCode(file, { codePaths: [...codePaths, codePath], code: script.createCachedData() });
    },
  };
}

/** The lazy bundles that hold a parser. One of them may be loaded on every call, so their code is cached too. */
const CACHED_LAZY_BUNDLE = /^\.\/((?:powershell|code|content|patterns)\.[\w-]+)\.cjs$/;

/** Loads the bundle of `NAME.cached.ts`, calls `run` with its exports, and returns the exit code if there is one. */
export async function runBundle<Exports>(
  name: string,
  run: (exports: Exports) => Promise<RunResult | undefined>,
): Promise<ExitCode | undefined> {
  const lazyBundles = new Map<string, CachedBundle>();
  // `require` is slow even for a module that is loaded already.
  const load = (id: string): unknown => {
    if (id === "node:fs") return fs;
    if (id === "node:path") return path;
    const lazyName = id.startsWith("./") ? CACHED_LAZY_BUNDLE.exec(id)?.[1] : undefined;
    if (lazyName === undefined) return require(id);
    const wrap = (text: string): string => `(function (module, require, exports) {${text}\n})`;
    const bundle = lazyBundles.get(id) ?? loadBundle(lazyName, path.join(__dirname, id), load, wrap);
    lazyBundles.set(id, bundle);
    return bundle.exports;
  };
  const filename = path.join(__dirname, `${name}.cached.cjs`);
  const main = loadBundle(name, filename, load);

  const result = await run(main.exports as Exports);
  if (result) for (const bundle of [main, ...lazyBundles.values()]) bundle.save(result.codePath);
  return result?.exit;
}
