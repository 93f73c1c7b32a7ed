import * as prettier from "prettier";
import { expect, test } from "vitest";
import { memoryProject } from "../../support/memory-project.ts";
import { policyMd } from "../../support/project.ts";

const rules = [
  { id: "no-curl", command: "curl", action: "block", reason: 'Use the "signed" client, which retries for you.' },
];
const everything = { rules, targets: ["codex", "claude", "gemini", "guardian", "agents-md"], hooks: ["codex"] };

test("the block stays where it is moved, and an example of it in a fence is no block", async () => {
  const example = '```\n<policy_system priority="1">\n```\n';
  const repo = memoryProject({ "POLICY.md": policyMd({ rules }), "AGENTS.md": example });
  await repo.sync();
  repo.texts["AGENTS.md"] = `${repo.texts["AGENTS.md"].slice(example.length + 1)}\n${example}`;
  repo.edit("POLICY.md", "command: curl", "command: wget");
  await repo.sync();
  expect(repo.texts["AGENTS.md"]).toMatch(
    /^<policy_system[^]*`wget`[^]*<\/policy_system>\n\n```\n<policy_system priority="1">\n```\n$/,
  );
});

test.each(["Ours.\n", "\uFEFF# Ours\r\n\r\nText.\r\n"])("switching every target off gives %j back", async (own) => {
  const theirs = { "AGENTS.md": own, ".claude/settings.json": '{\n\t"model": "opus"\n}\n' };
  const repo = memoryProject({ "POLICY.md": policyMd(everything), ...theirs });
  await repo.sync();
  expect(repo.texts["AGENTS.md"]).not.toBe(own);
  repo.texts["POLICY.md"] = policyMd({ rules, targets: [] });
  await repo.sync();
  expect(Object.fromEntries(Object.entries(repo.texts).filter(([path]) => !/^\.agentkit|POLICY/.test(path)))).toEqual(
    theirs,
  );
});

test("choosing one target leaves the outputs of the others as they are", async () => {
  const repo = memoryProject({ "POLICY.md": policyMd(everything) });
  await repo.sync();
  repo.edit("POLICY.md", "command: curl", "command: wget");
  expect((await repo.sync({ targets: ["guardian"] })).changed).toEqual([
    ".agentkit/policy.yaml",
    ".agentkit/guardian.md",
  ]);
  await repo.sync();
  expect(repo.texts[".claude/settings.json"]).not.toContain("Bash(curl");
});

const UNSTYLED =
  "Title\n=====\n\n* a\n* b\n\n***\n\n1) c\n1) d\n\n|x|y|\n|:-|-|\n|long cell|2|\n\n## End ##\n\n~~~sh\nls\n~~~\n";

test("files that a formatter has restyled are up to date, until their meaning changes", async () => {
  const repo = memoryProject({
    "POLICY.md": policyMd(
      everything,
      `Keep *every* change small, and explain it in the commit message.\n\n${UNSTYLED}`,
    ),
  });
  await repo.sync();
  const style = { printWidth: 30, proseWrap: "always", singleQuote: true, tabWidth: 4, endOfLine: "crlf" };
  for (const filepath of Object.keys(repo.texts).filter(
    (path) => /\.(md|yaml|json)$/.test(path) && path !== "POLICY.md",
  )) {
    repo.texts[filepath] = await prettier.format(repo.texts[filepath], { filepath, ...style });
  }
  repo.edit(".codex/rules/policy.rules", /,\n\)/, "\n)");
  expect((await repo.sync()).changed).toEqual([]);

  repo.edit("POLICY.md", "command: curl", "command: curl*");
  expect((await repo.sync()).changed).toEqual(
    expect.arrayContaining([".agentkit/policy.yaml", ".agentkit/guardian.md", "AGENTS.md"]),
  );
  expect(repo.texts[".agentkit/policy.yaml"]).not.toMatch(/[^\r]\n/);
});

test("generated.json cannot make us remove a file of the user's", async () => {
  const manifest = JSON.stringify({ schema_version: 1, outputs: [{ path: "src/main.ts", kind: "file" }] });
  const repo = memoryProject({ ".agentkit/generated.json": manifest, "src/main.ts": "" });
  expect(await repo.sync()).toMatchObject({ codes: ["unknown_value"], changed: [] });
});

test("the settings of a policy.yaml that stands alone are kept, and so are those of an absent POLICY.md", async () => {
  const alone = memoryProject({ ".agentkit/policy.yaml": "schema_version: 1\nbypass: false\n" });
  await alone.sync();
  expect(alone.texts[".agentkit/policy.yaml"]).toContain("bypass: false");

  const declared = memoryProject({ "POLICY.md": policyMd({ bypass: false, rules }) });
  await declared.sync();
  delete declared.texts["POLICY.md"];
  await declared.sync();
  expect(declared.texts[".agentkit/policy.yaml"]).toMatch(/bypass: false[^]*curl/);
});

test.each(["    ", "\t"])("an example of the block that is indented by %j is the user's text", async (indent) => {
  const lines = ['<policy_system priority="1">', "mine", "</policy_system>"];
  const example = `For example:\n\n${lines.map((line) => `${indent}${line}\n`).join("")}`;
  const repo = memoryProject({ "POLICY.md": policyMd({ rules }), "AGENTS.md": example });
  await repo.sync();
  expect(repo.texts["AGENTS.md"]).toContain(`${example}\n<policy_system`);
});
