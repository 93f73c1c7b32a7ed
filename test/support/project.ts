import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { onTestFinished, vi } from "vitest";
import { stringify } from "yaml";
import { bin, runInOwnProcess, runInServer } from "./program.ts";

export { bin };

export const policyMd = (frontmatter, body = "") => `---\n${stringify(frontmatter)}---\n${body}`;

/** An empty folder that is removed when the current test ends. */
export function scratchFolder() {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "policy-test-")));
  // A hook that a host started at its exit may still be writing there.
  onTestFinished(() => vi.waitFor(() => fs.rmSync(folder, { recursive: true, force: true }), 30_000));
  return folder;
}

/** A fresh git repository that holds `files`, with a home folder of its own, driven through the built program. */
export function project(files = {}) {
  const base = scratchFolder();
  const dir = path.join(base, "project");
  const home = path.join(base, "home");
  for (const folder of [dir, home]) fs.mkdirSync(folder);
  const env = { PATH: process.env.PATH, HOME: home, NO_COLOR: "1" };
  const at = (file) => path.resolve(dir, file);

  const self = {
    dir,
    home,
    env,
    at,
    has: (file) => fs.existsSync(at(file)),
    read: (file) => fs.readFileSync(at(file), "utf8"),
    write(file, content) {
      fs.mkdirSync(path.dirname(at(file)), { recursive: true });
      fs.writeFileSync(at(file), content);
    },
    edit: (file, from, to) => self.write(file, self.read(file).replace(from, to)),
    git(...args) {
      const identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
      return spawnSync("git", [...identity, ...args], { cwd: dir, env, encoding: "utf8" }).stdout;
    },
    commit() {
      self.git("add", "-A");
      self.git("commit", "-qm", "state");
    },
    /** `ownProcess` asks for a new Node process, as does a setting that Node reads only when it starts. */
    run(args, options = {}) {
      const call = { cwd: at(options.cwd ?? "."), env: { ...env, ...options.env }, input: options.input ?? "" };
      const runner = options.ownProcess || call.env.NODE_OPTIONS ? runInOwnProcess : runInServer;
      const { status, stdout, stderr } = runner(args, call);
      const json = stdout.startsWith("{") ? JSON.parse(stdout) : undefined;
      return { exit: status, stdout, stderr, json, data: json?.data };
    },
    /** Runs a step that has to succeed, and gives its `data`. */
    must(...args) {
      const { exit, data, stdout, stderr } = self.run([...args, "--json"]);
      if (exit !== 0) throw new Error(`policy ${args.join(" ")} exited ${exit}: ${stderr || stdout}`);
      return data;
    },
    check(args, options = {}) {
      const { data, exit } = self.run(["check", "--json", ...args], options);
      return { ...data?.decision, exit };
    },
  };
  self.git("init", "-q", "-b", "main");
  for (const [file, content] of Object.entries(files)) self.write(file, content);
  return self;
}

/** A compiled project with this frontmatter in its POLICY.md. */
export function compiled(frontmatter, files = {}) {
  const made = project({ "POLICY.md": policyMd(frontmatter), ...files });
  made.must("compile");
  return made;
}

/** The arguments of each git process that is started by `run`, which is given the options to pass on. */
export function gitCommandsOf(repo, run) {
  const folder = scratchFolder();
  const trace = path.join(folder, "trace");
  const realGit = spawnSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).stdout.trim();
  fs.writeFileSync(path.join(folder, "git"), `#!/bin/sh\necho "$*" >> '${trace}'\nexec '${realGit}' "$@"\n`, {
    mode: 0o755,
  });
  run({ env: { PATH: `${folder}${path.delimiter}${repo.env.PATH}` } });
  return fs.readFileSync(trace, "utf8").trim().split("\n");
}

/** Installs this package in a project, as `npm install` would, and has git ignore it. */
export function installLocally(repo) {
  fs.mkdirSync(repo.at("node_modules"));
  fs.symlinkSync(path.resolve(bin, "../.."), repo.at("node_modules/policy-compiler"));
  repo.write(".git/info/exclude", "node_modules\n");
}
