import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { bundle } from "../../src/build/bundle.js";
import { DEFINITIONS } from "../../src/ir/rule-spec.ts";
import { HOST_NAMES } from "../../src/ir/settings.ts";
import { hooked } from "../support/hook.ts";
import { bin, project, scratchFolder } from "../support/project.ts";

const rules = [{ id: "force-push", command: "git push --force", action: "block" }];

const DECIDING = [
  "src/base/",
  "src/ir/",
  "src/host/",
  "src/io/",
  "src/programs/",
  "src/patterns/",
  "src/shell/",
  "src/engine/",
];
const OPENING = ["src/workspace/load/"];
const HOST_INFO = ["targets/host-info.ts", ...HOST_NAMES.map((host) => `targets/${host}/info.ts`)];
const PROTOCOLS = [
  "targets/index.ts",
  ...HOST_NAMES.flatMap((host) => [
    `targets/${host}/host`,
    `targets/${host}/paths`,
    `targets/${host}/tools`,
    `targets/${host}/transcript-result`,
  ]),
];
const SHARED = [
  ...DECIDING,
  ...HOST_INFO,
  ...OPENING,
  "node_modules/unbash/",
  "node_modules/brace-expansion/",
  "node_modules/balanced-match/",
];

test.each([
  ["src/bin.ts", ["src/bin.ts", "src/base/", "src/ir/", "src/host/", "src/io/"]],
  ["src/hook/hook.cached.ts", [...SHARED, ...PROTOCOLS, "src/hook/", "src/controls/", "src/credentials/"]],
  ["src/cli/check.cached.ts", [...SHARED, "src/cli/"]],
])("%s loads only what a decision needs", async (entry, allowed) => {
  const { metafile } = await bundle(entry, { sourcemap: false, write: false });
  const [{ inputs, imports }] = Object.values(metafile.outputs);
  const files = Object.keys(inputs).map((file) => file.replace(/^.*(?=node_modules\/)/, ""));
  const isAllowed = (file) =>
    /^(lazy:|builtin:|src\/kinds\/[^/]+\/(rule|match)\.ts$)/.test(file) ||
    allowed.some((start) => file.startsWith(start));
  expect(files.filter((file) => !isAllowed(file))).toEqual([]);
  const modules = imports.map((each) => each.path).filter((name) => !name.endsWith(".cjs"));
  expect(modules.filter((name) => !["node:fs", "node:path", "node:vm"].includes(name))).toEqual([]);
});

test("the usual calls load no further bundle", () => {
  const { repo, claude } = hooked({ rules });
  const calls = (options) => [
    claude.shell("cd docs && echo done > notes.txt && git push -f", options),
    claude.tool("Write", { file_path: repo.at("a.ts"), content: "" }, options),
    claude.shell("touch POLICY.md", options),
    repo.run(["check", "--json", "--shell", "git push -f"], options),
  ];
  calls({ ownProcess: true });
  repo.write("spy.cjs", 'process.on("exit", () => console.error(Object.keys(require.cache).join(" ")));');
  for (const { stderr } of calls({ env: { NODE_OPTIONS: `--require ${repo.at("spy.cjs")}` } })) {
    expect(stderr.trim().split(" ")).toEqual([repo.at("spy.cjs"), bin]);
  }
});

test("compiled code is kept, and a damaged copy is replaced and never run", () => {
  const { repo, claude } = hooked({ rules });
  const ask = () => claude.shell("git push -f", { ownProcess: true });
  const answer = ask().stdout;
  const folder = `${repo.home}/.agentkit/cache/code`;
  const file = path.join(folder, fs.readdirSync(folder)[0]);
  const { ino } = fs.statSync(file);
  expect([ask().stdout, fs.statSync(file).ino]).toEqual([answer, ino]);

  const whole = fs.readFileSync(file);
  const damaged = [
    Buffer.alloc(0),
    Buffer.alloc(whole.length),
    whole.subarray(0, 999),
    Buffer.from(whole).fill(0, 4096, 8192),
  ];
  for (const bytes of damaged) {
    fs.writeFileSync(file, bytes);
    expect(ask().stdout).toBe(answer);
    expect(fs.readFileSync(file).equals(bytes)).toBe(false);
  }
});

test("an install that has lost the hook's bundle refuses the call", () => {
  const alone = path.join(scratchFolder(), "bin.cjs");
  fs.copyFileSync(bin, alone);
  const { status, stderr } = spawnSync(process.execPath, [alone, "hook", "gemini"], { input: "{}", encoding: "utf8" });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/install it again/)]);
});

test.each([
  [["--shell", "git push -f"]],
  [["--shell=a=b", "--context", "a=1", "--context=b=2", "--no-bypass"]],
  [["--path", "a", "--path", "POLICY.md"]],
  [["--", "git", "push", "--force", "--json", "--"]],
  [["--shell", ""]],
  [["--shell"]],
  [["--shell", "--quiet"]],
  [["--quiet=1", "--", "ls"]],
  [["--shel", "ls"]],
  [["--constructor", "ls"]],
  [["ls", "--", "-a"]],
])("`check` reads %j as commander does", (args) => {
  const { repo } = hooked({ rules });
  expect(repo.run(["check", "--json", ...args])).toEqual(repo.run(["--json", "check", ...args]));
});

test("the compiler starts from its bytecode, and works under flags for which V8 refuses that", () => {
  const { repo } = hooked({ rules });
  repo.write(
    "spy.cjs",
    `const vm = require("node:vm");
    vm.Script = class extends vm.Script {
      runInThisContext() {
        console.error("refused:", this.cachedDataRejected);
        return super.runInThisContext();
      }
    };`,
  );
  const validate = (flag) =>
    repo.run(["validate"], { env: { NODE_OPTIONS: `${flag} --require ${repo.at("spy.cjs")}` } });
  expect(validate("")).toMatchObject({ exit: 0, stderr: "refused: false\n" });
  expect(validate("--disallow-code-generation-from-strings")).toMatchObject({ exit: 0, stderr: "refused: true\n" });
});

test("the build's training file compiles, and has rules of every kind", () => {
  const repo = project({ "POLICY.md": fs.readFileSync("src/build/training.md", "utf8") });
  const kinds = new Set(repo.must("compile").candidates_found.map(({ rule }) => rule.kind));
  expect(kinds).toEqual(new Set(Object.keys(DEFINITIONS)));
  expect(repo.must("adopt", "--all").adopted.length).toBeGreaterThan(30);
});
