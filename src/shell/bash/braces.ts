import { LIMITS } from "../../base/limits.ts";
import { once } from "../../base/collections.ts";
import { UNKNOWN } from "../../ir/invocation.ts";
import { braceWords } from "./brace-words.lazy.ts";
import { type EffectCollector, LimitExceeded } from "../effect-collector.ts";
import type { WordPiece } from "../pieces.ts";

/** A piece that braces cannot see into stands in the template as its number, between two of these. */
const MARK = "\uffff";
const NUMBER_RANGE = /\{(-?\d{1,20})\.\.(-?\d{1,20})(?:\.\.-?\d{1,20})?\}/g;
const LONGEST_RANGE = 100;

// The library cuts its answer short at limits of its own, without a word. Within these it never does.
const LONGEST_TEMPLATE = 2000;
const MOST_GROUPS = 32;

const STEPS_PER_NUMBER = 16;

/** Stands for each number of a range. They are listed only if a program takes the word for a path. */
function numbersOf(range: string, count: number, collector: EffectCollector): WordPiece {
  const choices = once(() => {
    collector.spend(count * STEPS_PER_NUMBER);
    return braceWords(range, count);
  });
  return { text: UNKNOWN, isUnquoted: false, choices };
}

/** The words that a word with braces stands for. */
export function expandBraces(given: readonly WordPiece[], collector: EffectCollector): WordPiece[][] {
  const pieces = [...given];
  const isOpen = ({ isUnquoted, source, text }: WordPiece): boolean =>
    isUnquoted && source !== undefined && !text.includes(MARK);
  // A loop over a long range is followed for its two ends, and once for all its numbers together.
  const shortened = (range: string, first: string, last: string): string => {
    const count = Math.abs(Number(last) - Number(first)) + 1;
    if (count <= LONGEST_RANGE) return range;
    return `{${first},${MARK}${pieces.push(numbersOf(range, count, collector)) - 1}${MARK},${last}}`;
  };
  const template = given
    .map((piece, index) => (isOpen(piece) ? piece.text : `${MARK}${index}${MARK}`))
    .join("")
    .replace(NUMBER_RANGE, shortened);
  const isModest = template.length <= LONGEST_TEMPLATE && template.split("{").length <= MOST_GROUPS;
  const words = isModest ? braceWords(template, LIMITS.globAlternatives + 1) : undefined;
  if (!words || words.length > LIMITS.globAlternatives) {
    throw new LimitExceeded("the braces of one word expand to more than can be followed");
  }
  collector.spend(words.length * template.length);
  return words.map((word) =>
    word.split(MARK).flatMap((text, at) => (at % 2 === 0 ? { text, isUnquoted: true } : (pieces[Number(text)] ?? []))),
  );
}
