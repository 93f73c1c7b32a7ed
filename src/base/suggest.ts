import { distance } from "fastest-levenshtein";
import { maxBy } from "./collections.ts";

/** The known word that `typed` is most likely a slip for, if any is close. */
export function nearest(typed: string, known: readonly string[]): string | undefined {
  const gap = (word: string): number => distance(typed.toLowerCase(), word.toLowerCase());
  const best = maxBy(known, (word) => -gap(word));
  return best !== undefined && gap(best) <= Math.max(2, typed.length / 3) ? best : undefined;
}

function sortedLetters(word: string): string {
  return Array.from(word).toSorted().join("");
}

/**
 * Whether a word is a known one with one slip of the keys, or in another case. It is stricter than a "did you mean",
 * since here an unknown word is no fault in itself: `email.read` is not a slip for `email.send`.
 */
export function isTypoOf(typed: string, known: string): boolean {
  const [a, b] = [typed.toLowerCase(), known.toLowerCase()];
  const gap = distance(a, b);
  return typed !== known && (gap <= 1 || (gap === 2 && sortedLetters(a) === sortedLetters(b)));
}
