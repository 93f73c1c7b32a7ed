// What `sync` warns of, and what the docs tell people to do, is so on the real hosts.
import { expect, it } from "vitest";
import { named } from "../support/policy.ts";
import { compiled } from "../support/project.ts";
import { hooked, runAgent } from "./support/agent.ts";
import { claude } from "./support/claude.ts";
import { codex } from "./support/codex.ts";
import { gemini } from "./support/gemini.ts";

const rules = named([{ command: "touch marker", action: "block", reason: "Markers are made by hand." }]);
const warnings = (repo) => repo.must("compile").diagnostics.map(({ code }) => code);

it.each([
  [".claude/settings.local.json", '{"disableAllHooks": true}', "hooks_disabled", claude],
  [".claude/settings.json", "// Mine\n{}", "ignored_settings", claude],
  [".codex/config.toml", "features.hooks = false", "hooks_disabled", codex],
  [".codex/hooks.json", '{"version": 1}', "ignored_settings", codex],
  [".gemini/settings.json", '{"hooksConfig": {"disabled": ["policy"]}}', "hooks_disabled", gemini],
])("%s with %j keeps the hook from running", async (file, text, code, host) => {
  const repo = hooked(host, { rules }, { [file]: text });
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
