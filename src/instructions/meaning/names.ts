// Finds the command or path that a noun phrase refers to. "The `dist/` folder" is `dist/`; "the `id` field" is none.
import type { Modifier, Phrase, Sense } from "../../../grammar/sentence/syntax.ts";
import { isName, linked, only, phrasesUnder, some } from "./words.ts";

/** Nouns that can follow a name without changing what the phrase refers to. */
const HEADS: readonly Sense[] = ["file", "artifact", "tool", "thing", "generate", "pointer", "verify"];

/** The name that a phrase refers to, if any. */
export function nameOf({ words }: Phrase): string | undefined {
  const names = words.filter(isName);
  const name = names[0] ?? words.find(({ text }, at) => text === "git" && words[at + 1]?.text === "commands");
  if (!name || names.length > 1) return undefined;
  const after = words.slice(words.indexOf(name) + 1);
  const isWhole =
    only(after, ...HEADS) || (after.length === 2 && after[1]?.sense === "file" && name.text.includes("*"));
  return isWhole ? name.text : undefined;
}

/** The names in brackets after a phrase, as in "lock files (`a`, `b`)", if the brackets hold nothing else. */
export function namesInBrackets({ asides }: Phrase): string[] {
  const [clause] = asides[0]?.clauses ?? [];
  if (!clause || clause.verbs.length > 0 || clause.moods.length > 0) return [];
  const listed = [...clause.objects, ...phrasesUnder(linked(clause.modifiers, "like"))];
  const isPlain = ({ words }: Phrase): boolean => only(words, "code", "name", "article", "file", "tool");
  const isList =
    clause.modifiers.every(({ link }) => link === "like") &&
    listed.every((phrase, at) => isPlain(phrase) || (at > 1 && phrase.words.some(isName)));
  return isList ? namesOf(listed) : [];
}

export function namesOf(phrases: readonly Phrase[]): string[] {
  return phrases.map(nameOf).filter((name) => name !== undefined);
}

export function namesUnder(modifiers: readonly Modifier[]): string[] {
  return namesOf(phrasesUnder(modifiers));
}

/** The names in these phrases. For a phrase that only names a kind of thing, its examples. */
export function namesWithExamples(
  phrases: readonly Phrase[],
  modifiers: readonly Modifier[],
  isKind: (phrase: Phrase) => boolean,
): string[] {
  const likes = namesUnder(linked(modifiers, "like"));
  // "risky git commands such as `git clean`" are not all of git.
  const isSomeOfGit = (phrase: Phrase): boolean =>
    nameOf(phrase) === "git" &&
    some(phrase.words, "unknown", "describing") &&
    likes.length + namesInBrackets(phrase).length > 0;
  const kinds = phrases.filter((phrase) => (nameOf(phrase) === undefined || isSomeOfGit(phrase)) && isKind(phrase));
  const examples = kinds.length > 0 ? likes : [];
  return [
    ...namesOf(phrases.filter((phrase) => !kinds.includes(phrase))),
    ...kinds.flatMap(namesInBrackets),
    ...examples,
  ];
}

/** Whether a phrase means whole files: "files", "anything", "the generated client". */
export function isKindOfFile({ words }: Phrase): boolean {
  if (words.some(isName) || some(words, "narrowing")) return false;
  return some(words, "generate") || some(words.slice(-1), "file", "artifact");
}

/** Whether phrases refer to something earlier: "it", "these JSON files", or no object at all ("Do not edit."). */
export function pointsBack(phrases: readonly Phrase[]): boolean {
  return phrases.every(({ words }) => {
    const [first, ...rest] = words;
    if (first?.sense !== "pointer" && first?.text !== "its") return words.length === 0;
    return !rest.some(isName) && only(rest.slice(-1), "file", "artifact", "tool") && !some(rest, "narrowing");
  });
}
