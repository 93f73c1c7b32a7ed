import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import manifest from "../../package.json";
import { LAUNCHER } from "../../src/ir/files.ts";
import { HOSTS } from "../../targets/index.ts";
import { policyOf } from "./policy.ts";
import { scratchFolder } from "./project.ts";

export const LOCAL = `node_modules/${manifest.name}/${manifest.bin.policy}`;

/** Stands in for `policy`, and prints its name, its arguments and its input. */
export const reporter = (name) =>
  `#!/usr/bin/env node\nconsole.log("${name}", process.argv.slice(2).join(" "), require("fs").readFileSync(0, "utf8").trim())`;

/**
 * Runs a host's wired command where that host would, with a PATH that has only `sh`, `node` and what `files` put in
 * bin/. `event` counts the wired events from the end if it is negative. `shell` gives the arguments for a command.
 */
export function runWired(host, files, options = {}) {
  const { event = 0, settings = {}, message = {}, without = [], keys = ["bash", "command"] } = options;
  const { shell = (command) => ["/bin/sh", "-c", command] } = options;
  const [{ entries }, launcher] = HOSTS[host].backEnd().wiring.emit(policyOf([], settings));
  const root = path.join(scratchFolder(), "a project");
  for (const folder of ["bin", "web/src"]) fs.mkdirSync(path.join(root, folder), { recursive: true });
  for (const [file, text] of Object.entries({ [LAUNCHER]: launcher.text, ...files })) {
    fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
    fs.writeFileSync(path.join(root, file), text, { mode: 0o755 });
  }
  fs.symlinkSync(process.execPath, path.join(root, "bin/node"));
  fs.symlinkSync("/bin/sh", path.join(root, "bin/sh"));
  for (const file of without) fs.rmSync(path.join(root, file));

  const { value } = entries.filter(({ at }) => at.length > 0).at(event);
  const command = keys.map((key) => (value.hooks?.[0] ?? value)[key]).find(Boolean);
  const [program, ...args] = shell(command);
  const { status, stdout, stderr } = spawnSync(program, args, {
    cwd: ["codex", "claude"].includes(host) ? path.join(root, "web/src") : root,
    env: {
      PATH: path.join(root, "bin"),
      HOME: root,
      ...(host === "claude" && { CLAUDE_PROJECT_DIR: root }),
      ...options.env,
    },
    input: JSON.stringify(message),
    encoding: "utf8",
  });
  return { status, stdout, stderr };
}
