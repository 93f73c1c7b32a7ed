// During expansion a word is a list of pieces, each with its source range. Locators map offsets back to the script.

import { partitionPoint } from "../base/collections.ts";
import type { Quoting, ScriptSpan } from "../ir/effect.ts";
import type { Argument, Locate } from "../programs/program.ts";

export interface WordPiece {
  readonly text: string;
  /** Wildcards are special only in an unquoted piece. */
  readonly isUnquoted: boolean;
  /** The piece's range in the script; absent for the result of an expansion. It includes an escaping backslash. */
  readonly source?: { readonly start: number; readonly end: number; readonly quoting: Quoting };
  /** The piece's possible values, as for a variable in a loop over files. */
  readonly choices?: () => readonly string[];
  /** For `$(cat FILE)`: the files whose content the piece is. */
  readonly files?: () => readonly string[];
}

/** Ends one field of a word, and starts the next. */
export const FIELD_BREAK: WordPiece = { text: "", isUnquoted: true };

const ESCAPES: Partial<Record<Quoting, RegExp>> = {
  bare: /(\\[^])/,
  double: /(\\[$`"\\\n])/,
  "here-document": /(\\[$`\\\n])/,
};

/** Splits literal text at offset `start` into pieces, and removes its escapes. */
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

/** The span with one more enclosing level of quoting. */
export function underQuoting(quoting: Quoting, span: ScriptSpan | undefined): ScriptSpan | undefined {
  return span && { ...span, quotings: [quoting, ...span.quotings] };
}

/** Returns a search for the item that holds an offset, with `gap` characters between the items. */
export function finder<T extends { readonly text: string }>(
  row: readonly T[],
  gap: number,
): (offset: number) => [T | undefined, number] {
  const starts = [0];
  return (offset) => {
    while (starts.length < row.length)
      starts.push((starts.at(-1) ?? 0) + (row[starts.length - 1]?.text.length ?? 0) + gap);
    const index = Math.max(0, partitionPoint(starts, (start) => start <= offset) - 1);
    return [row[index], offset - (starts[index] ?? 0)];
  };
}

/** Maps a range of a word's text to the script. Both ends must have the same quoting. */
export function locatorOfPieces(pieces: readonly WordPiece[], outer: Locate): Locate {
  const find = finder(pieces, 0);
  return (start, end): ScriptSpan | undefined => {
    const [[first, skipped], [last, reached]] = [find(start), find(end - 1)];
    if (!first?.source || !last?.source || first.source.quoting !== last.source.quoting) return undefined;
    const span = outer(first.source.start + skipped, last.source.end - (last.text.length - reached - 1));
    return underQuoting(first.source.quoting, span);
  };
}

/** Maps a range of words joined by spaces, as `eval` joins them, to the script. */
export function locatorOfWords(words: readonly Argument[]): Locate {
  const find = finder(words, 1);
  return (start, end) => {
    const [word, from] = find(start);
    const to = from + end - start;
    return word && to <= word.text.length ? word.locate?.(from, to) : undefined;
  };
}

/** Maps a range of a script whose CRLF line ends were replaced by LF to the original. */
export function locatorOfLines(script: string): Locate {
  const lines = script.split("\r\n").map((text, index) => ({ text, index }));
  const find = finder(lines, 1);
  const original = (offset: number): number => offset + (find(offset)[0]?.index ?? 0);
  return (start, end) => ({ start: original(start), end: original(end), quotings: [] });
}
