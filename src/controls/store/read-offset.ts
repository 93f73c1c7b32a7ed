import fs from "node:fs";
import { type ByteRange, NEWLINE, readAt } from "./journal.ts";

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
  const descriptor = fs.openSync(file, "r");
  try {
    const { size } = fs.fstatSync(descriptor);
    const resumed = last !== undefined && last.size <= size && tailBefore(descriptor, last.size) === last.tail;
    if (resumed && last.size === size) return undefined;
    const from = resumed ? startOfLine(descriptor, last.size) : 0;
    return { from, to: size, resumed, offset: { size, tail: tailBefore(descriptor, size) } };
  } finally {
    fs.closeSync(descriptor);
  }
}
