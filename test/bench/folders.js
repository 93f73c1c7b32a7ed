// What it costs to judge a command on a large folder, under a rule on secrets at any depth.
import assert from "node:assert/strict";
import { policy, projectWith } from "./projects.js";
import { compare, run } from "./timing.js";

const POLICY = `---
targets: []
rules:
  - { id: secrets, paths: [".env", ".env.*", "*.pem"], access: [read, write, commit], action: block }
---
`;

/** Fifty files a folder. */
function filesIn(folder, count) {
  return Array.from({ length: count }, (_, index) => [`${folder}/part-${Math.floor(index / 50)}/file-${index}.js`, ""]);
}

export function measureFolders() {
  const files = [...filesIn("build", 100_000), ...filesIn("node_modules", 20_000)];
  const project = projectWith({
    "POLICY.md": POLICY,
    ".gitignore": "build/\nnode_modules/\n",
    ...Object.fromEntries(files),
  });
  run({ argv: policy("compile"), project });
  const hook = (command, decision) => ({
    argv: policy("hook", "claude"),
    project,
    input: JSON.stringify({
      session_id: "bench",
      cwd: project.dir,
      hook_event_name: "PreToolUse",
      tool_name: "Bash",
      tool_input: { command },
    }),
    verify: (stdout) => assert.equal(JSON.parse(stdout || "{}").hookSpecificOutput?.permissionDecision, decision),
  });
  const [find, ls] = [{ argv: ["find", "build"], project }, hook("ls")];
  const likeLs = { baseline: ls, to: "`hook` on `ls`", most: 1.15 };
  return compare(15, [
    { work: "`find build`, 100,000 files", task: find },
    { work: "`hook` on `rm -rf build`", task: hook("rm -rf build"), baseline: find, to: "`find build`", most: 3 },
    { work: "`hook` on `ls`", task: ls },
    { work: "`hook` on `rm -rf node_modules`", task: hook("rm -rf node_modules"), ...likeLs },
    { work: "`hook` on `rm -rf /`", task: hook("rm -rf /", "deny"), ...likeLs },
  ]);
}
