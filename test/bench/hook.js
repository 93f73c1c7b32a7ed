import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { npmPeer, opa, VERSIONS } from "./peers.js";
import { compiledProject, policy, projectWith } from "./projects.js";
import { counted } from "./report.js";
import { compare, run } from "./timing.js";

/** All but OPA have to find the push in it. OPA only looks for a substring. */
const COMMAND = "cd docs && echo done > notes.txt && git push origin main --force";

function messageIn({ dir }, command = COMMAND) {
  const call = { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command } };
  return JSON.stringify({ session_id: "bench", cwd: dir, ...call });
}

const isDenial = (stdout) => assert.equal(JSON.parse(stdout).hookSpecificOutput.permissionDecision, "deny");

function hookWith(ruleCount) {
  const project = compiledProject(ruleCount, { targets: [] });
  return { argv: policy("hook", "claude"), project, input: messageIn(project), verify: isDenial };
}

/** The first call in a new clone, which has to read and check policy.yaml. */
function uncachedRow(ruleCount) {
  const hook = hookWith(ruleCount);
  const before = () => fs.rmSync(path.join(hook.project.env.HOME, ".agentkit"), { recursive: true, force: true });
  return { work: `\`hook\` with nothing cached, ${counted(ruleCount)} rules`, task: { ...hook, before } };
}

function ourRows(ruleCount, most) {
  const hook = hookWith(ruleCount);
  const check = { argv: policy("check", "--json", "--shell", COMMAND), project: hook.project, exit: 3 };
  // The first call of a sort fills the code cache.
  for (const task of [hook, check]) run(task);
  return [
    { work: `\`hook\`, ${counted(ruleCount)} rules`, task: hook, most },
    { work: `\`check\`, ${counted(ruleCount)} rules`, task: check, most },
  ];
}

/** A PowerShell call loads a parser, and is set against a Bash call that does the same. */
function powerShellRows() {
  const baseline = hookWith(100);
  const command = "Set-Location docs; if ($?) { 'done' | Out-File notes.txt }; git push origin main --force";
  const call = { ...JSON.parse(baseline.input), tool_name: "PowerShell", tool_input: { command } };
  const task = { ...baseline, input: JSON.stringify(call) };
  for (const each of [baseline, task]) run(each);
  return [
    { work: "`hook` on Bash, 100 rules", task: baseline },
    { work: "`hook` on PowerShell, 100 rules", task, baseline, to: "Bash", most: 2 },
  ];
}

/** Calls whose push is found only inside a new script, a task or inline code. */
function scriptRows() {
  const hook = hookWith(100);
  const files = { "go.sh": COMMAND, Makefile: `go:\n\t${COMMAND}\n`, "package.json": '{"scripts":{"go":"sh go.sh"}}' };
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(hook.project.dir, name), text);
  const commands = {
    "a package script that runs a file": "pnpm go",
    "a Makefile": "make go",
    Python: `python3 -c "import os; os.system('${COMMAND}')"`,
    JavaScript: `node -e "child_process.execSync('${COMMAND}')"`,
  };
  run(hook);
  const rows = Object.entries(commands).map(([what, command]) => {
    const task = { ...hook, input: messageIn(hook.project, command) };
    run(task);
    return { work: `\`hook\`, looking into ${what}`, task, baseline: hook, to: "typed", most: 2 };
  });
  return [{ work: "`hook` on a typed command, 100 rules", task: hook }, ...rows];
}

/** An allowed call, with commands and paths near those that the presets name, set against no presets. */
function presetRows() {
  const presets = ["git", "filesystem", "secrets", "databases", "cloud", "kubernetes", "publishing"];
  const [baseline, task] = [{}, { presets }].map((settings) => {
    const project = compiledProject(100, { targets: [], ...settings });
    const input = messageIn(project, "git status && cat README.md > notes.txt && npm test");
    return { argv: policy("hook", "claude"), project, input, verify: (stdout) => assert.equal(stdout, "") };
  });
  for (const each of [baseline, task]) run(each);
  return [
    { work: "`hook` on a plain call, 100 rules", task: baseline },
    { work: "`hook` on a plain call, 100 rules and all presets", task, baseline, to: "no presets", most: 1.1 },
  ];
}

function safetyNetRow() {
  const { file, skipped } = npmPeer("cc-safety-net", "dist/bin/cc-safety-net.js");
  const rules = [
    { name: "no-npm-install", command: "npm", block_args: ["install"], reason: "Use pnpm." },
    { name: "no-prune", command: "docker", block_args: ["prune"], reason: "Other projects use those images." },
  ];
  const ruleIndex = { ruleIndex_version: 1, name: "own", version: "1.0.0", allowed_commands: ["npm", "docker"], rules };
  const { dir, env } = projectWith({
    ".cc-safety-net/rules/rule.json": JSON.stringify({ version: 1, rules: ["own"] }),
    ".cc-safety-net/rules/own/rulebook.json": JSON.stringify(ruleIndex),
    "docs/index.md": "",
  });
  const project = { dir, env: { ...env, CC_SAFETY_NET_NO_UPDATE_CHECK: "1" } };
  const task = { argv: [process.execPath, file, "hook", "-cc"], project, input: messageIn(project), verify: isDenial };
  return { work: `cc-safety-net ${VERSIONS["cc-safety-net"]}, 2 rules and its built-in ones`, task, skipped };
}

function rego(ruleCount) {
  const ban = (index) => `deny contains "r${index}" if startswith(input.tool_input.command, "tool${index} sub ")`;
  return [
    "package agent",
    'default decision := "allow"',
    'decision := "deny" if count(deny) > 0',
    'deny contains "no-force-push" if contains(input.tool_input.command, "--force")',
    ...Array.from({ length: ruleCount - 1 }, (_, index) => ban(index)),
  ].join("\n");
}

function opaRows() {
  const { file, skipped } = opa();
  return [6, 1000].map((ruleCount) => {
    const project = projectWith({ "policy.rego": rego(ruleCount) });
    const task = {
      argv: [file, "eval", "--stdin-input", "--format", "raw", "--data", "policy.rego", "data.agent.decision"],
      project,
      input: messageIn(project),
      verify: (stdout) => assert.equal(stdout, "deny\n"),
    };
    return { work: `\`opa eval\` ${VERSIONS.opa}, ${counted(ruleCount)} rules`, task, skipped };
  });
}

export function measureHook() {
  const ours = [
    ...ourRows(100, 1.4),
    ...ourRows(1000, 1.6),
    ...ourRows(10_000, 2.5),
    ...powerShellRows(),
    ...scriptRows(),
    ...presetRows(),
  ];
  return [...compare(31, [...ours, safetyNetRow(), ...opaRows()]), ...compare(5, [100, 1000].map(uncachedRow))];
}
