import assert from "node:assert/strict";
import { coldCompileOf, policy } from "./projects.js";
import { counted } from "./report.js";
import { BARE_NODE, compare } from "./timing.js";

/** The runs that follow a cold compile in its project. These read policy.yaml as well. */
function rowsAfter({ project }, ruleCount) {
  const verify = (stdout) => assert.ok(JSON.parse(stdout).data.files.every(({ status }) => status === "unchanged"));
  const taskOf = (...args) => ({ argv: policy(...args, "--json"), project, verify });
  return [
    { work: `\`compile\` again, ${counted(ruleCount)} rules`, task: taskOf("compile") },
    { work: `\`sync --check\`, ${counted(ruleCount)} rules`, task: taskOf("sync", "--check") },
  ];
}

export function measureCompile() {
  const [small, medium, large] = [50, 1000, 10_000].map((ruleCount) => coldCompileOf(ruleCount));
  const rows = compare(5, [
    { work: "`node -e 0`", task: BARE_NODE },
    { work: "cold `compile`, 50 rules", task: small, most: 15 },
    ...rowsAfter(small, 50),
    { work: "cold `compile`, 1,000 rules", task: medium, most: 40 },
    ...rowsAfter(medium, 1000),
    {
      work: "cold `compile`, 10,000 rules",
      task: large,
      baseline: medium,
      to: "1,000 rules",
      most: 12,
      mostBytes: 4e8,
    },
  ]);
  return [...rows, ...compare(3, rowsAfter(large, 10_000))];
}
