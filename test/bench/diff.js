import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { stringify } from "yaml";
import { coldCompileOf, policy, projectWith } from "./projects.js";
import { compare, run } from "./timing.js";

const RULES = 1000;

/** Each rule bans `git push` on branches of its own. */
function policyMd(branchStart) {
  const rules = Array.from({ length: RULES }, (_, index) => ({
    id: `r${index}`,
    command: "git push",
    condition: `context.branch glob "${branchStart}-${index}/*"`,
    action: "block",
  }));
  return `---\n${stringify({ rules })}---\n`;
}

export function measureDiff() {
  const files = { "POLICY.md": policyMd("release") };
  const project = projectWith(files);
  const git = (...args) => ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", ...args];
  for (const argv of [policy("compile"), git("add", "-A"), git("commit", "-qm", "policy")]) run({ argv, project });
  fs.writeFileSync(path.join(project.dir, "POLICY.md"), policyMd("rel"));

  const verify = (stdout) => {
    const { loosened, tightened, undecided } = JSON.parse(stdout).data;
    assert.deepEqual([loosened.length, tightened.length, undecided], [RULES, RULES, []]);
  };
  const compile = coldCompileOf(RULES, projectWith(files));
  const diff = { argv: policy("diff", "--json"), project, verify };
  return compare(5, [
    { work: "cold `compile`, 1,000 rules with branch globs", task: compile },
    { work: "`diff` with every glob changed", task: diff, baseline: compile, to: "that `compile`", most: 2 },
  ]);
}
