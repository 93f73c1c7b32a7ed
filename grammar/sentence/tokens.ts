import { createToken, type IToken, Lexer, type TokenType } from "chevrotain";
import type { Joiner, Link, Mood, Sense, Separator, VerbForm } from "./syntax.ts";

// The parser's tokens are word classes, which the tagger assigns from the lexicon and from a word's neighbours.

export type Tag = { readonly text: string; readonly form?: VerbForm } & (
  | { readonly class: "Noun" | "Determiner" | "Verb"; readonly sense: Sense }
  | { readonly class: "Mood"; readonly sense: Mood }
  | { readonly class: "Link" | "Preposition" | "Marker"; readonly sense: Link }
  | { readonly class: "Conjunction"; readonly sense: Joiner }
  | { readonly class: "Separator"; readonly sense: Separator }
  | { readonly class: "Be" | "Open" | "Close" | "Filler"; readonly sense?: undefined }
);

const wordClass = (name: string): TokenType => createToken({ name, pattern: Lexer.NA });

const Nominal = wordClass("Nominal");

export const CLASSES = {
  Noun: Nominal,
  Determiner: Nominal,
  Verb: wordClass("Verb"),
  Mood: wordClass("Mood"),
  Be: wordClass("Be"),
  Link: wordClass("Link"),
  Preposition: wordClass("Preposition"),
  Marker: wordClass("Marker"),
  Conjunction: wordClass("Conjunction"),
  Separator: wordClass("Separator"),
  Open: wordClass("Open"),
  Close: wordClass("Close"),
  Filler: wordClass("Filler"),
} satisfies Record<Tag["class"], TokenType>;

/** Gives every tag the same fields in the same order. V8 reads objects of one shape several times faster. */
export function tagOf(wordClass: string, text: string, sense?: string, form?: VerbForm): Tag {
  return { class: wordClass, sense, form, text } as Tag;
}

/** A token's payload is its tags: one, or a whole run of nouns and determiners, which the parser never splits. */
export function tokensOf(tags: readonly Tag[]): IToken[] {
  const tokens: IToken[] = [];
  let run: Tag[] | undefined;
  tags.forEach((tag, startOffset) => {
    const tokenType = CLASSES[tag.class];
    if (run && tokenType === Nominal) return void run.push(tag);
    const payload = [tag];
    run = tokenType === Nominal ? payload : undefined;
    tokens.push({ image: tag.text, startOffset, tokenType, tokenTypeIdx: tokenType.tokenTypeIdx ?? 0, payload });
  });
  return tokens;
}
