// The compact notations in which the lexicon's tables are written.

/** A set of words separated by white space. */
export const words = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));

/** A table whose keys are lists of synonyms, with one entry for each synonym. */
export function byWord<T>(table: Readonly<Record<string, T>>): ReadonlyMap<string, T> {
  return new Map(Object.entries(table).flatMap(([names, value]) => names.split(" ").map((name) => [name, value])));
}

/** Commas separate phrases, `|` gives alternatives for one word, and a final `?` makes a word optional. */
export function phrasesIn(notation: string): string[][] {
  const extend = (phrases: string[][], slot: string): string[][] => {
    const isOptional = slot.endsWith("?");
    const longer = isOptional ? [...phrases] : [];
    for (const word of (isOptional ? slot.slice(0, -1) : slot).split("|")) {
      for (const phrase of phrases) longer.push([...phrase, word]);
    }
    return longer;
  };
  return notation.split(",").flatMap((phrase) => (phrase.match(/\S+/g) ?? []).reduce(extend, [[]] as string[][]));
}
