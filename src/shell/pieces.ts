// A word on its way through expansion is a row of pieces, each of which remembers where it was source.

import type { Quoting, ScriptSpan } from "../ir/effect.ts";
import type { Argument, Locate } from "../programs/program.ts";

export interface WordPiece {
  readonly text: string;
  /** Nothing quotes it, so wildcards in it count. */
  readonly isUnquoted: boolean;
  /** Absent from what an expansion gave. An escaped character is shorter than its place. */
  readonly source?: { readonly start: number; readonly end: number; readonly quoting: Quoting };
  /** The texts that it may stand for, as a variable does in a loop over files. */
  readonly choices?: () => readonly string[];
}

/** Ends one field of a word, and starts the next. */
export const FIELD_BREAK: WordPiece = { text: "", isUnquoted: true };

const ESCAPES: Partial<Record<Quoting, RegExp>> = {
  bare: /(\\[^])/,
  double: /(\\[$`"\\\n])/,
  "here-document": /(\\[$`\\\n])/,
};

/** Takes the escapes out of text that was written at `start`. */
export function literalPieces(raw: string, start: number, quoting: Quoting): WordPiece[] {
  const escapes = raw.includes("\\") ? ESCAPES[quoting] : undefined;
  const pieces: WordPiece[] = [];
  let end = start;
  for (const [index, chunk] of (escapes ? raw.split(escapes) : [raw]).entries()) {
    const isEscape = index % 2 === 1;
    const source = { start: end, end: (end += chunk.length), quoting };
    if (chunk === "\\\n" && isEscape) continue;
    if (chunk === "" && quoting === "bare") continue;
    pieces.push({ text: isEscape ? chunk.slice(1) : chunk, isUnquoted: quoting === "bare" && !isEscape, source });
  }
  return pieces;
}

export function textOf(pieces: readonly WordPiece[]): string {
  return pieces.map(({ text }) => text).join("");
}

/** The same span, seen from inside one more level of quoting. */
export function underQuoting(quoting: Quoting, span: ScriptSpan | undefined): ScriptSpan | undefined {
  return span && { ...span, quotings: [quoting, ...span.quotings] };
}

/** Finds which of several texts in a row holds an offset, and the offset within it. */
function finder<T extends { readonly text: string }>(
  row: readonly T[],
  gap: number,
): (offset: number) => [T | undefined, number] {
  const starts = [0];
  return (offset) => {
    while (starts.length < row.length)
      starts.push((starts.at(-1) ?? 0) + (row[starts.length - 1]?.text.length ?? 0) + gap);
    let [low, high] = [0, row.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return [row[low], offset - (starts[low] ?? 0)];
  };
}

/** Leads from a stretch of a word's text back to the script. Both its ends have to be under the same quotes. */
export function locatorOfPieces(pieces: readonly WordPiece[], outer: Locate): Locate {
  const find = finder(pieces, 0);
  return (start, end): ScriptSpan | undefined => {
    const [[first, skipped], [last, reached]] = [find(start), find(end - 1)];
    if (!first?.source || !last?.source || first.source.quoting !== last.source.quoting) return undefined;
    const span = outer(first.source.start + skipped, last.source.end - (last.text.length - reached - 1));
    return underQuoting(first.source.quoting, span);
  };
}

/** The same for words that are joined by spaces, as `eval` joins its own. */
export function locatorOfWords(words: readonly Argument[]): Locate {
  const find = finder(words, 1);
  return (start, end) => {
    const [word, from] = find(start);
    const to = from + end - start;
    return word && to <= word.text.length ? word.locate?.(from, to) : undefined;
  };
}

/** The same for a script whose CRLF line ends have been made plain. */
export function locatorOfLines(script: string): Locate {
  const lines = script.split("\r\n").map((text, index) => ({ text, index }));
  const find = finder(lines, 1);
  const original = (offset: number): number => offset + (find(offset)[0]?.index ?? 0);
  return (start, end) => ({ start: original(start), end: original(end), quotings: [] });
}
