import { format } from "prettier";
import { describe, expect, it } from "vitest";
import { mergeEntries } from "../../../../src/backend/native/entries.ts";

const deny = (...values) => values.map((value) => ({ at: ["permissions", "deny"], value }));
const hook = { at: ["hooks", "Stop"], value: { hooks: [{ type: "command", command: "policy hook claude" }] } };
const attempt = (text, previous, wanted) => mergeEntries({ path: "settings.json", text }, previous, wanted);
const merge = (text, previous, wanted) => attempt(text, previous, wanted).value;

describe("mergeEntries", () => {
  it.each([0, 1, 5, 6, 7, 40])("lays out a new file with %i rules as Prettier does", async (count) => {
    const wanted = [...deny(...Array.from({ length: count }, (_, n) => `Bash(p${n})`)), hook];
    const { text, owned } = merge("", [], wanted);
    expect(owned).toEqual(wanted);
    expect(text).toBe(await format(text, { parser: "json" }));
  });

  it("gives the same bytes for a list of ours, whatever it held before", () => {
    const long = deny(...Array.from("abcdefghijklmnopqrstuvwxyz"));
    expect(merge(merge("", [], long).text, long, deny("b", "a")).text).toBe(merge("", [], deny("b", "a")).text);
  });

  const theirs = { model: "mine", permissions: { allow: ["ls"], deny: ["nc"] } };
  it.each([
    ["two spaces", JSON.stringify(theirs, null, 2)],
    ["tabs", `${JSON.stringify(theirs, null, "\t")}\n`],
    ["one line", JSON.stringify(theirs)],
    ["short lists", '{\n  "permissions": { "deny": ["nc"] }\n}\n'],
    [
      "comments",
      '// Top\n{\n  "permissions": {\n    "deny": [\n      "nc" // Netcat\n    ] /* Lists */\n  } // End\n}\n',
    ],
  ])("gives back a file with %s byte for byte", (_, original) => {
    const wanted = [...deny("a", "b"), hook];
    const added = merge(original, [], wanted);
    expect(added.text).toMatch(/"nc",[^]*"a",\s+"b"[^]*policy hook claude/);
    expect(merge(added.text, added.owned, wanted)).toEqual(added);
    expect(merge(added.text, added.owned, [])).toEqual({ text: original, owned: [] });
  });

  it("follows the file's indentation", () => {
    const { text } = merge(JSON.stringify(theirs, null, 4), [], [...deny("a"), hook]);
    const expected = { ...theirs, permissions: { allow: ["ls"], deny: ["nc", "a"] }, hooks: { Stop: [hook.value] } };
    expect(text).toBe(JSON.stringify(expected, null, 4));
  });

  it("does not own an entry that the user had already", () => {
    const added = merge(JSON.stringify(theirs), [], deny("nc", "a"));
    expect(added.owned).toEqual(deny("a"));
    expect(JSON.parse(merge(added.text, added.owned, []).text)).toEqual(theirs);
  });

  it("removes outdated entries from among the user's", () => {
    const text = '{"permissions": {"deny": ["a", "mine", "b", "c", "also mine", "d"]}}';
    expect(merge(text, deny("a", "b", "c", "d"), deny("c", "e"))).toEqual({
      text: '{"permissions": {"deny": ["mine", "c", "also mine", "e"]}}',
      owned: deny("c", "e"),
    });
  });

  it("does not pull a bracket into a comment", () => {
    const { text } = merge('{"permissions": {"deny": ["mine", // Why\n"a"]}}', deny("a"), []);
    expect(text).toBe('{"permissions": {"deny": ["mine" // Why\n]}}');
  });

  it("knows an entry whose keys were reordered", () => {
    const text = '{"hooks":{"Stop":[{"hooks":[{"command":"policy hook claude","type":"command"}]}]}}';
    expect(merge(text, [hook], [hook])).toEqual({ text, owned: [hook] });
  });

  it("edits the last of two equal keys, which is the one that counts", () => {
    const { text } = merge('{"permissions": {"deny": ["x"]}, "permissions": {}}', [], deny("a"));
    expect(JSON.parse(text).permissions.deny).toEqual(["a"]);
  });

  it("needs no file once nothing is left, and keeps one that was never ours", () => {
    const wanted = [...deny("a"), hook];
    expect(merge(merge("", [], wanted).text, wanted, []).text).toBeUndefined();
    expect(merge("", wanted, []).text).toBeUndefined();
    expect(merge("{}\n", deny("a"), []).text).toBe("{}\n");
    expect(merge('// Mine\n{"permissions": {"deny": ["a"]}}', deny("a"), []).text).toBe("// Mine\n{}");
  });

  it.each([
    ['{"model": "mine",}', "invalid_syntax"],
    ['{"model": ', "invalid_syntax"],
    ["[]", "misshapen_settings"],
    ['{"permissions": null}', "misshapen_settings"],
    ['{"permissions": {"deny": "nc"}}', "misshapen_settings"],
    ["[".repeat(100_000), "limit_exceeded"],
  ])("leaves a file alone that it cannot follow (%#)", (text, code) => {
    const { value, diagnostics } = attempt(text, deny("old"), deny("a"));
    expect(diagnostics.map((each) => [each.code, each.severity])).toEqual([[code, "error"]]);
    expect(value).toEqual({ text, owned: deny("old") });
  });
});
