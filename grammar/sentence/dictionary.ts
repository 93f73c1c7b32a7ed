import { once } from "../../src/base/collections.ts";
import { IRREGULAR_PARTICIPLES, NOUNS, VERBS } from "./lexicon/content-words.ts";
import * as FUNCTION_WORDS from "./lexicon/function-words.ts";
import { phrasesIn } from "./lexicon/notation.ts";
import type { VerbForm } from "./syntax.ts";
import { type Tag, tagOf } from "./tokens.ts";

const PUNCTUATION = {
  Conjunction: { comma: [","] },
  Separator: { colon: [":", "→", "⇒", "->", "=>"], dash: ["—", "–", "-", "--", "#"], semicolon: [";", "✅"] },
};

/** A node of a trie of phrases, with one word for each level. */
interface Entry {
  tag?: Tag;
  readonly next: Map<string, Entry>;
}

/** The forms of a verb. Some do not exist ("editted"), which is harmless and avoids the rules of English stress. */
function inflections(verb: string): [VerbForm, string][] {
  const stems = [verb.replace(/e$/, ""), verb + verb.slice(-1)];
  return [
    ["s", verb.replace(/(?<![aeiou])y$/, "ie").replace(/(?<=[sho])$/, "e") + "s"],
    ...stems.map((stem): [VerbForm, string] => ["ing", `${stem}ing`]),
    ...stems.map((stem): [VerbForm, string] => ["ed", `${stem.replace(/(?<![aeiou])y$/, "i")}ed`]),
    ["ed", IRREGULAR_PARTICIPLES[verb] ?? verb],
    ["plain", verb],
  ];
}

/** The trie of the whole lexicon. If a phrase is entered twice, the later entry wins. */
const dictionary = once((): Entry => {
  const root: Entry = { tag: undefined, next: new Map() };
  const enter = (phrase: readonly string[], wordClass: string, sense?: string, form?: VerbForm): void => {
    let entry = root;
    for (const word of phrase) {
      const next = entry.next.get(word) ?? { tag: undefined, next: new Map() };
      entry.next.set(word, next);
      entry = next;
    }
    entry.tag = tagOf(wordClass, phrase.join(" "), sense, form);
  };
  for (const [sense, notation] of Object.entries(VERBS)) {
    for (const [verb = "", ...rest] of phrasesIn(notation)) {
      // "checks in" is usually a noun and a preposition.
      const forms = inflections(verb).filter(([, word]) => word !== "checks");
      for (const [form, word] of forms) enter([word, ...rest], "Verb", sense, form);
    }
  }
  const tables = {
    Noun: NOUNS,
    Determiner: FUNCTION_WORDS.DETERMINERS,
    Conjunction: FUNCTION_WORDS.CONJUNCTIONS,
    Preposition: FUNCTION_WORDS.PREPOSITIONS,
    Link: FUNCTION_WORDS.LINKS,
    Marker: FUNCTION_WORDS.MARKERS,
    Mood: FUNCTION_WORDS.MOODS,
  };
  for (const [name, table] of Object.entries(tables)) {
    for (const [sense, notation] of Object.entries(table)) {
      for (const phrase of phrasesIn(notation)) enter(phrase, name, sense);
    }
  }
  for (const [name, table] of Object.entries(PUNCTUATION)) {
    for (const [sense, signs] of Object.entries(table)) for (const sign of signs) enter([sign], name, sense);
  }
  for (const phrase of phrasesIn(FUNCTION_WORDS.BE)) enter(phrase, "Be");
  for (const phrase of phrasesIn(FUNCTION_WORDS.FILLERS)) enter(phrase, "Filler");
  enter(["("], "Open");
  enter([")"], "Close");
  return root;
});

export interface Lookup {
  readonly tag: Tag;
  /** The index after the phrase's last word. */
  readonly end: number;
}

/** The longest phrase of the lexicon that starts at `start`. A filler may split it: "make manual changes". */
export function lookUp(words: readonly string[], start = 0): Lookup | undefined {
  const root = dictionary();
  let entry = root;
  let found: Lookup | undefined;
  for (let index = start; index < words.length; index++) {
    const word = words[index]?.toLowerCase() ?? "";
    const next = entry.next.get(word);
    if (!next && (index === start || root.next.get(word)?.tag?.class !== "Filler")) break;
    entry = next ?? entry;
    if (next?.tag) found = { tag: next.tag, end: index + 1 };
    if (entry.next.size === 0) break;
  }
  return found;
}

/** What the lexicon has for a word in lower case: its own tag, and the second words of the phrases that it starts. */
export function entryFor(
  word: string,
): { readonly tag?: Tag; readonly next: ReadonlyMap<string, unknown> } | undefined {
  return dictionary().next.get(word);
}
