import assert from "node:assert/strict";
import { policy, projectWith } from "./projects.js";
import { compare } from "./timing.js";

const REQUEST = {
  consumer: "fix-complexity",
  state: { summary: "The total is off by one cent after a refund", changed_files: 2, root_cause_confirmed: true },
  legacy: { complexity: "simple" },
};

export function measureShadow() {
  const task = {
    argv: policy("eval", "decision", "request.json", "--validate-only", "--json"),
    project: projectWith({ "request.json": JSON.stringify(REQUEST) }),
    verify: (stdout) => assert.equal(JSON.parse(stdout).data.status, "validated"),
  };
  return compare(21, [{ work: "`eval decision --validate-only`", task, most: 8 }]);
}
