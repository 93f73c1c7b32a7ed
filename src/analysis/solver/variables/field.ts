// A field of a call may hold a value of any type, or be missing. Each type is searched in turn.
import { isRecord, listOf, unique } from "../../../base/collections.ts";
import type { Comparison, Field, Scalar } from "../../../ir/condition.ts";
import { compare } from "../../../patterns/condition.ts";
import {
  type Constraint,
  type IndexKey,
  type KeyRange,
  type Model,
  NO_RANGES,
  startingWith,
  type Variable,
} from "../logic/formula.ts";
import type { Fuel } from "../logic/fuel.ts";
import { findText } from "../texts/find-text.ts";
import { comparisonSet } from "./comparison-set.ts";
import { bySide, textKeys, textRanges } from "./text.ts";

/** Tests that the field exists, or that a comparison evaluates to `truth` and not to unknown. */
export type FieldTest = "exists" | { readonly comparison: Comparison; readonly truth: boolean };

type Constraints = readonly Constraint<FieldTest>[];

export function passesField(value: unknown, test: FieldTest): boolean {
  return test === "exists" ? value !== undefined : compare(test.comparison, value) === test.truth;
}

export function isAboutText(comparison: Comparison): boolean {
  return compare(comparison, "") !== undefined;
}

function comparisonsIn(constraints: Constraints): Constraint<Exclude<FieldTest, "exists">>[] {
  return constraints.flatMap(({ test, wanted }) => (test === "exists" ? [] : { test, wanted }));
}

/** One number from each interval between the constants, with the constants first. */
function numbers(constraints: Constraints): number[] {
  const constants = comparisonsIn(constraints).flatMap(({ test }) => listOf<Scalar>(test.comparison.value));
  const marks = unique(constants.filter((each) => typeof each === "number")).toSorted((a, b) => a - b);
  const between = marks.slice(1).map((mark, index) => (mark + (marks[index] ?? 0)) / 2);
  const beyond = marks.flatMap((mark) => [mark + Math.abs(mark), mark - Math.abs(mark)]);
  return [...marks, ...marks.flatMap((mark) => [mark + 1, mark - 1]), ...between, ...beyond].filter(Number.isFinite);
}

function texts(constraints: Constraints, fuel: Fuel): string[] {
  const comparisons = comparisonsIn(constraints);
  if (comparisons.some(({ test, wanted }) => wanted && !isAboutText(test.comparison))) return [];
  const onText = comparisons
    .filter(({ test }) => isAboutText(test.comparison))
    .map(({ test, wanted }) => {
      const { set, inverted } = comparisonSet(test.comparison);
      return { test: set, wanted: (wanted === test.truth) !== inverted };
    });
  return [findText(...bySide(onText), fuel)].filter((text) => text !== undefined);
}

function shortestList(constraints: Constraints): unknown[] {
  const needed = comparisonsIn(constraints).filter(({ test, wanted }) => wanted === test.truth);
  return unique(
    needed.flatMap(({ test: { comparison } }) => (comparison.operator === "contains" ? comparison.value : [])),
  );
}

/** A text for a number, such that texts sort as their numbers do. */
function sortable(number: number): string {
  const bits = new BigInt64Array(Float64Array.of(number + 0).buffer)[0] ?? 0n;
  const ordered = bits < 0n ? ~bits : bits + (1n << 63n);
  return ordered.toString(2).padStart(64, "0");
}

function numberRanges(dimension: string, { operator, value }: Comparison): readonly (readonly KeyRange[])[] {
  const bounds = listOf<Scalar>(value).filter((each) => typeof each === "number");
  if (operator === "!=" || operator === "contains" || bounds.length < listOf(value).length) return NO_RANGES;
  return bounds.map((bound) => {
    const [low, high] = [operator.startsWith("<") ? -Infinity : bound, operator.startsWith(">") ? Infinity : bound];
    return [{ dimension, low: sortable(low), high: sortable(high) }];
  });
}

/** The key of every value that is not a text. A comparison with a text is unknown only for such a value. */
const notText = (name: string): string => `${name} not text`;

function rangesOf(name: string, { test, wanted }: Constraint<FieldTest>): readonly (readonly KeyRange[])[] {
  if (test === "exists" || wanted !== test.truth) return NO_RANGES;
  const { comparison } = test;
  const isText = listOf<Scalar>(comparison.value).every((each) => typeof each === "string");
  if (!isText) return wanted ? numberRanges(`${name} number`, comparison) : NO_RANGES;
  const { set, inverted } = comparisonSet(comparison);
  if (inverted || !isAboutText(comparison)) return NO_RANGES;
  // A comparison that must not be false may be true or unknown.
  return wanted ? textRanges(name, set) : [...textRanges(name, set), [startingWith(notText(name), "")]];
}

function keysOf(name: string, value: unknown): readonly IndexKey[] {
  if (typeof value === "string") return textKeys(name, value);
  const own: IndexKey = [notText(name), ""];
  if (typeof value === "number") return [own, [`${name} number`, sortable(value)]];
  // A list that has a text `contains` it, as that text does.
  return [own, ...listOf(value).flatMap((each) => (typeof each === "string" ? textKeys(name, each) : []))];
}

/** The variable for a field of `input` or `context`. Its name is the field's dotted path. */
export function fieldVariable(field: Field): Variable<unknown, FieldTest> {
  const name = field.join(".");
  return {
    name,
    initial: undefined,
    passes: passesField,
    choose(constraints, fuel) {
      const text = (): unknown[] => texts(constraints, fuel);
      const anyType = [() => numbers(constraints), text, () => [true, false, shortestList(constraints), {}]];
      for (const candidates of [() => [undefined], ...(name === "context.branch" ? [text] : anyType)]) {
        for (const value of candidates()) {
          fuel.spend(constraints.length);
          if (constraints.every(({ test, wanted }) => passesField(value, test) === wanted)) return { value };
        }
      }
      return undefined;
    },
    ranges: (constraint) => rangesOf(name, constraint),
    keys: (value) => keysOf(name, value),
  };
}

type Fields = Record<string, unknown>;

function withField(fields: unknown, [key, ...deeper]: readonly string[], value: unknown): unknown {
  if (key === undefined) return isRecord(value) && isRecord(fields) ? fields : value;
  const own = isRecord(fields) ? fields : {};
  return { ...own, [key]: withField(Object.hasOwn(own, key) ? own[key] : undefined, deeper, value) };
}

/** The values that a model gives to the fields of `input` or of `context`, as one object. */
export function fieldsUnder(root: "input" | "context", model: Model): Fields {
  const set = [...model].filter(([name, { value }]) => name.startsWith(`${root}.`) && value !== undefined);
  return set.reduce<Fields>(
    (fields, [name, { value }]) => withField(fields, name.split(".").slice(1), value) as Fields,
    {},
  );
}
