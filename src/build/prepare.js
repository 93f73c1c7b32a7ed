// npm runs this before it packs or installs the sources. For a global install from git, which is how pre-commit
// installs a hook, it leaves out the build's own dependencies. So nothing but Node's modules is imported at the top.
import { execFileSync } from "node:child_process";
import fs from "node:fs";

const { npm_config_global: isGlobal, npm_config_install_links: makesCopy, npm_execpath: npm } = process.env;

if (!fs.existsSync("node_modules/esbuild")) {
  if (isGlobal === "true" && makesCopy !== "true") {
    throw new Error("add --install-links, or npm may leave a link to a clone that it then deletes");
  }
  const flags = ["--global=false", `--prefix=${process.cwd()}`, "--include=dev", "--ignore-scripts", "--no-audit"];
  execFileSync(process.execPath, [npm, "ci", ...flags], { stdio: ["ignore", process.stderr, process.stderr] });
}
await import("./build.js");
