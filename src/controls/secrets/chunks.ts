// Splits a file into overlapping chunks of text that are small enough to scan.

export interface Chunk {
  readonly text: string;
  /** The number of lines before the chunk. */
  readonly linesBefore: number;
}

const CHUNK_BYTES = 4 * 2 ** 20;
/** Longer than any secret, so that each secret lies whole in some chunk. */
const OVERLAP_BYTES = 32 * 2 ** 10;
/** No secret is this short, and in a binary file few longer runs of printable bytes occur by chance. */
const SHORTEST_RUN = 16;
const [NEWLINE, SPACE, TILDE] = [0x0a, 0x20, 0x7e];

function countLines(bytes: Buffer): number {
  let count = 0;
  for (let at = bytes.indexOf(NEWLINE); at >= 0; at = bytes.indexOf(NEWLINE, at + 1)) count += 1;
  return count;
}

/**
 * Keeps the line ends and the long runs of printable bytes, as `strings` does. Keys are ASCII, so with the zero bytes
 * gone they read the same in UTF-16.
 */
function printablePart(bytes: Buffer): Buffer {
  const kept = Buffer.allocUnsafe(bytes.length);
  let [length, runStart] = [0, 0];
  for (let at = 0; at < bytes.length; at += 1) {
    const byte = bytes[at] ?? 0;
    if (byte >= SPACE && byte <= TILDE) kept[length++] = byte;
    else if (byte !== 0) {
      const isLong = length - runStart >= SHORTEST_RUN;
      if (!isLong) length = runStart;
      if (isLong || byte === NEWLINE) kept[length++] = byte === NEWLINE ? NEWLINE : SPACE;
      runStart = length;
    }
  }
  return kept.subarray(0, length);
}

/** Moves `offset` to just after a nearby line end, if there is one, so that a chunk does not cut a secret short. */
function boundaryNear(bytes: Buffer, offset: number): number {
  const newline = bytes.subarray(offset, offset + OVERLAP_BYTES / 2).indexOf(NEWLINE);
  return offset + newline + 1;
}

export function* chunksOf(file: Buffer): Generator<Chunk> {
  const bytes = file.length > CHUNK_BYTES && file.includes(0) ? printablePart(file) : file;
  for (let [start, linesBefore] = [0, 0]; start < bytes.length;) {
    const next = boundaryNear(bytes, start + CHUNK_BYTES);
    const chunk = bytes.subarray(start, boundaryNear(bytes, next + OVERLAP_BYTES));
    yield { text: chunk.toString().replaceAll("\0", ""), linesBefore };
    if (next < bytes.length) linesBefore += countLines(bytes.subarray(start, next));
    start = next;
  }
}
