// A journal is a file of JSON lines that only grows. Writers need no lock, and a kill can cost only the line being written.
import fs from "node:fs";
import { isRecord } from "../../base/collections.ts";
import { attempt, writeTo } from "../../io/files.ts";

export const NEWLINE = 0x0a;
const OWNER_ONLY = 0o600;
const BLOCK_BYTES = 64 * 1024;

/** Up to `length` bytes: fewer where the file ends first. */
export function readAt(descriptor: number, position: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.subarray(0, fs.readSync(descriptor, bytes, 0, length, position));
}

/** Appends records in one write, which append mode makes atomic. Only the file's owner can read it. */
export function appendRecords(file: string, records: readonly object[]): void {
  const { O_APPEND, O_CREAT, O_NOFOLLOW, O_RDWR } = fs.constants;
  // O_NOFOLLOW: a link committed under this name could redirect the write to any of the user's files.
  const descriptor = fs.openSync(file, O_RDWR | O_APPEND | O_CREAT | O_NOFOLLOW, OWNER_ONLY);
  try {
    const { size, mode } = fs.fstatSync(descriptor);
    // Some file systems have no modes.
    if ((mode & 0o077) !== 0) attempt(() => fs.fchmodSync(descriptor, OWNER_ONLY));
    const endsMidLine = size > 0 && readAt(descriptor, size - 1, 1)[0] !== NEWLINE;
    const lines = records.map((record) => `${JSON.stringify(record)}\n`).join("");
    writeTo(descriptor, endsMidLine ? `\n${lines}` : lines);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Offsets in bytes. `from` is the start of a line. */
export interface ByteRange {
  readonly from: number;
  readonly to: number;
}

const WHOLE_FILE: ByteRange = { from: 0, to: Infinity };

/** Reads a range in blocks, each of which ends at a line end or at the end of the range. */
function* blocksOf(file: string, { from, to }: ByteRange): Generator<Buffer> {
  const descriptor = fs.openSync(file, "r");
  try {
    for (let position = from, length = BLOCK_BYTES; position < to;) {
      const bytes = readAt(descriptor, position, Math.min(length, to - position));
      if (bytes.length < length) return yield bytes;
      const whole = bytes.lastIndexOf(NEWLINE) + 1;
      if (whole > 0) yield bytes.subarray(0, whole);
      position += whole;
      length = whole > 0 ? BLOCK_BYTES : length * 2;
    }
  } finally {
    fs.closeSync(descriptor);
  }
}

/**
 * Streams the lines of a file, which may be absent. With `containing`, it yields only the lines that hold one of those
 * strings, and skips other blocks without decoding them.
 */
export function* linesOf(file: string, range = WHOLE_FILE, containing?: readonly string[]): Generator<string> {
  if (!fs.statSync(file, { throwIfNoEntry: false })) return;
  const wanted = (text: Buffer | string): boolean => containing?.some((each) => text.includes(each)) ?? true;
  for (const block of blocksOf(file, range)) {
    if (!wanted(block)) continue;
    for (const line of block.toString().split("\n")) {
      if (wanted(line) && line.trim() !== "") yield line.trim();
    }
  }
}

/** Returns undefined for anything but a JSON object, such as a truncated line. */
export function parseRecord(line: string): Record<string, unknown> | undefined {
  const value = attempt((): unknown => JSON.parse(line));
  return isRecord(value) ? value : undefined;
}
