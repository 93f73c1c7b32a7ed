import fc from "fast-check";
import { expect, test } from "vitest";
import { readSimpleYaml } from "../../src/frontend/data/simple-yaml.ts";
import { parseYaml, readYaml } from "../../src/frontend/data/yaml.ts";
import { yamlMapping } from "../../targets/policy-yaml/yaml-text.ts";

const PIECES = `a b: Null true no 1.10 -1 007 0x1f ~ # - ? , [ ] {} " ' \\ \\n |- > &x *x !t % @ << --- é 😀`.split(
  " ",
);
const piece = fc.constantFrom(...PIECES, " ", "  ", "\n", "\n\n", "\n  ", ": ", " #", "- ", "\t", "\r", "\u00A0");
const text = fc.array(piece, { maxLength: 4 }).map((pieces) => pieces.join(""));
const key = fc.oneof(fc.constantFrom("id", "name", "when", "a.b", "two words", "__proto__"), text);
const scalar = fc.oneof(text, fc.constantFrom("git push -f", "/dist/", "one\n\n  two", true, 0, -3, 2.5));
const { mapping } = fc.letrec((tie) => ({
  mapping: fc.dictionary(key, tie("value"), { minKeys: 1, maxKeys: 3 }),
  value: fc.oneof(
    { maxDepth: 2 },
    scalar,
    fc.array(scalar, { maxLength: 3 }),
    fc.array(tie("mapping"), { maxLength: 2 }),
    tie("mapping"),
  ),
}));
const written = fc
  .tuple(fc.array(mapping, { minLength: 1, maxLength: 3 }), mapping)
  .map(([rules, settings]) => `# top\n${yamlMapping({ rules, ...settings })}\n`.replace(/^(?= {2}- )/m, "  # rule\n"));

const gap = fc.constantFrom("", "", "\n", "# note\n", "  # note\n", "\n  # note\n\n");
const typedRule = fc.oneof(
  mapping.map((rule) => JSON.stringify(rule)),
  text.map((words) => `{ id: a, paths: [b, "c"], reason: It is${words} }`),
  fc.tuple(gap, text).map(([between, words]) => `id: a\n${between}    reason: It is${words}`),
);
const typed = fc
  .tuple(fc.array(fc.tuple(typedRule, gap), { minLength: 1, maxLength: 2 }), fc.constantFrom("", "name: x\n"))
  .map(([rules, last]) => `rules:\n${rules.map(([rule, after]) => `  - ${rule}\n${after}`).join("")}${last}`);

/** A few characters are put into a file, or over a part of it. */
const edited = fc
  .tuple(fc.oneof(written, typed), fc.noBias(fc.nat()), fc.nat(2), fc.oneof(piece, fc.constant("")))
  .map(([yaml, at, length, put]) => yaml.slice(0, at % yaml.length) + put + yaml.slice((at % yaml.length) + length));

function outcomeOf({ value: yaml, diagnostics }) {
  const spansOf = ([name, value]) => [
    yaml.spanOf([name], "key"),
    ...(Array.isArray(value) ? value.map((_, index) => yaml.spanOf([name, index])) : []),
  ];
  return yaml ? { ...yaml, spanOf: Object.entries(yaml.value).map(spansOf) } : diagnostics;
}

test.each(Object.entries({ written, typed, edited }))(
  "the fast reader agrees with the yaml package on %s files",
  (_, files) => {
    let accepted = 0;
    fc.assert(
      fc.property(files, (yaml) => {
        const file = { path: "policy.yaml", text: yaml };
        if (readSimpleYaml(yaml, 0, new Set())) accepted += 1;
        expect(outcomeOf(readYaml(file))).toEqual(outcomeOf(parseYaml(file, { start: 0, end: yaml.length })));
      }),
      { numRuns: Number(process.env.RUNS ?? 500) },
    );
    expect(accepted).toBeGreaterThan(20);
  },
);
