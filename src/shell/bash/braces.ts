import { LIMITS } from "../../base/limits.ts";
import { once } from "../../base/collections.ts";
import { UNKNOWN } from "../../ir/invocation.ts";
import { braceWords } from "./brace-words.lazy.ts";
import { type EffectCollector, LimitExceeded } from "../effect-collector.ts";
import type { WordPiece } from "../pieces.ts";

/** A quoted or expanded piece appears in the template as its index, between two of these marks. */
const MARK = "\uffff";
const NUMBER_RANGE = /\{(-?\d{1,20})\.\.(-?\d{1,20})(?:\.\.-?\d{1,20})?\}/g;
const MAX_RANGE_LENGTH = 100;

// `brace-expansion` silently truncates its result at limits of its own. A template within these never reaches them.
const MAX_TEMPLATE_LENGTH = 2000;
const MAX_GROUPS = 32;

const STEPS_PER_NUMBER = 16;

/**
 * A piece that stands for every number of a range. The numbers are listed only if a program uses the word as a path.
 */
function numbersOf(range: string, count: number, collector: EffectCollector): WordPiece {
  const choices = once(() => {
    collector.spend(count * STEPS_PER_NUMBER);
    return braceWords(range, count);
  });
  return { text: UNKNOWN, isUnquoted: false, choices };
}

/** Performs brace expansion. */
export function expandBraces(given: readonly WordPiece[], collector: EffectCollector): WordPiece[][] {
  const pieces = [...given];
  const isOpen = ({ isUnquoted, source, text }: WordPiece): boolean =>
    isUnquoted && source !== undefined && !text.includes(MARK);
  // A long range becomes three words: its two ends, and one that stands for all its numbers.
  const shortened = (range: string, first: string, last: string): string => {
    const count = Math.abs(Number(last) - Number(first)) + 1;
    if (count <= MAX_RANGE_LENGTH) return range;
    return `{${first},${MARK}${pieces.push(numbersOf(range, count, collector)) - 1}${MARK},${last}}`;
  };
  const template = given
    .map((piece, index) => (isOpen(piece) ? piece.text : `${MARK}${index}${MARK}`))
    .join("")
    .replace(NUMBER_RANGE, shortened);
  const isModest = template.length <= MAX_TEMPLATE_LENGTH && template.split("{").length <= MAX_GROUPS;
  const words = isModest ? braceWords(template, LIMITS.globAlternatives + 1) : undefined;
  if (!words || words.length > LIMITS.globAlternatives) {
    throw new LimitExceeded("the braces of one word expand to more than can be followed");
  }
  collector.spend(words.length * template.length);
  return words.map((word) =>
    word.split(MARK).flatMap((text, at) => (at % 2 === 0 ? { text, isUnquoted: true } : (pieces[Number(text)] ?? []))),
  );
}
