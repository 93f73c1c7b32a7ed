// Helpers to query and print the words of a parsed sentence.
import type { Clause, Link, Modifier, Phrase, Sense, Word } from "../../../grammar/sentence/syntax.ts";
import { oneLine, quoted } from "../../base/text.ts";

type Part = Pick<Clause, "subject" | "verbs" | "objects" | "modifiers">;

export const isName = ({ sense }: Word): boolean => sense === "code" || sense === "name";

export function some(words: readonly Word[], ...senses: readonly Sense[]): boolean {
  return words.some(({ sense }) => senses.includes(sense));
}

export function only(words: readonly Word[], ...senses: readonly Sense[]): boolean {
  return words.every(({ sense }) => senses.includes(sense));
}

export function wordsOf(phrases: readonly Phrase[]): Word[] {
  return phrases.flatMap(({ words }) => words);
}

export function linked(modifiers: readonly Modifier[], ...links: readonly Link[]): Modifier[] {
  return modifiers.filter(({ link }) => links.includes(link));
}

/** The phrases of a clause and of all its modifiers, excluding those in brackets. */
export function phrasesIn({ subject, objects, modifiers }: Part): Phrase[] {
  return [...subject, ...objects, ...phrasesUnder(modifiers)];
}

export function phrasesUnder(modifiers: readonly Modifier[]): Phrase[] {
  return modifiers.flatMap(({ clauses }) => clauses.flatMap(phrasesIn));
}

export function wordsIn(clause: Part): Word[] {
  return [...wordsOf(clause.subject), ...clause.verbs, ...wordsOf(clause.objects), ...wordsUnder(clause.modifiers)];
}

export function wordsUnder(modifiers: readonly Modifier[]): Word[] {
  return modifiers.flatMap(({ clauses }) => clauses.flatMap(wordsIn));
}

export function textOf(phrases: readonly Phrase[]): string {
  return wordsOf(phrases)
    .map(({ text }) => text)
    .join(" ");
}

/** Prints words for a message. Fillers are missing, and code has its backticks. */
export function sourceText(words: readonly Word[]): string {
  return words.map(({ text, sense }) => (sense === "code" ? quoted(text) : text)).join(" ");
}

export function clauseText({ subject, verbs, objects, modifiers }: Part): string {
  const list = (phrases: readonly Phrase[]): string => phrases.map(({ words }) => sourceText(words)).join(", ");
  return oneLine([list(subject), sourceText(verbs), list(objects), ...modifiers.map(modifierText)].join(" "));
}

export function modifierText({ text, clauses }: Modifier): string {
  return oneLine(`${text} ${clauses.map(clauseText).join(", ")}`);
}
