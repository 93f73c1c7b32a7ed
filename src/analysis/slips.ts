import { distance } from "fastest-levenshtein";

function sortedLetters(word: string): string {
  return Array.from(word).toSorted().join("");
}

/**
 * Whether a word is a known one with one slip of the keys, or in another case. It is stricter than a "did you mean",
 * since here an unknown word is no fault in itself: `email.read` is not a slip for `email.send`.
 */
export function isSlipFor(typed: string, known: string): boolean {
  const [a, b] = [typed.toLowerCase(), known.toLowerCase()];
  const gap = distance(a, b);
  return typed !== known && (gap <= 1 || (gap === 2 && sortedLetters(a) === sortedLetters(b)));
}
