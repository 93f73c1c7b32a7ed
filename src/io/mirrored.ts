// A cache file stores its content twice, and is valid only if both copies agree. That is faster than a checksum.
import fs from "node:fs";
import { attempt, withOpenFile } from "./files.ts";

/** The second copy is compared through this buffer, which is cheaper than allocating room for all of it. */
const chunk = Buffer.allocUnsafe(64 * 1024);

export function mirrored(content: Buffer): Buffer {
  return Buffer.concat([content, content]);
}

function holdsAt(descriptor: number, position: number, expected: Buffer): boolean {
  for (let at = 0; at < expected.length; at += chunk.length) {
    const wanted = expected.subarray(at, at + chunk.length);
    const length = fs.readSync(descriptor, chunk, 0, wanted.length, position + at);
    if (!wanted.equals(chunk.subarray(0, length))) return false;
  }
  return true;
}

function contentOf(descriptor: number, prefixes: readonly Buffer[], room: Buffer | undefined): Buffer | undefined {
  let position = 0;
  for (const prefix of prefixes) {
    if (!holdsAt(descriptor, position, prefix)) return undefined;
    position += prefix.length;
  }
  const length = (fs.fstatSync(descriptor).size - position) / 2;
  if (length <= 0 || !Number.isInteger(length)) return undefined;
  const content = room && room.length >= length ? room.subarray(0, length) : Buffer.allocUnsafe(length);
  const isRead = fs.readSync(descriptor, content, 0, length, position) === length;
  return isRead && holdsAt(descriptor, position + length, content) ? content : undefined;
}

/**
 * The content of a file that holds exactly `prefixes` and then `mirrored(content)`. Undefined for any other.
 * It is read into `room` if it fits there.
 */
export function readMirrored(file: string, prefixes: readonly Buffer[] = [], room?: Buffer): Buffer | undefined {
  return attempt(() => withOpenFile(fs.openSync(file, "r"), (descriptor) => contentOf(descriptor, prefixes, room)));
}
