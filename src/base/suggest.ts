import { distance } from "fastest-levenshtein";
import { maxBy } from "./collections.ts";

/** The known word that `typed` is most likely a slip for, if any is close. */
export function nearest(typed: string, known: readonly string[]): string | undefined {
  const gap = (word: string): number => distance(typed.toLowerCase(), word.toLowerCase());
  const best = maxBy(known, (word) => -gap(word));
  return best !== undefined && gap(best) <= Math.max(2, typed.length / 3) ? best : undefined;
}
