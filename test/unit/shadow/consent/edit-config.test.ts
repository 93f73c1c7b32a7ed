import { expect, test } from "vitest";
import { editConfig } from "../../../../src/shadow/consent/edit-config.ts";

const edit = (saved, key, value) => editConfig(saved, "config.yaml", `semantic_decision.${key}`, value);
const OFF = "semantic_decision:\n  enabled: false\n";

test.each([
  ["", OFF],
  ["# mine", `# mine\n${OFF}`],
  ["---\na: 1\n...\n", `---\na: 1\n${OFF}...\n`],
  ["semantic_decision:\nb: 1\n", `${OFF}b: 1\n`],
  ["semantic_decision: {}\n", OFF],
  ["\uFEFFa: 1\r\n", `\uFEFFa: 1\n${OFF}`.replaceAll("\n", "\r\n")],
  ["semantic_decision:\n    enabled: true # why\n", "semantic_decision:\n    enabled: false # why\n"],
  ['{"semantic_decision": {"enabled": true}}', '{ "semantic_decision": { "enabled": false } }\n'],
])("setting a key in %j", (saved, expected) => {
  expect(edit(saved, "enabled", false)).toBe(expected);
});

test("other sections keep their bytes", () => {
  const [above, below] = ["# top\nmode:   0755\nlist:\n- a\n\n\n# ours\n", "\n# theirs\nid: 12345678901234567890\n"];
  expect(edit(`${above}semantic_decision:\n  enabled: true\n${below}`, "enabled", false)).toBe(above + OFF + below);
});

test("a string that looks like a number stays a string", () => {
  expect(edit("", "model", "1.10")).toBe('semantic_decision:\n  model: "1.10"\n');
});

test.each([
  "base: &base {enabled: true}\nsemantic_decision: *base\n",
  "semantic_decision: &base {enabled: true}\nother: *base\n",
  "base: &base {semantic_decision: {provider: typesafe}}\n<<: *base\n",
  "semantic_decision: [enabled]\n",
])("%j is left to a person", (saved) => {
  expect(() => edit(saved, "enabled", false)).toThrow("edit the file by hand");
});
