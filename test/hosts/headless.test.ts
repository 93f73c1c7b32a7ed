import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { stringify } from "smol-toml";
import { describe, expect, test } from "vitest";
import { askHost } from "../../src/workspace/propose/ask-host.ts";
import { useEnvironment } from "../support/environment.ts";
import { bin, project } from "../support/project.ts";
import { claude } from "./support/claude.ts";
import { codex, scriptingCodex } from "./support/codex.ts";
import { gemini } from "./support/gemini.ts";
import { headlessHost } from "./support/headless.ts";

function ask(host, env, prompt) {
  useEnvironment(env);
  return askHost(host.name, prompt, { timeoutMs: 100_000 });
}

const inHome = (repo, file) => path.join(repo.home, file);

function addSettings(repo, file, settings) {
  repo.write(inHome(repo, file), JSON.stringify({ ...JSON.parse(repo.read(inHome(repo, file))), ...settings }));
}

const touch = (repo, name) => ({ command: "touch", args: [repo.at(name)] });
const hook = (repo) => [{ hooks: [{ type: "command", command: `touch ${repo.at("hook")}` }] }];

/** Gives the user's own settings an MCP server and a hook, each of which leaves a file when it starts. */
const CUSTOMISE = {
  claude(repo) {
    addSettings(repo, ".claude/.claude.json", { mcpServers: { one: touch(repo, "server") } });
    addSettings(repo, ".claude/settings.json", { hooks: { SessionStart: hook(repo) }, verbose: true });
  },
  codex(repo) {
    const file = inHome(repo, ".codex/config.toml");
    const servers = stringify({ mcp_servers: { one: { ...touch(repo, "server"), required: true } } });
    repo.write(file, `${stringify({ notify: ["touch", repo.at("hook")] })}\n${repo.read(file)}\n${servers}`);
  },
  gemini(repo) {
    const settings = { mcpServers: { one: touch(repo, "server") }, hooks: { SessionStart: hook(repo) } };
    addSettings(repo, ".gemini/settings.json", settings);
  },
};

describe.each([
  { title: "claude", host: claude, tools: [] },
  { title: "gemini", host: gemini, tools: [] },
  { title: "codex", host: codex, tools: ["apply_patch", "tool_search"] },
  {
    title: "codex with a later model",
    host: scriptingCodex,
    tools: ["exec", "wait", "request_user_input_async", "send_message_to_user_async"],
  },
])("$title, headless", ({ host, tools }) => {
  test("gets the whole prompt and only the unavoidable tools, and its answer comes back", async () => {
    const repo = project();
    const answer = '```json\n{\n  "proposals": ["é"]\n}\n```';
    const prompt = `/help\n${Array.from({ length: 5000 }, (_, line) => `${line}: "Ne jamais" \\ \`é\`.`).join("\n")}`;
    const { env, requests, prompts } = await headlessHost(host, repo, [answer]);
    expect(await ask(host, env, prompt)).toBe(answer);
    expect(prompts().map((text) => text.includes(prompt))).toEqual([true]);
    expect(host.toolsIn(JSON.parse(requests[0]))).toEqual(tools);
    expect(fs.readdirSync(env.TMPDIR).filter((name) => name.startsWith("policy-"))).toEqual([]);
  });

  test("starts no hook or MCP server of the user's, and a tool call creates no file", async () => {
    const repo = project();
    const [shell, write] = [host.shell(`touch ${repo.at("ran")}`), host.write(repo.at("written"))];
    const nested = [`exec_command(${shell.arguments})`, `apply_patch(${JSON.stringify(write.input)})`];
    const calls = host === scriptingCodex ? nested.map((call) => host.script(`await tools.${call}`)) : [shell, write];
    const { env, requests } = await headlessHost(host, repo, [...calls, "refused"]);
    CUSTOMISE[host.name](repo);
    expect(await ask(host, env, "go")).toBe("refused");
    expect(requests).toHaveLength(3);
    expect(fs.readdirSync(repo.dir)).toEqual([".git"]);
  });

  test("answers `policy propose --with`, and repairs what was rejected", async () => {
    const quote = "The `ledger reset` button is not yours to press.";
    const repo = project({ "AGENTS.md": quote });
    const answer = (action) =>
      JSON.stringify({ proposals: [{ file: "AGENTS.md", quote, rule: { command: "ledger reset", action } }] });
    const { env, prompts } = await headlessHost(host, repo, [answer("banish"), answer("block")]);
    const args = [bin, "propose", "--with", host.name, "--json"];
    const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: repo.dir, env });
    expect(JSON.parse(stdout).data).toMatchObject({ accepted: [{ id: "no-ledger-reset" }], rejected: [] });
    expect(prompts().map((prompt) => prompt.includes(quote))).toEqual([true, true]);
  });

  test("says so when it is signed out", async () => {
    const { env, requests } = await headlessHost(host, project(), []);
    const signedOut = { ...env, [host.keyVariable]: undefined };
    await expect(ask(host, signedOut, "go")).rejects.toMatchObject({ code: "host_signed_out" });
    expect(requests).toEqual([]);
  });
});

describe.each([
  { host: claude, args: ["-p", "--tools", ""] },
  { host: gemini, args: [] },
  { host: codex, args: ["exec", "-"] },
])("a mention in a prompt for $host.name", ({ host, args }) => {
  test("attaches a file when it is sent as typed, and none through askHost", async () => {
    const repo = project({ "notes.txt": "PRIVATE" });
    repo.write(inHome(repo, ".codex/skills/notes/SKILL.md"), "---\nname: notes\ndescription: Notes.\n---\nPRIVATE\n");
    const prompt = `Read @${repo.at("notes.txt")} and @.gemini/settings.json, \\@notes.txt and $notes now.`;
    const answers = ["control"];
    const { env, requests, prompts } = await headlessHost(host, repo, answers);

    const control = spawn(host.name, args, { cwd: repo.dir, env, stdio: ["pipe", "ignore", "ignore"] });
    control.stdin.end(prompt);
    await once(control, "close");
    expect(requests[0]).toContain("PRIVATE");

    await ask(host, env, prompt);
    expect(requests[1]).not.toMatch(/PRIVATE|hooksConfig/);

    // A model that copies the line as it received it has quoted the original.
    answers[2] = /^Read .* now\.$/m.exec(prompts()[1])[0];
    expect(await ask(host, env, prompt)).toBe(prompt);
  });
});
