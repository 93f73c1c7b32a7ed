// Two ways to run the built program. Both give its exit code and what it printed.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

export const bin = path.resolve(import.meta.dirname, "../../dist/bin.cjs");

/** For a test of the process itself: its start-up, its memory, or its death. */
export function runInOwnProcess(args, { cwd, env, input }) {
  return spawnSync(process.execPath, [bin, ...args], { cwd, env, input, encoding: "utf8", maxBuffer: 1 << 28 });
}

/** Named pipes let a test wait for the server synchronously. The server ends when this process closes them. */
function startServer() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "policy-server-"));
  const at = (name) => path.join(folder, name);
  execFileSync("mkfifo", [at("requests"), at("replies")]);
  const script = path.join(import.meta.dirname, "program-server.cjs");
  spawn(process.execPath, ["--disable-warning=ExperimentalWarning", script, bin, folder], {
    env: {},
    stdio: "ignore",
  }).unref();
  return { at, requests: fs.openSync(at("requests"), "w"), replies: fs.openSync(at("replies"), "r") };
}

let idleServer;

/** Several times faster, since one Node process serves all the tests of this worker. A crash ends that process. */
export function runInServer(args, { cwd, env, input }) {
  const server = idleServer ?? startServer();
  idleServer = undefined;
  fs.writeFileSync(server.at("stdin"), input);
  fs.writeFileSync(server.requests, `${JSON.stringify({ args, cwd, env })}\n`);
  const reply = Buffer.alloc(16);
  const length = fs.readSync(server.replies, reply);
  const [stdout, stderr] = ["stdout", "stderr"].map((name) => fs.readFileSync(server.at(name), "utf8"));
  if (length === 0) throw new Error(`policy ${args.join(" ")} crashed:\n${stderr}`);
  idleServer = server;
  return { status: Number(reply.toString("utf8", 0, length)), stdout, stderr };
}
