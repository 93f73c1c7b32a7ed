// A field of a call may hold a value of any type, or be missing. Each type is searched in turn.
import { listOf, unique } from "../../base/collections.ts";
import type { Comparison, Field, Scalar } from "../../ir/condition.ts";
import { compare } from "../../patterns/condition.ts";
import type { Effort } from "../logic/effort.ts";
import { type Clue, type Fact, NO_CLUES } from "../logic/clue.ts";
import type { Demand, Variable } from "../logic/formula.ts";
import { findText } from "../texts/find-text.ts";
import { comparisonSet } from "./comparison-set.ts";
import { bySide, textClues, textFacts } from "./text.ts";

/** That the field exists, or that a comparison comes out as `truth` and not as unknown. */
export type FieldTest = "exists" | { readonly comparison: Comparison; readonly truth: boolean };

type Demands = readonly Demand<FieldTest>[];

export function passesField(value: unknown, test: FieldTest): boolean {
  return test === "exists" ? value !== undefined : compare(test.comparison, value) === test.truth;
}

export function isAboutText(comparison: Comparison): boolean {
  return compare(comparison, "") !== undefined;
}

function comparisonsIn(demands: Demands): Demand<Exclude<FieldTest, "exists">>[] {
  return demands.flatMap(({ test, wanted }) => (test === "exists" ? [] : { test, wanted }));
}

/** One number of each stretch that the constants mark out, with the roundest first. */
function numbers(demands: Demands): number[] {
  const constants = comparisonsIn(demands).flatMap(({ test }) => listOf<Scalar>(test.comparison.value));
  const marks = unique(constants.filter((each) => typeof each === "number")).toSorted((a, b) => a - b);
  const between = marks.slice(1).map((mark, index) => (mark + (marks[index] ?? 0)) / 2);
  const beyond = marks.flatMap((mark) => [mark + Math.abs(mark), mark - Math.abs(mark)]);
  return [...marks, ...marks.flatMap((mark) => [mark + 1, mark - 1]), ...between, ...beyond].filter(Number.isFinite);
}

function texts(demands: Demands, effort: Effort): string[] {
  const comparisons = comparisonsIn(demands);
  if (comparisons.some(({ test, wanted }) => wanted && !isAboutText(test.comparison))) return [];
  const onText = comparisons
    .filter(({ test }) => isAboutText(test.comparison))
    .map(({ test, wanted }) => {
      const { set, inverted } = comparisonSet(test.comparison);
      return { test: set, wanted: (wanted === test.truth) !== inverted };
    });
  return [findText(...bySide(onText), effort)].filter((text) => text !== undefined);
}

function shortestList(demands: Demands): unknown[] {
  const needed = comparisonsIn(demands).filter(({ test, wanted }) => wanted === test.truth);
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

function numberClues(aspect: string, { operator, value }: Comparison): readonly (readonly Clue[])[] {
  const bounds = listOf<Scalar>(value).filter((each) => typeof each === "number");
  if (operator === "!=" || operator === "contains" || bounds.length < listOf(value).length) return NO_CLUES;
  return bounds.map((bound) => {
    const [low, high] = [operator.startsWith("<") ? -Infinity : bound, operator.startsWith(">") ? Infinity : bound];
    return [{ aspect, low: sortable(low), high: sortable(high) }];
  });
}

function cluesOf(name: string, { test, wanted }: Demand<FieldTest>): readonly (readonly Clue[])[] {
  if (!wanted || test === "exists" || !test.truth) return NO_CLUES;
  const { comparison } = test;
  const isText = listOf<Scalar>(comparison.value).every((each) => typeof each === "string");
  if (!isText) return numberClues(`${name} number`, comparison);
  const { set, inverted } = comparisonSet(comparison);
  return inverted ? NO_CLUES : textClues(name, set);
}

function factsOf(name: string, value: unknown): Fact[] {
  if (typeof value === "number") return [[`${name} number`, sortable(value)]];
  // A list that has a text `contains` it, as that text does.
  return listOf(value).flatMap((each) => (typeof each === "string" ? textFacts(name, each) : []));
}

/** Its name is the field as it is written. */
export function fieldVariable(field: Field): Variable<unknown, FieldTest> {
  const name = field.join(".");
  return {
    name,
    initial: undefined,
    passes: passesField,
    choose(demands, effort) {
      const text = (): unknown[] => texts(demands, effort);
      const anyType = [() => numbers(demands), text, () => [true, false, shortestList(demands), {}]];
      for (const candidates of [() => [undefined], ...(name === "context.branch" ? [text] : anyType)]) {
        for (const value of candidates()) {
          effort.spend(demands.length);
          if (demands.every(({ test, wanted }) => passesField(value, test) === wanted)) return { value };
        }
      }
      return undefined;
    },
    clues: (demand) => cluesOf(name, demand),
    facts: (value) => factsOf(name, value),
  };
}
