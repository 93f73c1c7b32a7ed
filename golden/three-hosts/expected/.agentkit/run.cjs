// Written by `policy sync`. Edits here are lost.
// An agent's hook runs this file, which starts the nearest install of policy-compiler, or else the one on the PATH.
/* eslint-disable */
const fs = require("node:fs");
const path = require("node:path");

const HOOKS_REQUIRED = false;
const PROGRAM = "node_modules/policy-compiler/dist/bin.cjs";
const SHIMS =
  process.platform === "win32" ? ["policy.exe", "policy.cmd"] : ["policy"];
const INSTALL =
  /^(?:(?:npm|pnpm|yarn|bun) (?:ci|i|install)|yarn)(?: --[a-z-]+)*(?: 2>&1)?$/;
const NOT_INSTALLED =
  "policy-compiler is not installed. Run `npm install` if this project depends on it, or else have a person install it globally.";

const [host, flag] = process.argv.slice(process.argv.lastIndexOf("hook") + 1);
// After a tool it is too late to refuse, and at a stop a refusal would repeat for ever.
const failsOpen = flag === "--fail-open";

function* candidates() {
  for (let folder = __dirname; folder !== path.dirname(folder);) {
    folder = path.dirname(folder);
    yield path.join(folder, PROGRAM);
    for (const shim of SHIMS)
      yield path.join(folder, "node_modules/.bin", shim);
  }
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  for (const folder of folders.filter(path.isAbsolute)) {
    yield path.join(folder, PROGRAM);
    for (const shim of SHIMS) yield path.join(folder, shim);
  }
}

function findProgram() {
  for (const file of candidates()) {
    if (fs.existsSync(file)) return fs.realpathSync(file);
  }
}

function reply(json, exitCode) {
  fs.writeSync(1, JSON.stringify(json));
  process.exit(exitCode);
}

function refuse(reason) {
  fs.writeSync(2, `${reason}\n`);
  if (failsOpen) process.exit(1);
  reply({ decision: "block", reason, permissionDecisionReason: reason }, 2);
}

function start(file) {
  if (file.endsWith(".cjs")) {
    process.argv = [process.execPath, file, "hook", host];
    return require(file);
  }
  // Only a shell can start a batch file.
  const shell = file.endsWith(".cmd");
  const { status } = require("node:child_process").spawnSync(
    shell ? `"${file}"` : file,
    ["hook", host],
    { stdio: "inherit", shell },
  );
  if (status !== 0 && status !== 2) throw new Error(`${file} failed`);
  process.exit(status);
}

function runWithoutPolicy() {
  const message = JSON.parse(fs.readFileSync(0, "utf8").trim());
  const isCall = "tool_name" in message && !failsOpen;
  if (HOOKS_REQUIRED && isCall && !INSTALL.test(message.tool_input?.command)) {
    refuse(`This project requires the policy hook. ${NOT_INSTALLED}`);
  }
  const systemMessage = `No policy is enforced: ${NOT_INSTALLED}`;
  const hookEventName = message.hook_event_name;
  if (hookEventName !== "PreToolUse") reply({ systemMessage }, 0);
  const forAgent = { hookEventName, additionalContext: systemMessage };
  reply({ systemMessage, hookSpecificOutput: forAgent }, 0);
}

process.on("uncaughtException", (error) =>
  refuse(`The policy hook failed, and a person has to fix it: ${error}`),
);
const program = findProgram();
if (program) start(program);
else runWithoutPolicy();
