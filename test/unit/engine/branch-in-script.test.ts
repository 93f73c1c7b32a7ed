import { expect, test } from "vitest";
import { decider, policyOf } from "../../support/policy.ts";

const rule = { command: "git commit", condition: 'context.branch == "main"', action: "block" };

test.each([
  ["dev", "git checkout main && git commit", "block"],
  ["main", "git switch -c fix && git commit", "allow"],
  ["dev", 'git switch "$next" && git commit', "block"],
])("on %s, the branch that `%s` switches to counts", (branch, shell, outcome) => {
  expect(decider(policyOf([rule]), { branch: () => branch })({ shell }).outcome).toBe(outcome);
});
