/** One aspect of a value, and its text: the program of a command, or the end of a path. */
export type IndexKey = readonly [aspect: string, text: string];

/** Says that the text of an aspect lies in a range. The index files formulas by such clues. */
export interface KeyRange {
  readonly aspect: string;
  readonly low: string;
  readonly high: string;
  /** A value has many texts for this aspect, as a command has many flags, so the clue rules out no other. */
  readonly isOneOfMany?: boolean;
}

/** One list of clues, which is empty: any value will do. */
export const NO_RANGES: readonly (readonly KeyRange[])[] = [[]];

export function startingWith(aspect: string, start: string): KeyRange {
  return { aspect, low: start, high: `${start}\uffff` };
}

export function oneStartingWith(aspect: string, start: string): KeyRange {
  return { ...startingWith(aspect, start), isOneOfMany: true };
}

/** How all the texts in its range start. */
export function startOf({ low, high }: KeyRange): string {
  if (high.startsWith(low)) return low;
  let length = 0;
  while (length < low.length && low[length] === high[length]) length += 1;
  return low.slice(0, length);
}
