import { describe, expect, test } from "vitest";
import { scopeOf, withinScope } from "../../../src/instructions/file-scope.ts";
import { findBlock } from "../../../src/ir/agents-block.ts";
import { memoryProject } from "../../support/memory-project.ts";
import { policyMd } from "../../support/project.ts";

const sync = (texts) => memoryProject(texts).sync();
const codesOf = async (texts) => (await sync(texts)).codes.filter((code) => code !== "target_absent");
const NEVER = "Never run `make ship`.\n";
const RULES = [{ id: "a", command: "curl", action: "block" }];

describe("discovery reads what the hosts read", () => {
  test.each([
    [".claude/rules/deep/a.md", "project"],
    ["web/.claude/rules/a.md", "folder/web"],
    [".github/instructions/a.instructions.md", "project"],
    [".cursorrules", "project"],
    ["web/AGENTS.override.md", "folder/web"],
  ])("%s", async (file, layer) => {
    expect((await sync({ [file]: NEVER })).candidates.map(({ rule }) => rule.layer)).toEqual([layer]);
  });

  test.each([
    ["See @docs/a.md.", true],
    ["- @./docs/a.md#part", true],
    ["@docs/first.md", true],
    ["`@docs/a.md`", false],
    ["```\n@docs/a.md\n```", false],
    ["<!--\n@docs/a.md\n-->", false],
    ["Text <!-- @docs/a.md -->", false],
    ["me@docs/a.md", false],
    ["@../../docs/a.md", false],
  ])("whether %j imports", async (text, isImported) => {
    const files = { "web/CLAUDE.md": text, "web/docs/first.md": "@a.md @../CLAUDE.md", "web/docs/a.md": NEVER };
    const { candidates } = await sync(files);
    expect(candidates.map(({ rule }) => rule.id)).toEqual(isImported ? ["folder/web:no-make-ship"] : []);
  });

  test("`sources` names the usual file that it leaves out, unless that is excluded", async () => {
    const texts = { "AGENTS.md": NEVER, "docs/a.md": "" };
    expect(await codesOf({ ...texts, "POLICY.md": policyMd({ sources: ["docs/a.md"] }) })).toEqual([
      "unlisted_instructions",
    ]);
    expect(
      await codesOf({ ...texts, "POLICY.md": policyMd({ sources: ["docs/a.md"], exclude: ["AGENTS.md"] }) }),
    ).toEqual([]);
  });
});

test.each([
  ["globs: ios/**", "*.json", ["ios/**/*.json"]],
  ["paths:\n  - 'ios/**/*'\n  - mac/", "gen/", ["ios/**/gen/", "mac/**/gen/"]],
  ['applyTo: "**/*.ts"', "gen/", ["**/gen/**/*.ts"]],
  ['applyTo: "**/*.ts"', "yarn.lock", ["yarn.lock"]],
  ["globs: ios/**/*.swift", "ios/gen/", ["ios/gen/**/*.swift"]],
  ["globs: ios/**/*.swift", "tools/gen/", ["tools/gen/"]],
  ['applyTo: "**"', "gen/", ["gen/"]],
])("under %j, %s is %j", (field, glob, expected) => {
  expect(withinScope({ paths: [glob] }, scopeOf(`---\n${field}\n---\n`)).paths).toEqual(expected);
});

describe("a POLICY.md in a folder", () => {
  const layersOf = async (text, others = {}) => {
    const { document, codes } = await sync({ "docs/POLICY.md": text, ...others });
    return [document.policy.layers.length, codes];
  };

  test.each(["We keep your data.", "---\ntitle: Terms\nname: a\nmode: wide\ntags: [a\n---\n"])(
    "is someone else's: %j",
    async (text) => {
      expect(await layersOf(text)).toEqual([0, []]);
    },
  );

  test("is ours with an empty list of rules, a near miss of a key, or a skill beside it", async () => {
    expect(await layersOf("---\nrules: []\n---\nProse.")).toEqual([1, []]);
    expect(await layersOf("---\nrule: []\n---\n")).toEqual([1, ["unknown_key"]]);
    expect(await layersOf("Prose.", { "docs/SKILL.md": "" })).toEqual([1, []]);
  });

  test("is named when it is no longer read", async () => {
    const project = memoryProject({ "docs/POLICY.md": "---\nrules: []\n---\nProse." });
    await project.sync();
    project.texts["docs/POLICY.md"] = "Prose.";
    expect((await project.sync()).removed).toEqual([{ kind: "source", name: "docs/POLICY.md" }]);
  });
});

describe("a ban that could never bind is an error", () => {
  const protecting = (glob) => ({ "POLICY.md": policyMd({ rules: [{ id: "a", paths: [glob], action: "block" }] }) });

  test.each([
    "*.py[co]",
    "*.[ch]",
    "log[0-9].txt",
    "[Bb]in/",
    "*.pem|*.key",
    "*.pem,*.key",
    "*.@(pem|key)",
    "/etc/hosts",
    "^a.*",
    "C:\\src",
  ])("%s", async (glob) => expect(await codesOf(protecting(glob))).toEqual(["invalid_pattern"]));

  test.each([
    "app/[id]/",
    "app/[user-id].tsx",
    "app/[...slug]/",
    "app/(shop)/",
    "*.{pem,key}",
    "/tmp/",
    "/var/cache/",
    "//etc/hosts",
  ])("but not %s", async (glob) => expect(await codesOf(protecting(glob))).toEqual([]));

  test.each([
    { "akili-code.toml": '[tool.policy]\nblocked_commands = ["a"]' },
    { "akili-code.toml": '[polcy]\ndisabled_tools = ["git"]' },
    { "akili-code.toml": "bypass = false\n[policy]" },
    { "web/akili-code.toml": '[policy]\nblocked_commands = ["a"]' },
    { "web/policy.md": policyMd({ rules: RULES }) },
    { "AGENTS.md": policyMd({ rules: RULES }) },
  ])("%j", async (texts) => expect(await codesOf(texts)).toEqual(["misplaced_ban"]));

  test("but not another tool's key, or an example in a page", async () => {
    const page = "```yaml\nrules:\n  - id: a\n```";
    expect(await codesOf({ "akili-code.toml": '[mcp.a]\ndisabled_tools = ["b"]', "docs/policy.md": page })).toEqual([]);
  });

  test.each([{ rules: [{ id: "a", capability: "mcp__a__b", action: "block" }] }, { disabled_tools: ["WebFetch"] }])(
    "%j",
    async (frontmatter) => {
      expect(await codesOf({ "POLICY.md": policyMd(frontmatter) })).toEqual(["invalid_pattern"]);
    },
  );

  test("but not in a policy.yaml that is stored already", async () => {
    const stored = "schema_version: 1\nrules:\n  - { id: a, paths: ['*.py[co]'], action: block }\n";
    expect(await codesOf({ ".agentkit/policy.yaml": stored })).toEqual([]);
  });
});

test("a check that a rule blocks is reported, unless it has another command", async () => {
  const rules = [...RULES, { id: "b", when_changed: "**", checks: "smoke", action: "warn" }];
  const withCommands = (smoke) => codesOf({ "POLICY.md": policyMd({ rules, check_commands: { smoke } }) });
  expect([await withCommands(["curl -f *"]), await withCommands(["curl", "wget"])]).toEqual([["blocked_check"], []]);
});

test("a ban on force-pushing to one branch gives no warning", async () => {
  expect((await memoryProject({ "AGENTS.md": "Never force-push to `main`." }).adoptAll()).codes).toEqual([]);
});

test.each([
  { "POLICY.md": policyMd({ min_version: "9.1", new_key: true }) },
  { "akili-code.toml": '[policy]\nmin_version = "9.1"' },
  {
    ".agentkit/policy.yaml":
      "schema_version: 1\nlayers:\n  - { layer: team, file: a, min_version: '9.1', new_key: 1 }\n",
  },
])("an older program refuses %j by name", async (texts) => expect(await codesOf(texts)).toEqual(["version_too_old"]));

test("dense YAML is refused by its count of values", async () => {
  expect(await codesOf({ "POLICY.md": `---\nexclude: [${"a,".repeat(500_000)}a]\n---\n` })).toEqual(["limit_exceeded"]);
});

test("our block is found after a formatter has escaped it, and not in a comment", () => {
  const block = '<policy_system priority="1">\n</policy_system>\n';
  const states = [
    block.replace(/<(\/?)policy_/g, "\\<$1policy\\_"),
    `<!--\n${block}-->`,
    `<!-- never closed\n\n${block}`,
  ];
  expect(states.map((text) => findBlock(text).state)).toEqual(["found", "absent", "found"]);
});

test("a folder's rules are told in that folder, unless it is a project of its own", async () => {
  const nested = Object.fromEntries(["a", "b"].map((folder) => [`${folder}/POLICY.md`, policyMd({ rules: RULES })]));
  const project = memoryProject({ ...nested, "b/.agentkit/policy.yaml": "" });
  await project.sync();
  const tells = ["AGENTS.md", "a/AGENTS.md", "b/AGENTS.md"].map((path) => project.texts[path]?.includes("curl"));
  expect(tells).toEqual([false, true, undefined]);
  project.texts["a/POLICY.md"] = policyMd({ rules: [] });
  await project.sync();
  expect(project.texts["a/AGENTS.md"]).toBeUndefined();
});
