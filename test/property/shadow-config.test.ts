import fc from "fast-check";
import { expect, test } from "vitest";
import { valueAt } from "../../src/base/collections.ts";
import { parseConfig } from "../../src/shadow/consent/config-files.ts";
import { editConfig } from "../../src/shadow/consent/edit-config.ts";
import { KEYS } from "../../src/shadow/consent/preferences.ts";

const SAVED = [
  "",
  "semantic_decision: # c1\n",
  "# c1\nsemantic_decision: { enabled: true } # c2\n# c3\n",
  `# c1
editor: vi # c2
semantic_decision: # c3
  # c4
  enabled: true # c5

  # c6
  provider: "typesafe"
  consumers: # c7
    # c8
    fix-complexity: true # c9
    # c10
  model: clef
  # c11

# c12
theme: dark
`,
];

const edits = fc.array(
  fc.tuple(fc.constantFrom(...KEYS.keys()), fc.constantFrom(undefined, undefined, true, false, 100, "null")),
  { size: "medium", maxLength: 20 },
);

test("any run of edits changes just the keys that it names, and keeps every comment", () => {
  const valuesIn = (text) =>
    Object.fromEntries([...KEYS.keys()].map((key) => [key, valueAt(parseConfig(text, "f"), key.split("."))]));
  const commentsIn = (text) => (text.match(/# c\d+/g) ?? []).toSorted();
  fc.assert(
    fc.property(fc.constantFrom(...SAVED), edits, (saved, steps) => {
      const edited = steps.reduce((text, [key, value]) => editConfig(text, "f", key, value), saved);
      expect(valuesIn(edited)).toEqual({ ...valuesIn(saved), ...Object.fromEntries(steps) });
      expect(commentsIn(edited)).toEqual(commentsIn(saved));
    }),
  );
});
