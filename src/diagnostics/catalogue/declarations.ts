import type { ParseError } from "../../base/errors.ts";
import { nearest } from "../../base/suggest.ts";
import { clipped, joined, quoted } from "../../base/text.ts";
import { defineError, defineWarning } from "../diagnostic.ts";

function suggestion(typed: string, known: readonly string[], lead: string): string {
  const meant = nearest(typed, known);
  return meant ? `did you mean ${quoted(meant)}?` : `${lead} ${joined(known.map(quoted), "or")}`;
}

export const unknownKey = defineError<{ key: string; known: readonly string[] }>("unknown_key", {
  explanation: "The key means nothing here. It is an error, since a misspelt key would silently weaken a rule.",
  message: ({ key }) => `unknown key ${quoted(clipped(key, 80))}`,
  hint: ({ key, known }) => suggestion(key, known, "a key here is"),
});

export const missingKey = defineError<{ keys: readonly string[] }>("missing_key", {
  explanation: "Something needed is left out, such as a rule's `id`, or the field that says what the rule is about.",
  message: ({ keys }) => `this needs ${joined(keys.map(quoted), "or")}`,
});

export const unknownValue = defineError<{ key: string; value: string; known: readonly string[] }>("unknown_value", {
  explanation: "The key takes one of a few words, and this is none of them. Not every kind of rule takes every action.",
  message: ({ key, value }) => `${quoted(key)} cannot be ${quoted(clipped(value, 80))} here`,
  hint: ({ value, known }) => suggestion(value, known, "it can be"),
});

export const invalidValue = defineError<{ key?: string; problem: string; hint?: string }>("invalid_value", {
  explanation: "The value is of the wrong type, empty, or out of range.",
  message: ({ key, problem }) => `${key === undefined ? "this" : quoted(key)} ${problem}`,
  hint: ({ hint }) => hint,
});

export const misplacedField = defineError<{ field: string; kind: string }>("misplaced_field", {
  explanation: "A rule has a field of another kind of rule. One rule is about commands, paths, checks or capabilities.",
  message: ({ field, kind }) => `${quoted(field)} is not a field of a ${quoted(kind)} rule`,
  hint: "write a rule of its own for it",
});

export const invalidPattern = defineError<{ what: string; error: ParseError }>("invalid_pattern", {
  explanation: "A command pattern, a path pattern, a capability pattern or a condition cannot be parsed.",
  message: ({ what, error }) => `invalid ${what}: ${error.message}`,
  hint: ({ error }) => error.hint,
});

export const duplicateId = defineError<{ id: string }>("duplicate_id", {
  explanation: "Two rules of one layer have one id, so a decision could not say which of them it means.",
  message: ({ id }) => `two rules have the id ${quoted(id)}`,
  hint: "rename one of them",
});

export const ignoredSetting = defineWarning<{ key: string; countsIn: string }>("ignored_setting", {
  explanation:
    "The setting has no effect where it stands. Some count only in the root POLICY.md, and once that file exists it replaces any that were written into policy.yaml.",
  message: ({ key }) => `${quoted(key)} has no effect here`,
  hint: ({ countsIn }) => `set it in ${countsIn}`,
});

export const invalidWaiver = defineError<{ id: string; exists: boolean; waivable: readonly string[] }>(
  "invalid_waiver",
  {
    explanation:
      "`waive` names a rule that does not exist, or one that is not of a preset, a pack or the built-in layer. `builtin:email` cannot be waived.",
    message: ({ id, exists }) =>
      exists ? `${quoted(id)} cannot be waived` : `there is no rule ${quoted(id)} to waive`,
    hint({ id, exists, waivable }) {
      const meant = waivable.find((each) => each.endsWith(`:${id}`)) ?? nearest(id, waivable);
      return meant && !exists
        ? `did you mean ${quoted(meant)}?`
        : "only a rule of a preset or a pack, or a built-in rule other than `builtin:email`, can be waived";
    },
  },
);

export const testFailed = defineError<{ asked: string; expected: string; actual: string; explanation: string }>(
  "test_failed",
  {
    explanation: "An entry under `tests` did not get the answer that it expects.",
    message: ({ asked, expected, actual }) => `expected ${expected} for ${asked}, but got ${actual}`,
    notes: ({ explanation }) => [explanation],
  },
);
