// Each peer is installed into .cache when it is first needed. One that cannot be had gives `{skipped}`.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

const FOLDER = path.resolve(import.meta.dirname, "../../.cache/peers");

export const VERSIONS = {
  rulesync: "17.0.0",
  "cc-safety-net": "2.4.5",
  "@cedar-policy/cedar-wasm": "4.13.0",
  opa: "1.17.0",
  nodejs: "22.22.3",
};

/** An install that was cut short has no receipt, and is done again. */
function installed(name, commandFor) {
  const folder = path.join(FOLDER, `${path.basename(name)}-${VERSIONS[name]}`);
  const receipt = path.join(folder, ".installed");
  if (fs.existsSync(receipt)) return folder;
  process.stderr.write(`Installing ${name} ${VERSIONS[name]}…\n`);
  fs.rmSync(folder, { recursive: true, force: true });
  const [program, ...args] = commandFor(folder);
  if (spawnSync(program, args, { stdio: ["ignore", "ignore", "inherit"] }).status !== 0) return undefined;
  fs.writeFileSync(receipt, "");
  return folder;
}

/** Gives the path of a file in the package. */
export function npmPeer(name, file) {
  const flags = ["--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
  const folder = installed(name, (into) => ["npm", "install", "--prefix", into, ...flags, `${name}@${VERSIONS[name]}`]);
  return folder ? { file: path.join(folder, "node_modules", name, file) } : { skipped: "npm could not install it" };
}

function condaPeer(name, program) {
  const flags = ["--yes", "--quiet", "--override-channels", "--channel", "conda-forge"];
  const folder = installed(name, (into) => ["micromamba", "create", "-p", into, ...flags, `${name}=${VERSIONS[name]}`]);
  if (!folder) return { skipped: `it needs ${program} ${VERSIONS[name]}, or micromamba to install that` };
  return { file: path.join(folder, "bin", program) };
}

export function opa() {
  const { stdout } = spawnSync("opa", ["version"], { encoding: "utf8" });
  return stdout?.startsWith(`Version: ${VERSIONS.opa}\n`) ? { file: "opa" } : condaPeer("opa", "opa");
}

/** The running Node if it is 22 or later. */
export function recentNode() {
  if (Number.parseInt(process.versions.node, 10) >= 22) {
    return { file: process.execPath, name: `Node ${process.versions.node}` };
  }
  return { ...condaPeer("nodejs", "node"), name: `conda-forge's Node ${VERSIONS.nodejs}` };
}
