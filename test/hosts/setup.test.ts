// `managed` and `doctor`, against the real Codex and Copilot CLI.
import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import readline from "node:readline";
import { stringify } from "smol-toml";
import { expect, onTestFinished, test } from "vitest";
import { codexProgram } from "../support/codex.ts";
import { bin, compiled, scratchFolder } from "../support/project.ts";
import { assertOffline, hooked, runAgent } from "./support/agent.ts";
import { codex } from "./support/codex.ts";
import { copilot } from "./support/copilot.ts";

/** Codex as a managed machine runs it: in a mount namespace of its own, where a scratch folder stands for /etc. */
function managedCodex(frontmatter, hosts = ["codex", "org"]) {
  const source = compiled(frontmatter);
  const etc = scratchFolder();
  const { files } = source.must("managed", "--out", "out", "--program", `${process.execPath} ${bin}`);
  for (const file of files.filter(({ host }) => hosts.includes(host)))
    fs.cpSync(source.at(`out/${file.path}`), path.join(etc, path.relative("/etc", file.install_to)));
  const script = 'mount --no-mtab --bind "$0" /etc && exec "$@"';
  return {
    ...codex,
    prepare(repo, url) {
      const { argv, env } = codex.prepare(repo, url);
      const plain = argv.filter((word) => word !== "--dangerously-bypass-hook-trust");
      return { argv: ["unshare", "--mount", "sh", "-c", script, etc, ...plain], env };
    },
  };
}

test("Codex runs the managed hook unreviewed, and the org layer binds a repository that allows the command", async () => {
  const host = managedCodex({ rules: [{ id: "gen", paths: ["*.gen"], action: "block", reason: "It is generated." }] });
  const repo = compiled({ targets: [], rules: [{ id: "mine", paths: ["*.gen"], action: "allow", priority: 9 }] });
  const { told, shown } = await runAgent(host, repo, [codex.shell("touch a.gen"), codex.shell("touch free")]);
  expect([repo.has("a.gen"), repo.has("free")], shown).toEqual([false, true]);
  expect(told).toContain("org:gen");
});

test("Codex loads the managed rules, which hold where the hook lets a command pass", async () => {
  const rules = [
    { id: "no-marker", command: "touch marker|other", action: "block", reason: "Not that one." },
    { id: "ask", command: "touch asked", action: "require_approval" },
  ];
  const host = managedCodex({ rules }, ["codex"]);
  const repo = compiled({ targets: [], rules: [] });
  const { told, shown } = await runAgent(
    host,
    repo,
    ["other", "asked", "free"].map((name) => codex.shell(`touch ${name}`)),
  );
  expect(["other", "asked", "free"].filter(repo.has), shown).toEqual(["free"]);
  expect(told).toContain("Policy rule no-marker: Not that one.");
});

/** The project's hooks as Codex sees them, each with its key and the hash that an approval stores. */
async function hooksSeenByCodex(repo) {
  assertOffline();
  const server = spawn(codexProgram(), ["app-server"], {
    cwd: repo.dir,
    env: repo.env,
    stdio: ["pipe", "pipe", "ignore"],
  });
  onTestFinished(() => void server.kill());
  const messages = [
    { id: 1, method: "initialize", params: { clientInfo: { name: "test", version: "1" } } },
    { method: "initialized" },
    { id: 2, method: "hooks/list", params: { cwds: [repo.dir] } },
  ];
  server.stdin.write(messages.map((message) => `${JSON.stringify(message)}\n`).join(""));
  for await (const line of readline.createInterface(server.stdout)) {
    const { id, result } = JSON.parse(line);
    if (id === 2) return result.data[0].hooks;
  }
  throw new Error("Codex listed no hooks");
}

test("doctor agrees with Codex on whether the hooks are approved", async () => {
  const repo = hooked(codex, { rules: [] });
  const configure = (state) =>
    repo.write(
      `${repo.home}/.codex/config.toml`,
      stringify({ projects: { [repo.dir]: { trust_level: "trusted" } }, hooks: { state } }),
    );
  const verdicts = async () => [
    (await hooksSeenByCodex(repo)).every(({ trustStatus, enabled }) => enabled && trustStatus === "trusted"),
    repo.run(["doctor"]).exit === 0,
  ];
  configure({});
  const hooks = await hooksSeenByCodex(repo);
  const approving = (fields) =>
    Object.fromEntries(hooks.map(({ key, currentHash }) => [key, { trusted_hash: currentHash, ...fields }]));
  for (const [fields, runs] of [
    [{}, true],
    [{ trusted_hash: "sha256:0" }, false],
    [{ enabled: false }, false],
  ]) {
    configure(approving(fields));
    expect(await verdicts()).toEqual([runs, runs]);
  }
});

test.each(["..", "sub"])("doctor agrees with Copilot CLI on whether trust in %s counts", async (folder) => {
  const repo = hooked(copilot, { rules: [{ id: "no-touch", command: "touch", action: "block" }] }, { "sub/keep": "" });
  const host = {
    ...copilot,
    prepare(_, url) {
      const prepared = copilot.prepare(repo, url);
      repo.write(`${repo.home}/.copilot/config.json`, JSON.stringify({ trustedFolders: [repo.at(folder)] }));
      return prepared;
    },
  };
  const { turns } = await runAgent(host, repo, [copilot.shell("touch marker")]);
  expect([turns, repo.run(["doctor"]).exit === 0]).toEqual([2, !repo.has("marker")]);
});
