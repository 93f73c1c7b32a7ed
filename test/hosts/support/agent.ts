import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { bin, compiled } from "../../support/project.ts";
import { mockModel } from "./mock-model.ts";

export function assertOffline() {
  const interfaces = Object.keys(os.networkInterfaces());
  if (interfaces.join() !== "lo")
    throw new Error("A host runs only where there is nothing but loopback: use `npm run test:hosts`.");
}

/**
 * Lets the real host work in the repository, for a model that makes these calls. The host executes them, so they
 * have to be harmless. A host exits with 0 after a refusal too: what counts is the files, and what the agent was told.
 */
export async function runAgent(host, repo, calls, { cwd = "." } = {}) {
  assertOffline();
  const model = await mockModel(host, calls);
  const { argv, env } = host.prepare(repo, model.url);
  const TMPDIR = path.join(repo.home, "tmp");
  fs.mkdirSync(TMPDIR, { recursive: true });

  const child = spawn(argv[0], argv.slice(1), {
    cwd: repo.at(cwd),
    env: { ...repo.env, TMPDIR, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  onTestFinished(() => void child.kill());
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { turns: model.requests.length, told: model.requests.at(-1) ?? "", shown: stdout + stderr };
}

/** A compiled repository in which the host has our hook, from a local install, and no native rules unless asked. */
export function hooked(host, frontmatter, files = {}) {
  const repo = compiled(
    { targets: [], hooks: [host.name], ...frontmatter },
    { ".gitignore": "node_modules\n", ...files },
  );
  fs.mkdirSync(repo.at("node_modules"));
  fs.symlinkSync(path.resolve(bin, "../.."), repo.at("node_modules/policy-compiler"));
  return repo;
}

/** The settings of a stdio MCP server with the tools `add` and `list`. */
export const mcpServer = (name) => ({
  command: process.execPath,
  args: [`${import.meta.dirname}/mcp-server.js`, name],
});
