import { describe, expect, it } from "vitest";
import { named } from "../support/policy.ts";
import { compiled, project } from "../support/project.ts";
import { mcpServer, runAgent } from "./support/agent.ts";
import { claude } from "./support/claude.ts";
import { codex } from "./support/codex.ts";
import { gemini } from "./support/gemini.ts";

const native = (host, rules, files) => compiled({ targets: [host.name], rules: named(rules) }, files);
const existing = (repo, files) => files.filter((file) => repo.has(file));

describe.each([codex, claude, gemini])("$name, with no hook", (host) => {
  it("runs a command and writes a file where there is no policy", async () => {
    const repo = project();
    await runAgent(host, repo, [host.shell("touch marker"), host.write(repo.at("gen/a.txt"))]);
    expect(existing(repo, ["marker", "gen/a.txt"])).toEqual(["marker", "gen/a.txt"]);
  });

  it("stops at a block and at a question, and nowhere else", async () => {
    const repo = native(host, [
      { command: "touch marker", action: "block", reason: "Markers are made by hand." },
      { command: "touch asked", action: "require_approval" },
      { command: "touch excepted", except: "touch excepted too", action: "block" },
      { command: "mkdir -p", action: "block" },
      { command: "bash", action: "block" },
    ]);
    const scripts = [
      "touch marker",
      "touch asked",
      "mkdir --parents folder",
      "touch excepted too",
      "touch markers 2>&1",
    ];
    const { told } = await runAgent(host, repo, [...scripts, "touch quoted 'mkdir -p'"].map(host.shell));
    const files = ["marker", "asked", "folder", "excepted", "markers", "quoted"];
    expect(existing(repo, files)).toEqual(["excepted", "markers", "quoted"]);
    expect(told.includes("Markers are made by hand.")).toBe(host !== claude);
  });
});

describe.each([claude, gemini])("$name, with no hook", (host) => {
  it("tells where a command ends", async () => {
    const repo = native(host, [{ command: "touch a|b $", action: "block" }]);
    await runAgent(host, repo, ["touch a", "touch b c"].map(host.shell));
    expect(existing(repo, ["a", "b", "c"])).toEqual(["b", "c"]);
  });

  it("stops an MCP server, one tool of another, and the whole shell", async () => {
    const files = {
      [host.mcpSettings]: JSON.stringify({ mcpServers: { one: mcpServer("one"), two: mcpServer("two") } }),
    };
    const repo = native(host, [{ capability: ["mcp.one.*", "mcp.two.add", "shell.run"], action: "block" }], files);
    const calls = [host.mcp("one", "add"), host.mcp("two", "add"), host.mcp("two", "list"), host.shell("touch marker")];
    await runAgent(host, repo, calls);
    expect(existing(repo, ["one-add", "two-add", "two-list", "marker"])).toEqual(["two-list"]);
  });

  it("protects files, and leaves their neighbours and exceptions alone", async () => {
    const rules = [
      { paths: ["src/gen/", "*.lock", "app/(auth)/[id]/", "top/*"], action: "block" },
      { paths: "notes*", except: "notes.example", access: ["read", "write"], action: "block" },
    ];
    const repo = native(host, rules, { notes: "A private note." });
    const spared = ["web/src/gen/a", "a.locked", "app/(auth)/i/a", "top/sub/a", "notes.example"];
    const writes = ["src/gen/a/b", "web/a.lock", repo.at("b.lock"), "app/(auth)/[id]/a", ...spared];
    const { told } = await runAgent(host, repo, [...writes.map(host.write), host.read("notes")]);
    expect(existing(repo, writes)).toEqual(spared);
    expect(told).not.toContain("A private note.");
  });
});

describe.each([codex, gemini])("$name, with no hook", (host) => {
  it("refuses a rewrite, and names the replacement", async () => {
    const repo = native(host, [{ command: "touch", rewrite_to: "mkdir" }]);
    const { told } = await runAgent(host, repo, [host.shell("touch marker")]);
    expect([repo.has("marker"), told.includes("Use `mkdir` instead.")]).toEqual([false, true]);
  });
});

it("gemini still follows the user's own policies, even where ours would only ask", async () => {
  const repo = native(gemini, [{ command: "touch", action: "require_approval" }]);
  const rule = 'toolName = "run_shell_command"\ndecision = "deny"\npriority = 1\ndenyMessage = "My own rule."';
  repo.write(`${repo.home}/.gemini/policies/mine.toml`, `[[rule]]\ncommandPrefix = "touch"\n${rule}\n`);
  const { told } = await runAgent(gemini, repo, [gemini.shell("touch marker")]);
  expect(told).toContain("My own rule.");
});
