import { weaklyMemoised } from "../../../base/collections.ts";
import { escapeRegExp } from "../../../base/text.ts";
import type { Comparison } from "../../../ir/condition.ts";
import { compare } from "../../../patterns/condition.ts";
import { alternativesOf } from "../../../patterns/parse-glob.ts";
import { globSet } from "../texts/glob-set.ts";
import { ANYTHING, oneOf, type TextSet, unionOf, wildcardSet } from "../texts/text-set.ts";

const DAY_IN_MS = 24 * 60 * 60 * 1000;

/** Dates are compared as texts, and a witness should be a date too. */
function neighbours(text: string): string[] {
  const time = /^\d{4}-\d\d-\d\d$/.test(text) ? Date.parse(text) : NaN;
  if (Number.isNaN(time)) return [text];
  return [time, time + DAY_IN_MS, time - DAY_IN_MS].map((each) => new Date(each).toISOString().slice(0, 10));
}

/** The texts that sort before `bound`: its prefixes, and those that first differ from it by a lower character. */
function beforeRegex(bound: string): string {
  return Array.from(bound).reduceRight((rest, letter) => {
    const lower = `[^\\u{${letter.codePointAt(0)?.toString(16)}}-\\u{10ffff}]`;
    return `(?:|${lower}${ANYTHING}|${escapeRegExp(letter)}${rest})`;
  }, "[]");
}

function globsSet(pattern: string): TextSet {
  const alternatives = alternativesOf(pattern);
  return unionOf((alternatives.error ? [] : alternatives.value).map((each) => globSet(each.split("/"))));
}

/** The texts for which a comparison is true or, if `inverted`, false. The comparison must pass `isAboutText`. */
export const comparisonSet = weaklyMemoised((comparison: Comparison): { set: TextSet; inverted: boolean } => {
  const { operator, value } = comparison;
  const text = String(value);
  const inverted = operator === "!=" || operator === ">" || operator === ">=";
  const described = (set: Omit<TextSet, "has">): { set: TextSet; inverted: boolean } => ({
    set: { ...set, has: (each) => compare(comparison, each) !== inverted },
    inverted,
  });
  switch (operator) {
    case "==":
    case "!=":
      return described(oneOf([text]));
    case "in":
      return described(oneOf(value.filter((item) => typeof item === "string")));
    case "contains":
      return described(wildcardSet(["", text, ""]));
    case "starts_with":
      return described(wildcardSet([text, ""]));
    case "ends_with":
      return described(wildcardSet(["", text]));
    case "glob":
      return described(globsSet(text));
    case "matches":
      return described({ regex: text, isSearch: true });
    case "<":
    case ">=":
      return described({ regex: beforeRegex(text), suggestions: neighbours(text) });
    case "<=":
    case ">":
      return described({ regex: `${beforeRegex(text)}|${escapeRegExp(text)}`, suggestions: neighbours(text) });
  }
});
