import {
  type ComparisonSyntax,
  type ConditionSyntax,
  type OperandSyntax,
  parseConditionSyntax,
} from "../../grammar/condition.ts";
import { LIMITS } from "../base/limits.ts";
import type { Parsed, ParseError } from "../base/errors.ts";
import { quoted } from "../base/text.ts";
import type { Comparison, Condition, Expression, Field } from "../ir/condition.ts";
import { alternativesOf } from "../patterns/parse-glob.ts";
import { regexError } from "../patterns/regex.lazy.ts";

/** The operator that says the same with its two sides swapped. */
const MIRRORED: Readonly<Record<string, string>> = {
  "==": "==",
  "!=": "!=",
  "<": ">",
  "<=": ">=",
  ">": "<",
  ">=": "<=",
  in: "contains",
  contains: "in",
};

const EXAMPLE = 'a condition reads like `input.amount > 200 and context.branch == "main"`';

function fieldOf(operand: OperandSyntax): Parsed<Field> {
  if (!("field" in operand)) return { error: { message: "expected a field here", offset: operand.offset, length: 1 } };
  const path = operand.field.split(".");
  if (path.length > 1 && (path[0] === "input" || path[0] === "context")) return { value: path };
  const hint = `a field starts with \`input.\` or \`context.\`; for the text, write ${quoted(`"${operand.field}"`)}`;
  return {
    error: {
      message: `${quoted(operand.field)} is not a field`,
      hint,
      offset: operand.offset,
      length: operand.field.length,
    },
  };
}

function valueError(operator: string, value: unknown): string | undefined {
  const needs = (kind: string): string => `${quoted(operator)} needs ${kind}`;
  if (operator === "in")
    return Array.isArray(value) && value.length > 0 ? undefined : needs("a list with something in it");
  if (Array.isArray(value)) return needs("one value, not a list");
  if (["==", "!=", "contains"].includes(operator)) return undefined;
  if (operator in MIRRORED) return typeof value === "boolean" ? needs("a number or a text") : undefined;
  if (typeof value !== "string") return needs("a text in quotes");
  if (operator === "glob") return alternativesOf(value).error?.message;
  return operator === "matches" ? regexError(value) : undefined;
}

function lowerComparison({ left, operator, right }: ComparisonSyntax): Parsed<Comparison> {
  const mirrored = MIRRORED[operator];
  if ("value" in left && "field" in right && mirrored) {
    return lowerComparison({ kind: "compare", left: right, operator: mirrored, right: left });
  }
  const field = fieldOf(left);
  if (field.error) return field;
  const place = { offset: right.offset, length: 1 };
  if ("field" in right) {
    return {
      error: fieldOf(right).error ?? { message: "a field is compared with a value, not with another field", ...place },
    };
  }
  const message = valueError(operator, right.value);
  if (message) return { error: { message, ...place } };
  return { value: { kind: "compare", field: field.value, operator, value: right.value } as Comparison };
}

function lower(syntax: ConditionSyntax, errors: ParseError[]): Expression[] {
  const kept = <T>(parsed: Parsed<T>): T[] => {
    if (parsed.error) errors.push(parsed.error);
    return parsed.error ? [] : [parsed.value];
  };
  switch (syntax.kind) {
    case "compare":
      return kept(lowerComparison(syntax));
    case "exists":
      return kept(fieldOf(syntax.operand)).map((field) => ({ kind: "exists", field }));
    case "not":
      return lower(syntax.operand, errors).map((operand) => ({ kind: "not", operand }));
    case "and":
    case "or":
      return [{ kind: syntax.kind, operands: syntax.operands.flatMap((operand) => lower(operand, errors)) }];
  }
}

export function parseCondition(typed: string): Parsed<Condition> {
  const text = typed.trim();
  if (text.length > LIMITS.conditionLength) {
    return { error: { message: `it is longer than the limit of ${LIMITS.conditionLength} characters` } };
  }
  const syntax = parseConditionSyntax(text);
  if (syntax.error) return { error: { hint: EXAMPLE, ...syntax.error } };
  const errors: ParseError[] = [];
  const [expression] = lower(syntax.value, errors);
  return expression && errors.length === 0
    ? { value: { text, expression } }
    : { error: errors[0] ?? { message: "it is empty" } };
}
