import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { describe, expect, it } from "vitest";
import manifest from "../../../package.json";
import { HOSTS } from "../../../targets/index.ts";
import { filesOf } from "../../support/hosts.ts";
import { policyOf } from "../../support/policy.ts";
import { project } from "../../support/project.ts";

const [codexWiring, claudeWiring, geminiWiring] = ["codex", "claude", "gemini"].map(
  (name) => HOSTS[name].backEnd().wiring,
);
const LOCAL = `node_modules/${manifest.name}/${manifest.bin.policy}`;
const SHIM = "node_modules/.bin/policy";
const reporter = (name) =>
  `console.log("${name}", process.argv.slice(2).join(" "), process.cwd(), fs.readFileSync(0, "utf8"))`;
const program = (body) => `#!/usr/bin/env node\nconst fs = require("fs");\n${body}`;

describe.each([
  { wiring: codexWiring, before: "PreToolUse", stop: "Stop" },
  { wiring: claudeWiring, before: "PreToolUse", stop: "Stop" },
  { wiring: geminiWiring, before: "BeforeTool", stop: "AfterAgent" },
])("the hook command for $wiring.host", ({ wiring, before, stop }) => {
  /** Runs it in a subfolder, with a PATH that has only `sh`, `node` and what `files` put in bin/. */
  function run(event, files, settings = {}) {
    const repo = project({ "a b/c/keep": "", "bin/keep": "", ...files });
    fs.symlinkSync(process.execPath, repo.at("bin/node"));
    fs.symlinkSync("/bin/sh", repo.at("bin/sh"));
    for (const file of ["bin/policy", SHIM].filter(repo.has)) fs.chmodSync(repo.at(file), 0o755);
    const [{ entries }] = wiring.emit(policyOf([], settings));
    const { command } = entries.find(({ at }) => at[1] === event).value.hooks[0];
    const options = { cwd: repo.at("a b/c"), env: { PATH: repo.at("bin") }, input: "message", encoding: "utf8" };
    const { status, stdout, stderr } = spawnSync("/bin/sh", ["-c", command], options);
    return { status, stderr, stdout: stdout.replace(repo.dir + path.sep, "") };
  }

  it("prefers a local install, and gives it the message and the folder", () => {
    const files = { [LOCAL]: program(reporter("local")), "bin/policy": program(reporter("global")) };
    expect(run(before, files)).toEqual({ status: 0, stdout: `local hook ${wiring.host} a b/c message\n`, stderr: "" });
  });

  it("finds a local install under another name by its shim", () => {
    const files = { [SHIM]: program(reporter("shim")), "bin/policy": program(reporter("global")) };
    expect(run(before, files).stdout).toBe(`shim hook ${wiring.host} a b/c message\n`);
  });

  it("falls back on the PATH", () => {
    const { stdout } = run(before, { "bin/policy": program(reporter("global")) });
    expect(stdout).toBe(`global hook ${wiring.host} a b/c message\n`);
  });

  it("says how to install it, and lets the call pass", () => {
    const { status, stdout } = run(before, {});
    expect([status, JSON.parse(stdout)]).toEqual([
      0,
      { systemMessage: expect.stringMatching(/not installed.*Install/) },
    ]);
  });

  it("refuses where the hook is required, but lets the agent stop", () => {
    const required = { hooks_required: true };
    expect(run(before, {}, required)).toEqual({ status: 2, stdout: "", stderr: expect.stringMatching(/Install/) });
    expect(run(stop, {}, required).status).toBe(0);
  });

  it("passes a refusal on", () => {
    const { status, stderr } = run(before, { [LOCAL]: 'console.error("Refused."); process.exit(2)' });
    expect([status, stderr]).toEqual([2, expect.stringContaining("Refused.")]);
  });
});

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
  ])("are right for %j", (texts, wiring, codes) => {
    expect(wiring.inspect(filesOf(texts), policyOf([])).map(({ code }) => code)).toEqual(codes);
  });
});
