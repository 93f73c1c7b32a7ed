import type { Wildcard, WordPattern } from "../ir/patterns.ts";

/** Matches each literal piece at its first occurrence, which needs no backtracking. */
export function matchesWildcard(pieces: Wildcard, text: string): boolean {
  const [first = "", last = ""] = [pieces[0], pieces.at(-1)];
  if (pieces.length === 1) return text === first;
  if (!text.startsWith(first) || !text.endsWith(last)) return false;
  let from = first.length;
  for (const piece of pieces.slice(1, -1)) {
    const found = text.indexOf(piece, from);
    if (found < 0) return false;
    from = found + piece.length;
  }
  return from <= text.length - last.length;
}

export function matchesWord(word: WordPattern, text: string): boolean {
  return word.some((alternative) => matchesWildcard(alternative, text));
}

/** The texts that a word stands for, unless it has a wildcard. */
export function literalsOf(word: WordPattern): string[] | undefined {
  return word.every((alternative) => alternative.length === 1) ? word.flat() : undefined;
}

/** A text that the wildcard matches. */
export function exampleOf(pieces: Wildcard = []): string {
  return pieces.join("x");
}
