// SWC rewrites the bundles of `check` and `hook`, and not the library's. Both must give the same decisions.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import vm from "node:vm";
import { expect, test, vi } from "vitest";
import { decide, loadPolicy } from "../../dist/index.js";
import { casesIn } from "../support/cases.ts";
import { bin, compiled } from "../support/project.ts";

const presets = fs.readdirSync("src/presets").filter((name) => !name.includes("."));
const files = fs.readdirSync("test/unit/shell/cases/presets").map((name) => `presets/${name}`);

/** Evaluates the bundle of `check` once, and gives a function from its arguments to the decision that it prints. */
function loadCheck() {
  let printed = "";
  const writeSync = (_, bytes) => ((printed = bytes.toString()), bytes.length);
  const stubs = {
    "node:fs": { ...fs, writeSync },
    "./io.save-code.cjs": { "src/io/save-code.lazy.ts": () => ({ saveCode() {} }) },
  };
  const [dist, module] = [path.dirname(bin), { exports: Object.create(null) }];
  const run = vm.runInThisContext(fs.readFileSync(path.join(dist, "check.cached.cjs"), "utf8"));
  run(module, (id) => stubs[id] ?? createRequire(bin)(id), module.exports, dist);
  return async (args) => {
    await module.exports.start({ script: { createCachedData() {} } }, ["--json", ...args]);
    return JSON.parse(printed).data.decision;
  };
}

test.each(["commands.txt", ...files.filter((name) => !name.includes("powershell"))])(
  "`check` decides the scripts of %s as the library does",
  async (name) => {
    const rules = [
      { id: "unread", paths: [".env", "secrets/**"], access: ["read", "write"], action: "block" },
      { id: "publish", command: "npm publish", action: "require_approval" },
      { id: "network", capability: "net.fetch", action: "warn" },
    ];
    const repo = compiled({ presets, rules }, { ".env": "", "secrets/key": "", "src/a.ts": "" });
    for (const [variable, value] of Object.entries(repo.env)) vi.stubEnv(variable, value);
    const [policy, check] = [loadPolicy(repo.dir), loadCheck()];
    for (const { shell } of casesIn(name)) {
      expect(await check(["--dir", repo.dir, `--shell=${shell}`]), shell).toEqual(decide(policy, { shell }));
    }
  },
);
