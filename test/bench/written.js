import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { policy, projectWith } from "./projects.js";
import { compare, run } from "./timing.js";

/** Seven in ten forbid a text, two a regular expression and one an import. All cover the file that is edited. */
function contentRule(index) {
  const forbidden = [
    { forbid_import: `@acme/old${index}` },
    { forbid_regex: `\\bold${index}\\(` },
    { forbid_regex: `^use${index}\\b` },
  ];
  return {
    id: `r${index}`,
    in: "src/**/*.ts",
    where: "code",
    action: "block",
    ...(forbidden[index % 10] ?? { forbid: `legacy${index}.call` }),
  };
}

const sourceOf = (lines) =>
  Array.from({ length: lines }, (_, at) => `export const value${at} = compute(${at}, "text"); // note\n`).join("");

function committedProject() {
  const rules = Array.from({ length: 100 }, (_, index) => contentRule(index));
  const project = projectWith({
    "POLICY.md": `---\n${JSON.stringify({ targets: [], rules })}\n---\n`,
    "src/a.ts": sourceOf(2000),
    "src/b.ts": "",
  });
  run({ argv: policy("compile"), project });
  run({ argv: ["git", "add", "-A"], project });
  run({
    argv: ["git", "-c", "user.name=bench", "-c", "user.email=bench@example.com", "commit", "-qm", "start"],
    project,
  });
  return project;
}

function editRows() {
  const project = committedProject();
  const call = (tool_name, tool_input, expected) => ({
    argv: policy("hook", "claude"),
    project,
    input: JSON.stringify({
      session_id: "bench",
      cwd: project.dir,
      hook_event_name: "PreToolUse",
      tool_name,
      tool_input,
    }),
    verify: (stdout) => assert.equal(stdout.includes("src/a.ts:1001"), expected),
  });
  const edit = (new_string, isRefused) =>
    call("Edit", { file_path: "src/a.ts", old_string: "compute(1000,", new_string }, isRefused);
  const [baseline, passed, refused] = [
    call("Bash", { command: "git status" }, false),
    edit("other(", false),
    edit("legacy5.call(", true),
  ];
  // The first call of a sort fills the code cache.
  for (const task of [baseline, passed, refused]) run(task);
  return [
    { work: "`hook`, a plain call, 100 content rules", task: baseline },
    {
      work: "`hook`, an edit to 2,000 lines, 100 content rules",
      task: passed,
      baseline,
      to: "the plain call",
      most: 1.3,
    },
    { work: "`hook`, such an edit that is refused", task: refused, baseline, to: "the plain call" },
  ];
}

function checkOf(lines) {
  const project = committedProject();
  fs.writeFileSync(path.join(project.dir, "src/b.ts"), `${sourceOf(lines - 1)}legacy5.call();\n`);
  const task = {
    argv: policy("check", "--base", "HEAD"),
    project,
    exit: 3,
    verify: (stdout) => assert.ok(stdout.includes(`src/b.ts:${lines}`)),
  };
  run(task);
  return task;
}

export function measureWritten() {
  const [small, large] = [checkOf(1000), checkOf(10_000)];
  return compare(15, [
    ...editRows(),
    { work: "`check --base`, 1,000 added lines", task: small },
    { work: "`check --base`, 10,000 added lines", task: large, baseline: small, to: "1,000 lines", most: 3 },
  ]);
}
