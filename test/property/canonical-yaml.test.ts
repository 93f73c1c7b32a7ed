import fc from "fast-check";
import { expect, test } from "vitest";
import { readCanonicalYaml } from "../../src/frontend/data/canonical-yaml.ts";
import { readStoredYaml, readYaml } from "../../src/frontend/data/yaml.ts";
import { yamlMapping } from "../../targets/policy-yaml/yaml-text.ts";

const PIECES = `a b: Null true no 1.10 -1 007 0x1f ~ # - ? , [ ] {} " ' \\ \\n |- > &x *x !t % @ << --- é 😀`.split(" ");
const piece = fc.constantFrom(...PIECES, " ", "  ", "\n", "\n\n", "\n  ", ": ", " #", "- ", "\t", "\r", "\u00A0");
const text = fc.array(piece, { maxLength: 4 }).map((pieces) => pieces.join(""));
const key = fc.oneof(fc.constantFrom("id", "name", "when", "a.b", "two words", "__proto__"), text);
const scalar = fc.oneof(text, fc.constantFrom("git push -f", "/dist/", "one\n\n  two", true, 0, -3, 2.5));
const { mapping } = fc.letrec((tie) => ({
  mapping: fc.dictionary(key, tie("value"), { minKeys: 1, maxKeys: 3 }),
  value: fc.oneof({ maxDepth: 2 }, scalar, fc.array(scalar), fc.array(tie("mapping"), { maxLength: 2 }), tie("mapping")),
}));
const written = fc
  .tuple(fc.array(mapping, { minLength: 1, maxLength: 3 }), mapping)
  .map(([rules, settings]) => `# top\n${yamlMapping({ rules, ...settings })}\n`.replace(/^(?= {2}- )/m, "  # rule\n"));

/** A few characters are typed into a written file, or over a part of it. */
const edited = fc
  .tuple(written, fc.nat(), fc.nat(3), text)
  .map(([yaml, at, length, typed]) => yaml.slice(0, at % yaml.length) + typed + yaml.slice((at % yaml.length) + length));

function outcomeOf({ value: yaml, diagnostics }) {
  const spansOf = ([name, value]) => [
    yaml.spanOf([name], "key"),
    ...(Array.isArray(value) ? value.map((_, index) => yaml.spanOf([name, index])) : []),
  ];
  return yaml ? { ...yaml, spanOf: Object.entries(yaml.value).map(spansOf) } : diagnostics;
}

test.each(Object.entries({ written, edited }))("the fast reader agrees with the yaml package on %s files", (_, files) => {
  let accepted = 0;
  fc.assert(
    fc.property(files, (yaml) => {
      const file = { path: "policy.yaml", text: yaml };
      if (readCanonicalYaml(yaml, new Set())) accepted += 1;
      expect(outcomeOf(readStoredYaml(file))).toEqual(outcomeOf(readYaml(file)));
    }),
    { numRuns: 1000 },
  );
  expect(accepted).toBeGreaterThan(50);
});
