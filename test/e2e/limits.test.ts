// Nothing here is timed. Without its guard, a case runs out of the heap that it is given, or never ends.
import { describe, expect, test } from "vitest";
import { compiled, policyMd, project } from "../support/project.ts";

const MEGABYTE = 1024 * 1024;
const SMALL_HEAP = { env: { NODE_OPTIONS: "--max-old-space-size=256" } };

const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");
const frontmatter = (yaml) => ({ "POLICY.md": `---\n${yaml}\n---\n` });
const rule = (fields) => ({ "POLICY.md": policyMd({ rules: [{ id: "a", ...fields }] }) });
const condition = (text) => rule({ capability: "x", condition: text });
const THOUSANDFOLD = "{a,b}".repeat(10);

describe("refuses by the limit's name, and writes nothing", () => {
  const oversized = (file) => [`an oversized ${file}`, () => ({ [file]: " ".repeat(10 * MEGABYTE + 1) }), "10 MB"];
  const doubling = (first, next) => () =>
    frontmatter(`a0: &a0 ${first}\n${lines(40, (n) => `a${n + 1}: &a${n + 1} ${next(`[*a${n}, *a${n}]`)}`)}`);

  test.each([
    ...["POLICY.md", "akili-code.toml", ".agentkit/policy.yaml"].map(oversized),
    ["too many rules", () => frontmatter(`rules:\n${lines(50_001, (n) => `  - { id: r${n}, command: c }`)}`), "50,000"],
    ["YAML of many short lines", () => frontmatter(`description: |\n${"  a\n".repeat(2 * MEGABYTE)}`), "100,000"],
    ["YAML values with no commas", () => frontmatter(`exclude: [${'"" '.repeat(3 * MEGABYTE)}]`), "100,000"],
    [
      "a policy.yaml of one long list",
      () => ({ ".agentkit/policy.yaml": `a: [${"a,".repeat(MEGABYTE)}]\n` }),
      "100,000",
    ],
    ["nested YAML", () => frontmatter(`a: ${"[".repeat(MEGABYTE)}`), "100"],
    ["nested TOML", () => ({ "akili-code.toml": `a = ${"[".repeat(MEGABYTE)}` }), "100"],
    ["a dotted key of TOML", () => ({ "akili-code.toml": `[policy${".a".repeat(MEGABYTE)}]` }), "100"],
    ["a nested condition", () => condition(`${"not ".repeat(101)}input.a`), "100"],
    [
      "nesting by aliases",
      () => frontmatter(`a0: &a0 []\n${lines(101, (n) => `a${n + 1}: &a${n + 1} [*a${n}]`)}`),
      "100",
    ],
    ["an alias bomb", doubling("[x]", (list) => list), "1 MB"],
    ["an alias bomb of empty lists", doubling("[]", (list) => list), "1 MB"],
    ["an alias bomb of merges", doubling("{ x: 1 }", (list) => `{ <<: ${list} }`), "1 MB"],
    ["a few aliases of a long text", () => frontmatter(`a: &a ${"x".repeat(MEGABYTE / 2)}\nb: [*a, *a, *a]`), "1 MB"],
    ["a glob of many alternatives", () => rule({ paths: THOUSANDFOLD.repeat(4) }), "1024"],
    ["a glob of long alternatives", () => rule({ paths: THOUSANDFOLD + "/*a".repeat(300) }), "32768"],
    [
      "many globs of many alternatives",
      () => frontmatter(`rules:\n${lines(500, (n) => `  - { id: r${n}, paths: "${THOUSANDFOLD}" }`)}`),
      "5,000",
    ],
    ["a long glob", () => rule({ paths: "*a".repeat(10_000) }), "4096"],
    ["a long command pattern", () => rule({ command: `${"a|".repeat(10_000)}a` }), "4096"],
    ["a long condition", () => condition(`${"input.a or ".repeat(10_000)}input.b`), "65536"],
    ["a regular expression of many repeats", () => condition(`input.a matches "${"a{999}".repeat(3)}"`), "2500"],
    ["a long regular expression", () => condition(`input.a matches "${"a".repeat(1001)}"`), "1000"],
  ])("%s", (_, files, limit) => {
    const repo = project(files());
    const { exit, data } = repo.run(["compile", "--json"], SMALL_HEAP);
    expect([exit, data.diagnostics[0].message]).toEqual([1, expect.stringContaining(limit)]);
    expect(repo.has(".agentkit/generated.json")).toBe(false);
  });
});

test.each([
  ["an oversized instruction file", () => " ".repeat(10 * MEGABYTE + 1), "10 MB"],
  ["deeply nested Markdown", () => `${">".repeat(MEGABYTE)} Never run \`x\`.`, "100"],
])("%s gives no candidates, and a warning that names the limit", (_, text, limit) => {
  const { exit, data } = project({ "AGENTS.md": text() }).run(["compile", "--json"], SMALL_HEAP);
  expect(exit).toBe(0);
  expect(data.diagnostics[0]).toMatchObject({ code: "skipped_instructions", message: expect.stringContaining(limit) });
});

test("a decision refuses an oversized policy.yaml", () => {
  const repo = project({ ".agentkit/policy.yaml": " ".repeat(10 * MEGABYTE + 1) });
  expect(repo.run(["check", "--", "ls"])).toMatchObject({ exit: 1, stderr: expect.stringContaining("10 MB") });
});

test("aliases within the limit are expanded", () => {
  const repo = project(
    frontmatter(`rules:
  - &ban { id: a, command: rm, action: &hard block }
  - { <<: *ban, id: b, command: mv }
  - { id: c, command: cp, action: *hard }`),
  );
  const rules = repo.must("list").rules.filter(({ id }) => !id.startsWith("builtin:"));
  expect(rules.map(({ id, action }) => `${id} ${action}`)).toEqual(["a block", "b block", "c block"]);
});

test.each([
  ["keys", () => frontmatter(lines(5000, (n) => `key${n}: 1`))],
  ["brackets", () => frontmatter(`a: 1\n${"]\n".repeat(500_000)}`)],
  ["keys of TOML", () => ({ "akili-code.toml": `[policy]\n${lines(5000, (n) => `key${n} = 1`)}` })],
])("a file of nothing but wrong %s gives at most 100 findings", (_, files) => {
  const { exit, data } = project(files()).run(["compile", "--json"], SMALL_HEAP);
  expect(exit).toBe(1);
  expect(data.diagnostics.length).toBeLessThanOrEqual(100);
});

test("patterns that would make a matcher backtrack are analysed and answered", () => {
  const repo = compiled({
    rules: [
      { id: "stars", paths: `${"*a".repeat(30)}b`, action: "block" },
      { id: "marks", paths: `*a${"?".repeat(30)}c`, action: "warn" },
      { id: "words", command: `echo ${"*a".repeat(30)}b`, action: "block" },
      { id: "nested", capability: "x", condition: 'input.text matches "^(a+)+$"', action: "block" },
      { id: "wide", capability: "x", condition: 'input.text matches "(a|b)*b(a|b){30}"', action: "warn" },
    ],
  });
  const run = "a".repeat(200);
  const requests = (last) => [
    ["--path", run + last.replace("a", "b")],
    ["--", "echo", run + last.replace("a", "b")],
    ["--capability", "x", "--input", JSON.stringify({ text: run + last })],
  ];
  expect(requests("!").map((args) => repo.check(args).outcome)).toEqual(["allow", "allow", "allow"]);
  expect(requests("a").map((args) => repo.check(args).outcome)).toEqual(["block", "block", "block"]);
});
