// What `sync` warns of, and what the docs tell people to do, is so on the real hosts.
import { expect, it } from "vitest";
import { named } from "../support/policy.ts";
import { compiled } from "../support/project.ts";
import { hooked, runAgent } from "./support/agent.ts";
import { claude } from "./support/claude.ts";
import { codex } from "./support/codex.ts";
import { gemini } from "./support/gemini.ts";

const rules = named([{ command: "touch marker", action: "block", reason: "Markers are made by hand." }]);
const warnings = (repo) => repo.run(["compile", "--json"]).data.diagnostics.map(({ code }) => code);

const withKey =
  (key, value) =>
  (text = "{}") =>
    JSON.stringify({ ...JSON.parse(text), [key]: value });

it.each([
  [".claude/settings.local.json", "hooks_disabled", claude, withKey("disableAllHooks", true)],
  [".claude/settings.json", "ignored_settings", claude, (text) => `// Mine\n${text}`],
  [".codex/config.toml", "hooks_disabled", codex, () => "features.hooks = false"],
  [".codex/hooks.json", "ignored_settings", codex, withKey("version", 1)],
  [".gemini/settings.json", "hooks_disabled", gemini, withKey("hooksConfig", { disabled: ["policy"] })],
])("an edit of %s that gives %s keeps the hook from running", async (file, code, host, edit) => {
  const repo = hooked(host, { rules });
  repo.write(file, edit(repo.has(file) ? repo.read(file) : undefined));
  await runAgent(host, repo, [host.shell("touch marker")]);
  expect([repo.has("marker"), warnings(repo)]).toEqual([true, [code]]);
});

it.each([
  [{}, true],
  [{ "CLAUDE.md": "Notes.\n" }, false],
  [{ "CLAUDE.md": "@AGENTS.md\n" }, true],
  [{ ".claude/CLAUDE.md": "Notes.\n" }, false],
  [{ ".claude/CLAUDE.md": "@../AGENTS.md\n" }, true],
])("claude with %j reads the block: %s", async (files, reads) => {
  const repo = compiled({ targets: ["claude", "agents-md"], rules }, files);
  const { told } = await runAgent(claude, repo, []);
  expect([told.includes("Markers are made"), warnings(repo)]).toEqual([reads, reads ? [] : ["hidden_instructions"]]);
});

it("gemini reads the block through an import", async () => {
  const repo = compiled({ targets: ["agents-md"], rules }, { "GEMINI.md": "@./AGENTS.md\n" });
  expect((await runAgent(gemini, repo, [])).told).toContain("Markers are made");
});
