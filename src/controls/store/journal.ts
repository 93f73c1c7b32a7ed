// A journal is a file of JSON lines that only grows. Writers need no lock, and a kill can cost only the line being written.
import fs from "node:fs";
import { isRecord } from "../../base/collections.ts";
import { parseJson } from "../../base/text.ts";
import { attempt, withOpenFile, writeTo } from "../../io/files.ts";

const NEWLINE = 0x0a;
const OWNER_ONLY = 0o600;
const BLOCK_BYTES = 64 * 1024;

/** Up to `length` bytes: fewer where the file ends first. */
function readAt(descriptor: number, position: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.subarray(0, fs.readSync(descriptor, bytes, 0, length, position));
}

/** Appends records in one write, which append mode makes atomic. Only the file's owner can read it. */
export function appendRecords(file: string, records: readonly object[]): void {
  const { O_APPEND, O_CREAT, O_NOFOLLOW, O_RDWR } = fs.constants;
  // O_NOFOLLOW: a link committed under this name could redirect the write to any of the user's files.
  withOpenFile(fs.openSync(file, O_RDWR | O_APPEND | O_CREAT | O_NOFOLLOW, OWNER_ONLY), (descriptor) => {
    const { size, mode } = fs.fstatSync(descriptor);
    // Some file systems have no modes.
    if ((mode & 0o077) !== 0) attempt(() => fs.fchmodSync(descriptor, OWNER_ONLY));
    const endsMidLine = size > 0 && readAt(descriptor, size - 1, 1)[0] !== NEWLINE;
    const lines = records.map((record) => `${JSON.stringify(record)}\n`).join("");
    writeTo(descriptor, endsMidLine ? `\n${lines}` : lines);
  });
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
  const value = parseJson(line);
  return isRecord(value) ? value : undefined;
}

/** How far a growing file has been read. */
export interface ReadOffset {
  readonly size: number;
  /** The last bytes that were read. If others are there now, the file was replaced. */
  readonly tail: string;
}

export interface UnreadRange extends ByteRange {
  /** False if the last offset does not fit the file. The range then starts at the beginning. */
  readonly resumed: boolean;
  /** The offset to store once the range has been read. */
  readonly offset: ReadOffset;
}

const TAIL_BYTES = 96;
const STEP_BYTES = 4096;

function tailBefore(descriptor: number, end: number): string {
  const length = Math.min(end, TAIL_BYTES);
  return readAt(descriptor, end - length, length).toString("latin1");
}

function startOfLine(descriptor: number, offset: number): number {
  for (let end = offset; end > 0; end -= STEP_BYTES) {
    const start = Math.max(0, end - STEP_BYTES);
    const newline = readAt(descriptor, start, end - start).lastIndexOf(NEWLINE);
    if (newline >= 0) return start + newline + 1;
  }
  return 0;
}

/** The part of a file after `last`, if there is any. A line that was incomplete at `last` is included whole. */
export function unreadPart(file: string, last: ReadOffset | undefined): UnreadRange | undefined {
  return withOpenFile(fs.openSync(file, "r"), (descriptor) => {
    const { size } = fs.fstatSync(descriptor);
    const resumed = last !== undefined && last.size <= size && tailBefore(descriptor, last.size) === last.tail;
    if (resumed && last.size === size) return undefined;
    const from = resumed ? startOfLine(descriptor, last.size) : 0;
    return { from, to: size, resumed, offset: { size, tail: tailBefore(descriptor, size) } };
  });
}
