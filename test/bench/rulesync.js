// rulesync writes the permission files of three hosts, and analyses nothing. It needs Node 22, so both run on that.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { npmPeer, recentNode, VERSIONS } from "./peers.js";
import { coldCompileOf, projectWith } from "./projects.js";
import { counted } from "./report.js";
import { ruleAt } from "./rules.js";
import { compare } from "./timing.js";

const ACTIONS = { warn: "allow", require_approval: "ask", block: "deny" };
const OUTPUTS = [".claude", ".codex", ".cursor"];

/** Our rules, as nearly as it can say them. */
function permissions(ruleCount) {
  const permission = { bash: {}, edit: {} };
  for (const { command, paths, action } of Array.from({ length: ruleCount }, (_, index) => ruleAt(index))) {
    if (command) permission.bash[`${command} *`] = ACTIONS[action];
    else permission.edit[paths[0]] = "deny";
  }
  return JSON.stringify({ permission });
}

function coldGenerate(argv, ruleCount) {
  const project = projectWith({ ".rulesync/permissions.json": permissions(ruleCount) });
  const at = (file) => path.join(project.dir, file);
  return {
    argv: [...argv, "generate", "--targets", "claudecode,codexcli,cursor", "--features", "permissions"],
    project,
    before: () => OUTPUTS.forEach((output) => fs.rmSync(at(output), { recursive: true, force: true })),
    verify: () => assert.ok(fs.readFileSync(at(".claude/settings.json"), "utf8").includes(ruleAt(2).command)),
  };
}

export function measureRulesync() {
  const name = `rulesync ${VERSIONS.rulesync}`;
  const [node, rulesync] = [recentNode(), npmPeer("rulesync", "dist/cli/index.js")];
  const skipped = node.skipped ?? rulesync.skipped;
  if (skipped) return [{ work: name, skipped }];

  const rowsFor = (ruleCount) => {
    const theirs = coldGenerate([node.file, rulesync.file], ruleCount);
    const ours = coldCompileOf(ruleCount);
    const setting = `${counted(ruleCount)} rules, on ${node.name}`;
    const task = { ...ours, argv: ours.argv.with(0, node.file) };
    return [
      { work: `${name}, ${setting}`, task: theirs },
      { work: `cold \`compile\`, ${setting}`, task, baseline: theirs, to: "rulesync", most: 1 },
    ];
  };
  return compare(7, [50, 1000].flatMap(rowsFor));
}
