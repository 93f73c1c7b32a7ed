import { format } from "prettier";
import { describe, expect, it } from "vitest";
import { HOSTS } from "../../../targets/index.ts";
import { filesOf } from "../../support/hosts.ts";
import { memoryProject } from "../../support/memory-project.ts";
import { policyOf } from "../../support/policy.ts";
import { policyMd } from "../../support/project.ts";

const [codexWiring, claudeWiring, geminiWiring, copilotWiring] = ["codex", "claude", "gemini", "copilot"].map(
  (name) => HOSTS[name].backEnd().wiring,
);
describe("the warnings of a wiring", () => {
  const [off, on] = ['{"disableAllHooks": true}', '{"disableAllHooks": false}'];
  it.each([
    [{ ".claude/settings.json": off }, claudeWiring, ["hooks_disabled"]],
    [{ ".claude/settings.json": on, ".claude/settings.local.json": off }, claudeWiring, ["hooks_disabled"]],
    [{ ".claude/settings.json": off, ".claude/settings.local.json": on }, claudeWiring, []],
    [{ "CLAUDE.md": "Notes." }, claudeWiring, ["hidden_instructions"]],
    [{ ".codex/config.toml": "[features]\nhooks = false" }, codexWiring, ["hooks_disabled"]],
    [{ ".codex/config.toml": "[features" }, codexWiring, []],
    [
      { ".codex/hooks.json": '{"$schema": "x", "description": "Mine", "hooks": {}}' },
      codexWiring,
      ["ignored_settings"],
    ],
    [{ ".gemini/settings.json": '{"hooksConfig": {"enabled": false}}' }, geminiWiring, ["hooks_disabled"]],
    [
      { ".gemini/settings.json": '{"hooksConfig": {"disabled": ["lint", "policy"]}}' },
      geminiWiring,
      ["hooks_disabled"],
    ],
    [{ ".gemini/settings.json": '// Mine\n{"hooksConfig": {"disabled": ["lint"]}}' }, geminiWiring, []],
    [{ ".github/copilot/settings.local.json": off }, copilotWiring, ["hooks_disabled"]],
    [{ ".claude/settings.local.json": off }, copilotWiring, ["hooks_disabled"]],
    [
      { ".vscode/settings.json": '{"chat.hookFilesLocations": {".github/hooks": false}}' },
      copilotWiring,
      ["hooks_disabled"],
    ],
    [{ ".vscode/settings.json": '{"chat.hookFilesLocations": {".claude/settings.json": false}}' }, copilotWiring, []],
    [{ ".vscode/settings.json": '{"chat.useHooks": false}' }, copilotWiring, ["hooks_disabled"]],
  ])("are right for %j", (texts, wiring, codes) => {
    expect(wiring.inspect(filesOf(texts), policyOf([])).map(({ code }) => code)).toEqual(codes);
  });
});

describe("a settings file that needs a version", () => {
  const FILE = ".cursor/hooks.json";
  async function wiredThenUnwired(files, edit = (json) => json) {
    const repo = memoryProject({ "POLICY.md": policyMd({ hooks: ["cursor"] }), ...files });
    await repo.sync();
    expect([JSON.parse(repo.texts[FILE]).version, (await repo.sync()).changed]).toEqual([1, []]);
    repo.texts[FILE] = edit(repo.texts[FILE]);
    repo.edit("POLICY.md", "cursor", "codex");
    await repo.sync();
    return repo.texts[FILE];
  }

  it.each([
    undefined,
    "{}\n",
    '{ "version": 1 }\n',
    '{\n  "version": 1,\n  "hooks": { "stop": [{ "command": "mine" }] }\n}\n',
  ])("is as it was once the hook is taken out: %j", async (text) =>
    expect(await wiredThenUnwired(text && { [FILE]: text })).toBe(text),
  );

  it("keeps the version for a hook that the user has added since", async () => {
    const text = await wiredThenUnwired({}, (json) => json.replace('"stop": [', '"stop": [{ "command": "mine" },'));
    expect(JSON.parse(text)).toEqual({ version: 1, hooks: { stop: [{ command: "mine" }] } });
  });
});

it("the launcher is let through an older .gitignore, and may be restyled", async () => {
  const repo = memoryProject({
    "POLICY.md": policyMd({ hooks: ["opencode"] }),
    ".agentkit/.gitignore": "/*\r\n!/mine\r\n",
  });
  await repo.sync();
  expect(repo.texts[".agentkit/.gitignore"]).toBe("/*\r\n!/mine\r\n!/run.cjs\r\n");
  for (const filepath of [".agentkit/run.cjs", ".opencode/plugins/policy.js"]) {
    expect(repo.texts[filepath]).toBe(await format(repo.texts[filepath], { filepath }));
    repo.texts[filepath] = await format(repo.texts[filepath], {
      filepath,
      semi: false,
      singleQuote: true,
      printWidth: 120,
    });
  }
  expect((await repo.sync()).changed).toEqual([]);
  repo.edit(".agentkit/run.cjs", /\n(?=const failsOpen)/, " ");
  expect((await repo.sync()).changed).toEqual([".agentkit/run.cjs"]);
});
