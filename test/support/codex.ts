import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { scratchFolder } from "./project.ts";

/** The program itself: its npm launcher takes four times as long to start. */
export function codexProgram() {
  const manifest = `@openai/codex-${process.platform}-${process.arch}/package.json`;
  const vendor = path.join(path.dirname(createRequire(import.meta.url).resolve(manifest)), "vendor");
  return path.join(vendor, fs.readdirSync(vendor)[0], "bin", process.platform === "win32" ? "codex.exe" : "codex");
}

/** Asks the real Codex what these rules say of a command, which it does not run. Throws if they do not load. */
export function execpolicy(starlark) {
  const home = scratchFolder();
  const rules = path.join(home, "policy.rules");
  fs.writeFileSync(rules, starlark);
  return (argv) => {
    const args = ["execpolicy", "check", "--resolve-host-executables", "--rules", rules, "--", ...argv];
    const env = { HOME: home, CODEX_HOME: home };
    const { status, stdout, stderr } = spawnSync(codexProgram(), args, { env, encoding: "utf8" });
    if (status !== 0) throw new Error(`Codex does not load the rules: ${stderr}\n${starlark}`);
    const { decision, matchedRules } = JSON.parse(stdout);
    return { decision, justifications: matchedRules.map(({ prefixRuleMatch }) => prefixRuleMatch.justification) };
  };
}
