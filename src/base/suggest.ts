import { distance } from "fastest-levenshtein";
import { maxBy } from "./collections.ts";

/** The known word that `typed` is most likely a typo of, if any is close. */
export function nearest(typed: string, known: readonly string[]): string | undefined {
  const gap = (word: string): number => distance(typed.toLowerCase(), word.toLowerCase());
  const best = maxBy(known, (word) => -gap(word));
  return best !== undefined && gap(best) <= Math.max(2, typed.length / 3) ? best : undefined;
}

function sortedLetters(word: string): string {
  return Array.from(word).toSorted().join("");
}

/**
 * Whether `typed` is `known` with one typo, or in another case. This is stricter than `nearest`, because it is used
 * where an unknown word is valid: `email.read` is not a typo of `email.send`.
 */
export function isTypoOf(typed: string, known: string): boolean {
  const [a, b] = [typed.toLowerCase(), known.toLowerCase()];
  const gap = distance(a, b);
  return typed !== known && (gap <= 1 || (gap === 2 && sortedLetters(a) === sortedLetters(b)));
}
