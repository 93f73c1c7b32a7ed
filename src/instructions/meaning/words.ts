// Helpers to query and print the words of a parsed sentence.
import { mayBeCommand } from "../../../grammar/sentence/shapes.ts";
import type { Clause, Link, Modifier, Phrase, Sense, Word } from "../../../grammar/sentence/syntax.ts";
import { oneLine, quoted } from "../../base/text.ts";

type Part = Pick<Clause, "subject" | "verbs" | "objects" | "modifiers">;

export const isName = ({ sense }: Word): boolean => sense === "code" || sense === "name";

// These run for every word of every sentence. Plain loops are several times faster here than `flatMap` and `concat`.

export function some(words: readonly Word[], ...senses: readonly Sense[]): boolean {
  for (let at = 0; at < words.length; at++) if (senses.includes((words[at] as Word).sense)) return true;
  return false;
}

export function only(words: readonly Word[], ...senses: readonly Sense[]): boolean {
  return words.every(({ sense }) => senses.includes(sense));
}

function addWordsOf(phrases: readonly Phrase[], words: Word[]): Word[] {
  for (const phrase of phrases) words.push(...phrase.words);
  return words;
}

export function wordsOf(phrases: readonly Phrase[]): readonly Word[] {
  if (phrases.length === 1) return (phrases[0] as Phrase).words;
  return phrases.length === 0 ? [] : addWordsOf(phrases, []);
}

export function linked(modifiers: readonly Modifier[], ...links: readonly Link[]): Modifier[] {
  return modifiers.length === 0 ? [] : modifiers.filter(({ link }) => links.includes(link));
}

/** The nouns of a clause and of all its modifiers, without what stands in brackets. */
export function phrasesIn({ subject, objects, modifiers }: Part): Phrase[] {
  const phrases = subject.slice();
  phrases.push(...objects);
  if (modifiers.length > 0) phrases.push(...phrasesUnder(modifiers));
  return phrases;
}

export function phrasesUnder(modifiers: readonly Modifier[]): Phrase[] {
  const phrases: Phrase[] = [];
  for (const { clauses } of modifiers) for (const clause of clauses) phrases.push(...phrasesIn(clause));
  return phrases;
}

function addWordsIn({ subject, verbs, objects, modifiers }: Part, words: Word[]): Word[] {
  if (subject.length > 0) addWordsOf(subject, words);
  words.push(...verbs);
  addWordsOf(objects, words);
  return modifiers.length > 0 ? addWordsUnder(modifiers, words) : words;
}

function addWordsUnder(modifiers: readonly Modifier[], words: Word[]): Word[] {
  for (const { clauses } of modifiers) for (const clause of clauses) addWordsIn(clause, words);
  return words;
}

export const wordsIn = (clause: Part): Word[] => addWordsIn(clause, []);
export const wordsUnder = (modifiers: readonly Modifier[]): Word[] => addWordsUnder(modifiers, []);

/** Whether a clause has a name that could be a command, in brackets or not. Most have none, and need no closer look. */
export function mayNameCommand({ subject, objects, modifiers }: Part): boolean {
  return (
    objects.some(mayHoldCommand) ||
    subject.some(mayHoldCommand) ||
    modifiers.some(({ clauses }) => clauses.some(mayNameCommand))
  );
}

function mayHoldCommand({ words, asides }: Phrase): boolean {
  return (
    words.some((word) => (isName(word) || word.text === "git") && mayBeCommand(word.text)) ||
    asides.some(({ clauses }) => clauses.some(mayNameCommand))
  );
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
