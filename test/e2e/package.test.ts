// Packing runs the build, which would empty dist/ under the other tests. So all of this starts from a copy.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { parse } from "yaml";
import { compiled, project } from "../support/project.ts";

const CHECKOUT = path.resolve(import.meta.dirname, "../..");
const LEFT_OUT = [".git", ".cache", "dist", "golden", "node_modules", "test"];
const AN_INSTALL = 600_000;

const base = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "policy-package-")));
const source = path.join(base, "source");
afterAll(() => fs.rmSync(base, { recursive: true, force: true }));

function run(cwd, program, args, env = process.env) {
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, env, encoding: "utf8" });
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} exited ${status}\n${stdout}${stderr}`);
  return stdout;
}

const npm = (cwd, ...args) => run(cwd, "npm", [...args, "--prefer-offline", "--no-audit", "--no-fund"]);

let tarball;
let packed;

beforeAll(() => {
  for (const name of fs.readdirSync(CHECKOUT).filter((each) => !LEFT_OUT.includes(each))) {
    fs.cpSync(path.join(CHECKOUT, name), path.join(source, name), { recursive: true });
  }
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
  for (const args of [["init"], ["add", "-A"], ["commit", "-m", "source"]]) {
    run(source, "git", [...identity, ...args], { PATH: process.env.PATH, HOME: base });
  }
  fs.symlinkSync(path.join(CHECKOUT, "node_modules"), path.join(source, "node_modules"));
  tarball = path.join(base, npm(source, "pack", "--pack-destination", base).trim().split("\n").at(-1));
  packed = run(base, "tar", ["-tzf", tarball]).trim().replaceAll("package/", "").split("\n");
}, AN_INSTALL);

describe("the tarball", () => {
  test("holds the build, the schemas and the licence, and no source", () => {
    expect(packed).toEqual(
      expect.arrayContaining(["LICENSE", "dist/bin.cjs", "grammar/policy.schema.json", "src/presets/git/POLICY.md"]),
    );
    const others = packed.filter(
      (file) => !/^dist\/|^grammar\/[\w-]+\.schema\.json$|^src\/presets\/\w+\/POLICY\.md$/.test(file),
    );
    expect(others.toSorted()).toEqual(["LICENSE", "README.md", "package.json"]);
  });

  test("holds the notices of the bundled libraries, and of no other", () => {
    const notices = run(base, "tar", ["-xzOf", tarball, "package/dist/THIRD-PARTY-NOTICES.txt"]);
    expect(notices).toMatch(/^chevrotain \S+ \(Apache-2\.0\)\s+Apache License/m);
    expect(notices).toMatch(/^yaml \S+ \(ISC\)\s+Copyright/m);
    expect(notices).not.toMatch(/^vitest \d/m);
  });
});

const PROGRAM = `
import { compile, decide, type Decision, loadPolicy } from "policy-compiler";
import { toCodexExecpolicy, toCodexGuardianPrompt } from "policy-compiler/adapters/codex";

const { ok } = await compile(".");
const policy = loadPolicy(".");
const decision: Decision = decide(policy, { argv: ["git", "push", "-f"] });
const texts: string[] = [toCodexExecpolicy(policy), toCodexGuardianPrompt(policy)];
console.log(JSON.stringify({ ok, outcome: decision.outcome, texts }));

// @ts-expect-error
export const mistake = () => decide(policy, { argv: "git push" });
`;

function expectCommandsToWork(policy) {
  const repo = project({ "AGENTS.md": "Never run `terraform destroy`.\n" });
  const exitOf = (...args) => spawnSync(policy, args, { cwd: repo.dir, env: repo.env }).status;
  for (const args of [["init"], ["compile"], ["adopt", "--all"]]) run(repo.dir, policy, args, repo.env);
  expect([exitOf("check", "--", "terraform", "destroy"), exitOf("check", "--", "ls")]).toEqual([3, 0]);

  repo.write("POLICY.md", "---\nname:    acme\n---\n");
  run(repo.dir, policy, ["fmt"], repo.env);
  expect(repo.read("POLICY.md")).toBe("---\nname: acme\n---\n");
}

function expectLibraryToWork(folder) {
  fs.writeFileSync(path.join(folder, "main.ts"), PROGRAM);
  const tsc = path.join(CHECKOUT, "node_modules/typescript/bin/tsc");
  run(folder, process.execPath, [tsc, "--strict", "--module", "nodenext", "--target", "es2022", "main.ts"]);
  const repo = project({ "akili-code.toml": '[policy]\nblocked_commands = ["git push --force"]\n' });
  expect(JSON.parse(run(repo.dir, process.execPath, [path.join(folder, "main.js")], repo.env))).toEqual({
    ok: true,
    outcome: "block",
    texts: [expect.stringContaining('"forbidden"'), expect.stringContaining("git push --force")],
  });
}

const ROUTES = [
  ["the tarball", () => tarball],
  ["a git URL", () => `git+${pathToFileURL(source).href}`],
];

test.each(ROUTES)(
  "a project that installs it from %s has the commands and the library",
  { timeout: AN_INSTALL },
  (_, from) => {
    const folder = fs.mkdtempSync(path.join(base, "user-"));
    fs.writeFileSync(path.join(folder, "package.json"), '{ "type": "module" }');
    npm(folder, "install", "--save-dev", from());
    expectCommandsToWork(path.join(folder, "node_modules/.bin/policy"));
    expectLibraryToWork(folder);
  },
);

// pre-commit installs its hooks in the second way.
test.each(ROUTES)("a global install from %s has the command", { timeout: AN_INSTALL }, (_, from) => {
  const prefix = fs.mkdtempSync(path.join(base, "global-"));
  npm(base, "install", "--global", "--install-links", "--prefix", prefix, from());
  expect(run(base, path.join(prefix, "bin/policy"), ["--version"])).toMatch(/^\d+\.\d+\.\d+/);
});

test("the pre-commit hooks pass a clean commit, and each refuses the problem that it checks for", () => {
  const hooks = parse(fs.readFileSync(path.join(CHECKOUT, ".pre-commit-hooks.yaml"), "utf8"));
  const rule = { id: "keys", paths: "*.pem", access: "commit", action: "block" };
  const repo = compiled({ rules: [rule] });
  const failing = () => {
    repo.git("add", "-A");
    return hooks.filter(({ entry }) => repo.run(entry.split(" ").slice(1)).exit !== 0).map(({ id }) => id);
  };
  expect(failing()).toEqual([]);
  repo.write("server.pem", "");
  repo.edit("POLICY.md", "id: keys", "id: certificates");
  expect(failing()).toEqual(["policy-sync", "policy-check"]);
  repo.edit("POLICY.md", "block", "blok");
  expect(failing()).toContain("policy-validate");
});
