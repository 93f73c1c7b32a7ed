import fs from "node:fs";
import path from "node:path";
import { resolvePath } from "../base/paths.ts";
import { sleep } from "./processes.ts";

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** Returns undefined if the file does not exist, and throws on any other error. */
export function readIfPresent(file: string): Buffer | undefined {
  return fs.existsSync(file) ? fs.readFileSync(file) : undefined;
}

/** Repeats a read or a write on a pipe that another process left in non-blocking mode. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (errorCode(error) !== "EAGAIN") throw error;
      sleep(1);
    }
  }
}

/** All of standard input, or undefined as soon as it passes `mostBytes`. */
export function readStdin(maxBytes: number): Buffer | undefined {
  const chunks: Buffer[] = [];
  for (let total = 0; total <= maxBytes;) {
    const chunk = Buffer.allocUnsafe(64 * 1024);
    const length = whenReady(() => fs.readSync(0, chunk));
    if (length === 0) return chunks.length === 1 ? chunks[0] : Buffer.concat(chunks);
    chunks.push(chunk.subarray(0, length));
    total += length;
  }
  return undefined;
}

export const STDOUT = 1;
export const STDERR = 2;

/** Writes without `process.stdout`, which takes milliseconds to set up. A closed pipe is not an error. */
export function writeTo(descriptor: number, text: string): void {
  const bytes = Buffer.from(text);
  try {
    for (let done = 0; done < bytes.length;) done += whenReady(() => fs.writeSync(descriptor, bytes, done));
  } catch (error) {
    if (errorCode(error) !== "EPIPE") throw error;
  }
}

/** Converts a native absolute path to the form that the engine uses (see base/paths.ts). */
export function portablePath(native: string): string {
  return resolvePath("/", native);
}

/** The path from the native folder `from` to `to`, with `/` for the separator. */
export function relativePath(from: string, to: string): string {
  return path.relative(from, to).replaceAll(path.sep, "/");
}

export function nativePath(portable: string): string {
  return process.platform === "win32" ? portable.replace(/^\/([A-Za-z]:)\/?/, "$1/") : portable;
}

/** Runs `action`, and returns undefined if it throws. Use it only where failure is expected and harmless. */
export function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export function canAccess(file: fs.PathLike, mode: number): boolean {
  return attempt(() => (fs.accessSync(file, mode), true)) ?? false;
}

/** Runs `work` on an open file, and closes the file afterwards. */
export function withOpenFile<T>(descriptor: number, work: (descriptor: number) => T): T {
  try {
    return work(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}
