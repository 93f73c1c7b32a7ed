import type { KeyRange } from "./key-range.ts";
import type { Formula, Variable } from "./formula.ts";

/** Clues that hold together. */
export type Signature = readonly KeyRange[];

/** Past this many combinations of alternatives, further clues cost more than they save. */
const MOST_COMBINATIONS = 64;

function narrowed(signature: Signature, range: KeyRange): Signature {
  const known = signature.find(({ aspect }) => aspect === range.aspect);
  if (!known || range.isOneOfMany) return [...signature, range];
  const low = known.low > range.low ? known.low : range.low;
  const high = known.high < range.high ? known.high : range.high;
  // Two clues that exclude each other can both be true, of two spellings of one word.
  return low > high ? signature : signature.map((each) => (each === known ? { ...known, low, high } : each));
}

/** Every model of the formula bears out at least one of them. `seen` collects its variables. */
export function signaturesOf(formula: Formula, seen: Map<string, Variable>): readonly Signature[] {
  if (formula.kind === "literal") {
    seen.set(formula.variable.name, formula.variable);
    return formula.variable.ranges(formula);
  }
  const parts = formula.parts.map((part) => signaturesOf(part, seen));
  if (formula.kind === "any") return parts.flat().some(({ length }) => length === 0) ? [[]] : parts.flat();
  return parts.reduce(
    (known, more) =>
      known.length > 1 && more.length > 1 && known.length * more.length > MOST_COMBINATIONS
        ? known
        : known.flatMap((signature) => more.map((ranges) => ranges.reduce(narrowed, signature))),
    [[]],
  );
}
