import type { Comparison, Expression, Field } from "../ir/condition.ts";
import { matchesGlobText } from "./glob.ts";
import { matchesRegex } from "./regex.lazy.ts";

/** Kleene's three values: undefined is "unknown". */
export type Truth = boolean | undefined;

const ORDERS = {
  "<": <T>(a: T, b: T): boolean => a < b,
  "<=": <T>(a: T, b: T): boolean => a <= b,
  ">": <T>(a: T, b: T): boolean => a > b,
  ">=": <T>(a: T, b: T): boolean => a >= b,
  "==": <T>(a: T, b: T): boolean => a === b,
  "!=": <T>(a: T, b: T): boolean => a !== b,
};

const TEXT_TESTS = {
  starts_with: (text: string, value: string): boolean => text.startsWith(value),
  ends_with: (text: string, value: string): boolean => text.endsWith(value),
  glob: (text: string, value: string): boolean => matchesGlobText(value, text),
  matches: (text: string, value: string): boolean => matchesRegex(value, text),
};

/** Returns undefined (unknown) if the field is missing, or its type differs from that of the value. */
export function compare({ operator, value }: Comparison, actual: unknown): Truth {
  if (Number.isNaN(actual)) return undefined;
  switch (operator) {
    case "in":
      return value.some((item) => typeof item === typeof actual) ? value.some((item) => item === actual) : undefined;
    case "contains":
      if (Array.isArray(actual)) return actual.includes(value);
      return typeof actual === "string" && typeof value === "string" ? actual.includes(value) : undefined;
    case "starts_with":
    case "ends_with":
    case "glob":
    case "matches":
      return typeof actual === "string" ? TEXT_TESTS[operator](actual, value) : undefined;
    default:
      return typeof actual === typeof value ? ORDERS[operator](actual, value) : undefined;
  }
}

function inLowerCase(comparison: Comparison): Comparison {
  if (comparison.operator === "matches") return { ...comparison, value: `(?i)${comparison.value}` };
  const lower = (value: unknown): unknown => (typeof value === "string" ? value.toLowerCase() : value);
  const { value } = comparison;
  return { ...comparison, value: Array.isArray(value) ? value.map(lower) : lower(value) } as Comparison;
}

export function evaluate(
  expression: Expression,
  valueOf: (field: Field) => unknown,
  ignoresCase: (field: Field) => boolean = () => false,
): Truth {
  switch (expression.kind) {
    case "compare": {
      const actual = valueOf(expression.field);
      return typeof actual === "string" && ignoresCase(expression.field)
        ? compare(inLowerCase(expression), actual.toLowerCase())
        : compare(expression, actual);
    }
    case "exists":
      return (valueOf(expression.field) ?? undefined) !== undefined;
    case "not": {
      const truth = evaluate(expression.operand, valueOf, ignoresCase);
      return truth === undefined ? undefined : !truth;
    }
    case "and":
    case "or": {
      const decisive = expression.kind === "or";
      const truths = expression.operands.map((operand) => evaluate(operand, valueOf, ignoresCase));
      if (truths.includes(decisive)) return decisive;
      return truths.includes(undefined) ? undefined : !decisive;
    }
  }
}
