/** Past this many pairs, comparing each with each would cost more than the hint is worth. */
const MOST_PAIRS = 250_000;

/** Two wordings of one instruction share at least this part of their words. */
const LEAST_LIKENESS = 0.5;

function wordsOf(text: string): Set<string> {
  return new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu));
}

/** Dice's coefficient. */
function likeness(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const word of a) if (b.has(word)) shared += 1;
  return (2 * shared) / (a.size + b.size);
}

/** Pairs old texts with the new ones that they have most likely become, the likeliest first, and each at most once. */
export function pairBySimilarity<Old, New>(
  olds: ReadonlyMap<Old, string>,
  news: ReadonlyMap<New, string>,
): Map<Old, New> {
  const pairs = new Map<Old, New>();
  if (olds.size === 0 || olds.size * news.size > MOST_PAIRS) return pairs;
  const newWords = Array.from(news, ([item, text]) => ({ item, words: wordsOf(text) }));
  const scored = [...olds].flatMap(([old, text]) => {
    const oldWords = wordsOf(text);
    return newWords
      .map(({ item, words }) => ({ old, item, score: likeness(oldWords, words) }))
      .filter(({ score }) => score >= LEAST_LIKENESS);
  });
  const taken = new Set<New>();
  for (const { old, item } of scored.toSorted((a, b) => b.score - a.score)) {
    if (pairs.has(old) || taken.has(item)) continue;
    pairs.set(old, item);
    taken.add(item);
  }
  return pairs;
}
