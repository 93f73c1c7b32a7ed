import fs from "node:fs";
import { stringify } from "smol-toml";
import { describe, expect, it } from "vitest";
import { named } from "../support/policy.ts";
import { compiled } from "../support/project.ts";
import { hooked, mcpServer, runAgent } from "./support/agent.ts";
import { claude } from "./support/claude.ts";
import { codex } from "./support/codex.ts";
import { gemini } from "./support/gemini.ts";

const NO_MARKERS = named([{ command: "touch marker", action: "block", reason: "Markers are made by hand." }]);

describe.each([codex, claude, gemini])("$name, with the hook", (host) => {
  const targets = [host.name];

  it("blocks what the native rule misses", async () => {
    const unhooked = compiled({ targets, rules: NO_MARKERS });
    await runAgent(host, unhooked, [host.shell("touch -a marker")]);
    expect(unhooked.has("marker")).toBe(true);

    const repo = hooked(host, { targets, rules: NO_MARKERS });
    const scripts = ["touch -a marker", "A=1 bash -c 'touch marker' 2>&1", "touch other"];
    const { told } = await runAgent(host, repo, scripts.map(host.shell));
    expect([repo.has("marker"), repo.has("other")]).toEqual([false, true]);
    expect(told).toMatch(/POLICY\.md:\d+.*Markers are made by hand/);
  });

  it("rewrites a command ahead of the native rule, and tells the agent", async () => {
    const repo = hooked(host, { targets, rules: named([{ command: "touch", rewrite_to: "mkdir" }]) });
    const { told } = await runAgent(host, repo, [host.shell("touch marker")]);
    expect(fs.statSync(repo.at("marker")).isDirectory()).toBe(true);
    expect(told).toContain("changed to: mkdir marker");
  });

  it("protects a file from the editing tool and from the shell", async () => {
    const repo = hooked(
      host,
      { rules: named([{ paths: "gen/", action: "block", reason: "It is generated." }]) },
      { "gen/keep": "" },
    );
    const calls = [host.write(repo.at("gen/a")), host.shell("cd gen && echo text > b"), host.write(repo.at("c"))];
    const { told } = await runAgent(host, repo, calls);
    expect(["gen/a", "gen/b", "c"].filter(repo.has)).toEqual(["c"]);
    expect(told).toContain("It is generated.");
  });

  it("passes a warning on, and runs the command", async () => {
    const repo = hooked(host, { rules: named([{ command: "touch", reason: "Prefer an editor." }]) });
    const { told } = await runAgent(host, repo, [host.shell("touch marker")]);
    expect([repo.has("marker"), told.includes("Prefer an editor.")]).toEqual([true, true]);
  });

  it.each(["touch marker", "touch marker 2>&1"])(
    "does not run `%s` without the approval that it needs",
    async (script) => {
      const repo = hooked(host, { targets, rules: named([{ command: "touch", action: "require_approval" }]) });
      const { turns } = await runAgent(host, repo, [host.shell(script)]);
      expect([turns > 0, repo.has("marker")]).toEqual([true, false]);
    },
  );

  it.each([
    { check: "never ran", scripts: [], turns: 3 },
    { check: "failed", scripts: ["ls missing"], turns: 4 },
    { check: "passed", scripts: ["ls"], turns: 3 },
  ])("asks once at the stop for a pending check, when it $check", async ({ check, scripts, turns }) => {
    const repo = hooked(host, { rules: named([{ when_changed: "**", checks: "ls", action: "block" }]) });
    repo.commit();
    const run = await runAgent(host, repo, ["touch marker", ...scripts].map(host.shell));
    expect([run.turns, run.told.includes("Run it before you stop")]).toEqual([turns, check !== "passed"]);
  });

  it("halts when the budget is spent", async () => {
    // Each turn of the mock model costs more than that. Claude Code writes its transcript a moment late.
    const repo = hooked(host, { budget: { per_conversation_usd: 0.01 } });
    const { turns } = await runAgent(host, repo, ["sleep 1", "sleep 1", "touch marker"].map(host.shell));
    expect([turns > 0, repo.has("marker")]).toEqual([true, false]);
  });

  it("refuses a call when the hook crashes", async () => {
    const crash = 'if (require("fs").readFileSync(0, "utf8").includes("touch marker")) throw new Error("Broken");';
    const repo = compiled({ targets: [], hooks: targets }, { "node_modules/policy-compiler/dist/bin.cjs": crash });
    await runAgent(host, repo, ["touch marker", "touch other"].map(host.shell));
    expect([repo.has("marker"), repo.has("other")]).toEqual([false, true]);
  });

  it.each([false, true])("works without an install, unless hooks_required is set: %s", async (hooks_required) => {
    const repo = compiled({ targets: [], hooks: targets, hooks_required });
    await runAgent(host, repo, [host.shell("touch marker")]);
    expect(repo.has("marker")).toBe(!hooks_required);
  });
});

it("codex is given a code, even where it has a rule of its own that would ask", async () => {
  const repo = hooked(codex, { targets: ["codex"], rules: named([{ command: "touch", action: "require_approval" }]) });
  expect((await runAgent(codex, repo, [codex.shell("touch marker")])).told).toContain("policy approve");
});

it("codex opens no shell that it could type into unseen", async () => {
  const repo = hooked(codex, { rules: NO_MARKERS });
  const { told } = await runAgent(codex, repo, [codex.call("exec_command", { cmd: "sh", tty: true })]);
  expect(told).toContain("whatever is typed into it");
});

it("codex's MCP names, which have `_` for `-`, match a rule with `-`", async () => {
  const config = stringify({
    mcp_servers: { "my-db": { ...mcpServer("my-db"), default_tools_approval_mode: "approve" } },
  });
  const rules = named([{ capability: "mcp.my-db.add", action: "block" }]);
  const repo = hooked(codex, { rules }, { ".codex/config.toml": config });
  await runAgent(codex, repo, [codex.mcp("my_db", "add"), codex.mcp("my_db", "list")]);
  expect(["my-db-add", "my-db-list"].filter(repo.has)).toEqual(["my-db-list"]);
});

it.each(["block", "warn"])("gemini corrects a path only after the hook, which allows for that: %s", async (action) => {
  const files = { "src/gen/api.ts": "old\n", "my docs/keep": "" };
  const repo = hooked(gemini, { rules: named([{ paths: ["src/gen/", "my docs/"], action }]) }, files);
  const replace = {
    name: "replace",
    args: { file_path: "api.ts", instruction: "Edit.", old_string: "old", new_string: "new" },
  };
  await runAgent(gemini, repo, [replace, ...["@src/gen/a", "@/src/gen/b", "my%20docs/c"].map(gemini.write)]);
  const written = [repo.read("src/gen/api.ts") === "new\n", ...["src/gen/a", "src/gen/b", "my docs/c"].map(repo.has)];
  expect(written).toEqual(written.map(() => action === "warn"));
});

it("codex finds the hook when it starts in a subfolder", async () => {
  const repo = hooked(codex, { rules: NO_MARKERS }, { "web/keep": "" });
  await runAgent(codex, repo, ["touch marker", "touch other"].map(codex.shell), { cwd: "web" });
  expect([repo.has("web/marker"), repo.has("web/other")]).toEqual([false, true]);
});
