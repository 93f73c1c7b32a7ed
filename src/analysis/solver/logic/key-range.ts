import type { Formula, Variable } from "./formula.ts";

/** One dimension of a value, and its text: the program of a command, or the end of a path. */
export type IndexKey = readonly [dimension: string, text: string];

/** A range of texts in one dimension. `FormulaIndex` files formulas under such ranges. */
export interface KeyRange {
  readonly dimension: string;
  readonly low: string;
  readonly high: string;
  /** A value has many texts in this dimension, as a command has many flags, so this range excludes no other. */
  readonly isOneOfMany?: boolean;
}

/** One empty list of ranges, which every value satisfies. */
export const NO_RANGES: readonly (readonly KeyRange[])[] = [[]];

export function startingWith(dimension: string, start: string): KeyRange {
  return { dimension, low: start, high: `${start}\uffff` };
}

export function oneStartingWith(dimension: string, start: string): KeyRange {
  return { ...startingWith(dimension, start), isOneOfMany: true };
}

/** The common prefix of all the texts in the range. */
export function startOf({ low, high }: KeyRange): string {
  if (high.startsWith(low)) return low;
  let length = 0;
  while (length < low.length && low[length] === high[length]) length += 1;
  return low.slice(0, length);
}

/** A conjunction of ranges. */
export type Signature = readonly KeyRange[];

/** Past this many combinations of alternatives, further ranges cost more than they save. */
const MAX_COMBINATIONS = 64;

function narrowed(signature: Signature, range: KeyRange): Signature {
  const known = signature.find(({ dimension }) => dimension === range.dimension);
  if (!known || range.isOneOfMany) return [...signature, range];
  const low = known.low > range.low ? known.low : range.low;
  const high = known.high < range.high ? known.high : range.high;
  // Two disjoint ranges can both hold, for two spellings of one word.
  return low > high ? signature : signature.map((each) => (each === known ? { ...known, low, high } : each));
}

/** Signatures of which every model of the formula satisfies at least one. `seen` collects the formula's variables. */
export function signaturesOf(formula: Formula, seen: Map<string, Variable>): readonly Signature[] {
  if (formula.kind === "literal") {
    seen.set(formula.variable.name, formula.variable);
    return formula.variable.ranges(formula);
  }
  const parts = formula.parts.map((part) => signaturesOf(part, seen));
  if (formula.kind === "any") return parts.flat().some(({ length }) => length === 0) ? [[]] : parts.flat();
  return parts.reduce(
    (known, more) =>
      known.length > 1 && more.length > 1 && known.length * more.length > MAX_COMBINATIONS
        ? known
        : known.flatMap((signature) => more.map((ranges) => ranges.reduce(narrowed, signature))),
    [[]],
  );
}
