// A file as text for the scan, in pieces that are small enough to search.

export interface Piece {
  readonly text: string;
  /** How many lines of the file end before it. */
  readonly linesBefore: number;
}

const PIECE_BYTES = 4 * 2 ** 20;
/** More than any secret is long, so that each lies whole in some piece. */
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

/** Where a piece that would end at `offset` does end: after a line if one ends soon, so that no secret is cut short. */
function boundaryNear(bytes: Buffer, offset: number): number {
  const newline = bytes.subarray(offset, offset + OVERLAP_BYTES / 2).indexOf(NEWLINE);
  return offset + newline + 1;
}

export function* piecesOf(file: Buffer): Generator<Piece> {
  const bytes = file.length > PIECE_BYTES && file.includes(0) ? printablePart(file) : file;
  for (let [start, linesBefore] = [0, 0]; start < bytes.length;) {
    const next = boundaryNear(bytes, start + PIECE_BYTES);
    const piece = bytes.subarray(start, boundaryNear(bytes, next + OVERLAP_BYTES));
    yield { text: piece.toString().replaceAll("\0", ""), linesBefore };
    if (next < bytes.length) linesBefore += countLines(bytes.subarray(start, next));
    start = next;
  }
}
