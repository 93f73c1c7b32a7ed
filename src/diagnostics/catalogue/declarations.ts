import type { ParseError } from "../../base/errors.ts";
import { nearest } from "../../base/suggest.ts";
import { clipped, joined, quoted } from "../../base/text.ts";
import { define } from "../diagnostic.ts";

function suggestion(typed: string, known: readonly string[], lead: string): string {
  const meant = nearest(typed, known);
  return meant ? `did you mean ${quoted(meant)}?` : `${lead} ${joined(known.map(quoted), "or")}`;
}

export const unknownKey = define<{ key: string; known: readonly string[] }>({
  code: "unknown_key",
  severity: "error",
  explanation: "The key means nothing here. It is an error, since a misspelt key would silently weaken a rule.",
  describe: ({ key, known }) => ({
    message: `unknown key ${quoted(clipped(key, 80))}`,
    hint: suggestion(key, known, "a key here is"),
  }),
});

export const missingKey = define<{ keys: readonly string[] }>({
  code: "missing_key",
  severity: "error",
  explanation: "Something needed is left out, such as a rule's `id`, or the field that says what the rule is about.",
  describe: ({ keys }) => ({ message: `this needs ${joined(keys.map(quoted), "or")}` }),
});

export const unknownValue = define<{ key: string; value: string; known: readonly string[] }>({
  code: "unknown_value",
  severity: "error",
  explanation: "The key takes one of a few words, and this is none of them. Not every kind of rule takes every action.",
  describe: ({ key, value, known }) => ({
    message: `${quoted(key)} cannot be ${quoted(clipped(value, 80))} here`,
    hint: suggestion(value, known, "it can be"),
  }),
});

export const invalidValue = define<{ key?: string; problem: string; hint?: string }>({
  code: "invalid_value",
  severity: "error",
  explanation: "The value is of the wrong type, empty, or out of range.",
  describe: ({ key, problem, hint }) => ({ message: `${key === undefined ? "this" : quoted(key)} ${problem}`, hint }),
});

export const misplacedField = define<{ field: string; kind: string }>({
  code: "misplaced_field",
  severity: "error",
  explanation: "A rule has a field of another kind of rule. One rule is about commands, paths, checks or capabilities.",
  describe: ({ field, kind }) => ({
    message: `${quoted(field)} is not a field of a ${quoted(kind)} rule`,
    hint: "write a rule of its own for it",
  }),
});

export const invalidPattern = define<{ what: string; error: ParseError }>({
  code: "invalid_pattern",
  severity: "error",
  explanation: "A command pattern, a path pattern, a capability pattern or a condition cannot be parsed.",
  describe: ({ what, error }) => ({ message: `invalid ${what}: ${error.message}`, hint: error.hint }),
});

export const duplicateId = define<{ id: string }>({
  code: "duplicate_id",
  severity: "error",
  explanation: "Two rules of one layer have one id, so a decision could not say which of them it means.",
  describe: ({ id }) => ({ message: `two rules have the id ${quoted(id)}`, hint: "rename one of them" }),
});

export const ignoredSetting = define<{ key: string; countsIn: string }>({
  code: "ignored_setting",
  severity: "warning",
  explanation:
    "The setting has no effect where it stands. Some count only in the root POLICY.md, and once that file exists it replaces any that were written into policy.yaml.",
  describe: ({ key, countsIn }) => ({ message: `${quoted(key)} has no effect here`, hint: `set it in ${countsIn}` }),
});

export const invalidWaiver = define<{ id: string; exists: boolean; waivable: readonly string[] }>({
  code: "invalid_waiver",
  severity: "error",
  explanation:
    "`waive` names a rule that does not exist, or one that is not of a preset, a pack or the built-in layer. `builtin:email` cannot be waived.",
  describe: ({ id, exists, waivable }) => {
    const meant = waivable.find((each) => each.endsWith(`:${id}`)) ?? nearest(id, waivable);
    return {
      message: exists ? `${quoted(id)} cannot be waived` : `there is no rule ${quoted(id)} to waive`,
      hint:
        meant && !exists
          ? `did you mean ${quoted(meant)}?`
          : "only a rule of a preset or a pack, or a built-in rule other than `builtin:email`, can be waived",
    };
  },
});

export const testFailed = define<{ asked: string; expected: string; actual: string; explanation: string }>({
  code: "test_failed",
  severity: "error",
  explanation: "An entry under `tests` did not get the answer that it expects.",
  describe: ({ asked, expected, actual, explanation }) => ({
    message: `expected ${expected} for ${asked}, but got ${actual}`,
    notes: [explanation],
  }),
});
