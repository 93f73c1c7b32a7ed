// The checkpoint that a prompt takes in a large repository, after one file has changed.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { policy, projectWith } from "./projects.js";
import { policyMd } from "./rules.js";
import { compare, run } from "./timing.js";

const FILES = 50_000;
const ROUNDS = 15;

export function measureCheckpoint() {
  const names = Array.from({ length: FILES }, (_, index) => `pkg${index % 100}/module${index % 2000}/file${index}.ts`);
  const files = Object.fromEntries(names.map((name, index) => [name, `export const value = ${index};\n`]));
  const project = projectWith({ ...files, "POLICY.md": policyMd(100, { targets: [] }) });
  const git = (...args) => ["git", "-c", "gc.auto=0", "-c", "user.name=a", "-c", "user.email=a@example.com", ...args];
  for (const argv of [policy("compile"), git("add", "-A"), git("commit", "-qm", "all")]) run({ argv, project });

  let changes = 0;
  const change = () => fs.appendFileSync(path.join(project.dir, names[0]), `// ${(changes += 1)}\n`);
  const input = JSON.stringify({
    hook_event_name: "UserPromptSubmit",
    prompt: "go",
    session_id: "bench",
    cwd: project.dir,
  });
  const prompt = { argv: policy("hook", "claude"), project, input, before: change };
  const status = { argv: git("status"), project };
  const first = run({ argv: policy("checkpoint", "create"), project });
  const rows = compare(ROUNDS, [
    { work: "`git status`, 50,000 tracked files and one change", task: status },
    {
      work: "`hook` at a prompt there, with its checkpoint",
      task: prompt,
      baseline: status,
      to: "`git status`",
      most: 3,
    },
  ]);

  const { checkpoints } = JSON.parse(run({ argv: policy("checkpoint", "list", "--json"), project }).stdout).data;
  assert.equal(checkpoints.length, changes + 1, "every prompt took a checkpoint");
  return [...rows, { work: "the first checkpoint there, which copies every file", milliseconds: first.milliseconds }];
}
