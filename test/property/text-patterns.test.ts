import fc from "fast-check";
import { expect, test } from "vitest";
import { compareText } from "../../src/base/collections.ts";
import { parseRegex } from "../../src/frontend/text-pattern.ts";
import { matchesRegex } from "../../src/patterns/regex.lazy.ts";
import { mayMatch } from "../../src/patterns/words.ts";
import { evaluateEdit } from "../../src/engine/written.ts";
import { evalContextOf } from "../../src/engine/context.ts";
import { ruleIndexOf } from "../../src/engine/rule-index.ts";
import { EMPTY_SYSTEM } from "../../src/ir/system.ts";
import { policyOf } from "../support/policy.ts";

const joinedFrom = (pieces, maxLength) =>
  fc.array(fc.constantFrom(...pieces), { maxLength }).map((each) => each.join(""));

test("a regular expression's hints never rule out a text that it matches", () => {
  const regex = joinedFrom(
    ["a", "B", "ab", "\\.", ".", "*", "?", "+", "|", "(a|.)", "[a|(]", "{0,2}", "\\b", "\\x61", "(?i)", "^"],
    6,
  );
  const check = (source, texts) => {
    const { value } = parseRegex(source);
    for (const text of value ? texts.filter((each) => matchesRegex(source, each)) : [])
      expect(mayMatch(value, text.toLowerCase())).toBe(true);
  };
  fc.assert(fc.property(regex, fc.array(joinedFrom(["a", "A", "b", "B", ".", " "], 4), { minLength: 20 }), check), {
    numRuns: 500,
  });
});

test("a rewrite of a file has one match for each forbidden line that the file has more often than before", () => {
  const ruleIndex = ruleIndexOf(policyOf([{ forbid: "p" }]));
  const text = joinedFrom(["p\n", "  p\n", "p q\r\n", "q\n", "\n"], 8);
  const count = (file, line) => file.split("\n").filter((each) => each.trim() === line).length;
  const check = (before, after) => {
    const context = evalContextOf(ruleIndex, { ...EMPTY_SYSTEM, readText: () => before });
    const content = () => ({ text: after, appends: false });
    const { objections } = evaluateEdit(context, {
      kind: "path",
      access: "write",
      path: "/project/a",
      recursive: false,
      content,
    });
    const expected = ["p", "p q"].flatMap((line) =>
      Array(Math.max(0, count(after, line) - count(before, line))).fill(line),
    );
    expect(objections.map(({ at }) => after.split("\n")[at.line - 1].trim()).toSorted(compareText)).toEqual(expected);
  };
  fc.assert(fc.property(text, text, check), { numRuns: 300 });
});
