// A set of requests is a formula over the parts of a request: its path, its command, each field of its input.
import type { Fuel } from "./fuel.ts";

/** A test that a value has to pass, or to fail. */
export interface Constraint<Test> {
  readonly test: Test;
  readonly wanted: boolean;
}

/** One part of a request, with a decision procedure for the tests on it. */
export interface Variable<Value = unknown, Test = unknown> {
  readonly name: string;
  /** The variable's value while it has no constraint. */
  readonly initial: Value;
  passes(value: Value, test: Test): boolean;
  /**
   * A readable value that meets the constraints, or undefined if there is none. Throws `Undecided` if it cannot tell.
   */
  choose(constraints: readonly Constraint<Test>[], fuel: Fuel): { readonly value: Value } | undefined;
  /** Every value that meets the constraint has keys in all the ranges of at least one of these lists. */
  ranges(constraint: Constraint<Test>): readonly (readonly KeyRange[])[];
  keys(value: Value): readonly IndexKey[];
}

export interface Literal extends Constraint<unknown> {
  readonly kind: "literal";
  readonly variable: Variable;
}

export interface Junction {
  readonly kind: "all" | "any";
  readonly parts: readonly Formula[];
}

export type Formula = Literal | Junction;

export const ALWAYS: Formula = { kind: "all", parts: [] };
export const NEVER: Formula = { kind: "any", parts: [] };

export function is<Value, Test>(variable: Variable<Value, Test>, test: Test): Formula {
  return { kind: "literal", variable, test, wanted: true };
}

function junction(kind: Junction["kind"], given: readonly Formula[]): Formula {
  const parts: Formula[] = [];
  for (const part of given) {
    if (part.kind === kind) for (const inner of part.parts) parts.push(inner);
    else if (part.kind !== "literal" && part.parts.length === 0) return part;
    else parts.push(part);
  }
  return parts.length === 1 && parts[0] ? parts[0] : { kind, parts };
}

export function all(parts: readonly Formula[]): Formula {
  return junction("all", parts);
}

export function any(parts: readonly Formula[]): Formula {
  return junction("any", parts);
}

export function not(formula: Formula): Formula {
  if (formula.kind === "literal") return { ...formula, wanted: !formula.wanted };
  return { kind: formula.kind === "all" ? "any" : "all", parts: formula.parts.map(not) };
}

export function constant(truth: boolean): Formula {
  return truth ? ALWAYS : NEVER;
}

/** Whether the formula has a negated test. A rule's formula that has none is always satisfiable. */
export function excludes(formula: Formula): boolean {
  return formula.kind === "literal" ? !formula.wanted : formula.parts.some(excludes);
}

/** The value of each constrained variable, by the variable's name. */
export type Model = ReadonlyMap<string, { readonly variable: Variable; readonly value: unknown }>;

export function valueOf<Value>(model: Model, variable: Variable<Value>): Value {
  const chosen = model.get(variable.name);
  return chosen ? (chosen.value as Value) : variable.initial;
}

export function holds(formula: Formula, model: Model, fuel: Fuel): boolean {
  switch (formula.kind) {
    case "literal":
      fuel.spend(1);
      return formula.variable.passes(valueOf(model, formula.variable), formula.test) === formula.wanted;
    case "all":
      return formula.parts.every((part) => holds(part, model, fuel));
    case "any":
      return formula.parts.some((part) => holds(part, model, fuel));
  }
}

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
