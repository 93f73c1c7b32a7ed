// Installs the hosts that are too large to be dev dependencies. Claude Code is proprietary, and must not be committed.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

const FOLDER = path.resolve(import.meta.dirname, "../../../.cache/hosts");

/** Codex is pinned in package.json, since `npm test` uses it too. */
const PINNED = {
  "@anthropic-ai/claude-code": "2.1.358",
  "@google/gemini-cli": "0.72.0",
  "@github/copilot": "1.0.102",
  "opencode-ai": "1.19.5",
};

export const installed = (file) => path.join(FOLDER, "node_modules", file);

function isInstalled([name, version]) {
  const manifest = installed(`${name}/package.json`);
  return fs.existsSync(manifest) && JSON.parse(fs.readFileSync(manifest, "utf8")).version === version;
}

export function installHosts() {
  if (Object.entries(PINNED).every(isInstalled)) return;
  fs.mkdirSync(FOLDER, { recursive: true });
  fs.writeFileSync(path.join(FOLDER, "package.json"), JSON.stringify({ private: true, dependencies: PINNED }));
  execFileSync("npm", ["install", "--prefix", FOLDER, "--ignore-scripts", "--no-audit", "--no-fund"], {
    stdio: "inherit",
  });
}
