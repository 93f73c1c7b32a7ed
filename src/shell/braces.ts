import { LIMITS } from "../base/limits.ts";
import { braceWords } from "./brace-words.lazy.ts";
import { type Findings, PastLimit } from "./findings.ts";
import type { Piece } from "./pieces.ts";

/** A piece that braces cannot see into stands in the template as its number, between two of these. */
const MARK = "\uffff";
const NUMBER_RANGE = /\{(-?\d{1,20})\.\.(-?\d{1,20})(?:\.\.-?\d{1,20})?\}/g;
const LONGEST_RANGE = 100;

// The library cuts its answer short at limits of its own, without a word. Within these it never does.
const LONGEST_TEMPLATE = 2000;
const MOST_GROUPS = 32;

/** A long range only counts, so its ends stand for it. */
function shortened(range: string, first: string, last: string): string {
  return Math.abs(Number(last) - Number(first)) > LONGEST_RANGE ? `{${first},${last}}` : range;
}

/** The words that a word with braces stands for. */
export function expandBraces(pieces: readonly Piece[], findings: Findings): Piece[][] {
  const isOpen = ({ active, written, text }: Piece): boolean => active && written !== undefined && !text.includes(MARK);
  const template = pieces
    .map((piece, index) => (isOpen(piece) ? piece.text : `${MARK}${index}${MARK}`))
    .join("")
    .replace(NUMBER_RANGE, shortened);
  const isModest = template.length <= LONGEST_TEMPLATE && template.split("{").length <= MOST_GROUPS;
  const words = isModest ? braceWords(template, LIMITS.globAlternatives + 1) : undefined;
  if (!words || words.length > LIMITS.globAlternatives) {
    throw new PastLimit("the braces of one word expand to more than can be followed");
  }
  findings.spend(words.length * template.length);
  return words.map((word) =>
    word.split(MARK).flatMap((text, at) => (at % 2 === 0 ? { text, active: true } : (pieces[Number(text)] ?? []))),
  );
}
