// Copilot CLI and OpenCode take seconds to start, so each run makes several calls.
import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { named } from "../support/policy.ts";
import { compiled, project } from "../support/project.ts";
import { hooked, mcpServer, runAgent } from "./support/agent.ts";
import { copilot } from "./support/copilot.ts";
import { opencode } from "./support/opencode.ts";

const rules = named([
  { command: "touch marker", action: "block", reason: "Markers are made by hand." },
  { command: "touch asked", action: "require_approval" },
  { command: "touch warned", reason: "Prefer an editor." },
  { command: "touch folder", rewrite_to: "mkdir folder" },
  { paths: "gen/", access: ["read", "write"], action: "block", reason: "It is generated." },
  { capability: "mcp.my-db.add", action: "block" },
]);
const MADE = ["marker", "asked", "warned", "folder", "other", "gen/a", "b", "my-db-add", "my-db-list"];

async function tryEverything(host, repo) {
  const scripts = ["A=1 bash -c 'touch marker' 2>&1", "touch asked", "touch warned", "touch folder", "touch other"];
  const files = [host.write("gen/a"), host.write("b"), host.read("gen/secret")];
  const calls = [...scripts.map(host.shell), ...files, host.mcp("my-db", "add"), host.mcp("my-db", "list")];
  const { told } = await runAgent(host, repo, calls, { cwd: "web" });
  return { told, made: MADE.filter((file) => repo.has(`web/${file}`)) };
}

const filesFor = (host) => ({ "web/gen/secret": "A private note.", ...host.mcpFiles("my-db", mcpServer("my-db")) });

it.each([copilot, opencode])("$name makes every call where there is no policy", async (host) => {
  const { told, made } = await tryEverything(host, project(filesFor(host)));
  expect([made, told.includes("A private note.")]).toEqual([MADE, true]);
});

describe.each([
  { host: copilot, hooks: ["copilot"] },
  { host: copilot, hooks: ["claude"] },
  { host: copilot, hooks: ["claude", "copilot"] },
  { host: opencode, hooks: ["opencode"] },
])("$host.name, with hooks $hooks", ({ host, hooks }) => {
  it("refuses, passes, warns and rewrites, from a subfolder", async () => {
    const repo = hooked(host, { hooks, rules }, filesFor(host));
    const { told, made } = await tryEverything(host, repo);
    expect(made).toEqual(["warned", "folder", "other", "b", "my-db-list"]);
    expect(fs.statSync(repo.at("web/folder")).isDirectory()).toBe(true);
    const texts = [
      "Markers are made by hand.",
      "Prefer an editor.",
      "changed to: mkdir",
      "It is generated.",
      "A private note.",
    ];
    expect(texts.map((text) => told.split(text).length - 1)).toEqual([1, 1, 1, 2, 0]);
  });

  it("refuses a commit until its check has passed", async () => {
    const repo = hooked(host, { hooks, rules: named([{ when_changed: "**", checks: "ls", action: "block" }]) });
    repo.commit();
    const commit = (name) => `git add -A && git -c user.name=test -c user.email=test@example.com commit -qm ${name}`;
    const scripts = ["touch marker", commit("unchecked"), "ls --wrong", commit("failed"), "ls", commit("passed")];
    await runAgent(host, repo, scripts.map(host.shell));
    expect(repo.git("log", "-1", "--format=%s")).toBe("passed\n");
  });
});

it("copilot is sent back once for a pending check", async () => {
  const repo = hooked(copilot, { rules: named([{ when_changed: "**", checks: "ls", action: "block" }]) });
  repo.commit();
  const { turns, told } = await runAgent(copilot, repo, [copilot.shell("touch marker")]);
  expect([turns, told.includes("Run it before you stop")]).toEqual([3, true]);
});

it.each([".github/copilot/settings.json", ".claude/settings.json"])(
  "copilot's hook is switched off by %s",
  async (file) => {
    const repo = hooked(copilot, { rules }, { [file]: '{"disableAllHooks": true}' });
    await runAgent(copilot, repo, [copilot.shell("touch marker")]);
    expect([repo.has("marker"), repo.must("compile").diagnostics.map(({ code }) => code)]).toEqual([
      true,
      ["hooks_disabled"],
    ]);
  },
);

describe.each([copilot, opencode])("$name", (host) => {
  it("refuses a call when the hook crashes", async () => {
    const crash = 'if (require("fs").readFileSync(0, "utf8").includes("touch marker")) throw new Error("Broken");';
    const repo = compiled({ targets: [], hooks: [host.name] }, { "node_modules/policy-compiler/dist/bin.cjs": crash });
    const { told } = await runAgent(host, repo, ["touch marker", "touch other"].map(host.shell));
    expect([repo.has("marker"), repo.has("other"), told.includes("Broken")]).toEqual([false, true, true]);
  });

  it.each([false, true])(
    "with no install tells the agent, and runs the call unless hooks_required is %s",
    async (hooks_required) => {
      const repo = compiled({ targets: [], hooks: [host.name], hooks_required });
      const { told } = await runAgent(host, repo, [host.shell("touch marker")]);
      expect([repo.has("marker"), told.includes("is not installed")]).toEqual([!hooks_required, true]);
    },
  );
});
