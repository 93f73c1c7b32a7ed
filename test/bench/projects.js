import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { policyMd } from "./rules.js";
import { run } from "./timing.js";

const bin = path.resolve(import.meta.dirname, "../../dist/bin.cjs");

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "policy-bench-")));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));
// Left to itself, a signal would end the process with 100,000 files still there.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

/** A new git repository that holds `files`, with a home folder of its own. */
export function projectWith(files) {
  const base = fs.mkdtempSync(path.join(scratch, "case-"));
  const [dir, home] = [path.join(base, "project"), path.join(base, "home")];
  for (const folder of [dir, home]) fs.mkdirSync(folder);
  for (const [file, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(dir, file)), { recursive: true });
    fs.writeFileSync(path.join(dir, file), text);
  }
  const project = { dir, env: { HOME: home, NO_COLOR: "1" } };
  run({ argv: ["git", "init", "--quiet"], project });
  return project;
}

export const policy = (...args) => [process.execPath, bin, ...args];

export function compiledProject(ruleCount, settings) {
  const project = projectWith({ "POLICY.md": policyMd(ruleCount, settings) });
  run({ argv: policy("compile"), project });
  return project;
}

/** A `compile` with no output and no cache left by the one before. */
export function coldCompile(project, verify) {
  const outputs = [".agentkit", ".codex", "AGENTS.md", path.join(project.env.HOME, ".agentkit")];
  return {
    argv: policy("compile", "--json"),
    project,
    before() {
      for (const output of outputs) fs.rmSync(path.resolve(project.dir, output), { recursive: true, force: true });
    },
    verify: (stdout) => verify(JSON.parse(stdout).data),
  };
}

export function coldCompileOf(ruleCount, project = projectWith({ "POLICY.md": policyMd(ruleCount) })) {
  return coldCompile(project, ({ files, summary }) => {
    assert.equal(summary.rules, ruleCount);
    assert.ok(files.every(({ status }) => status === "created"));
  });
}
