import { expect, test } from "vitest";
import { decider, layeredPolicy, named, policyOf } from "../../support/policy.ts";

const tested = { when_changed: ["**"], checks: ["test"], action: "block" };
const docsOnly = { when_all_changed: ["docs/"], skip_checks: ["test"] };

test("a check is satisfied by its name, or by one of its commands", () => {
  const ask = decider(policyOf([tested], { check_commands: { test: ["pnpm test", "vitest run"] } }));
  const runs = ["test", "vitest run --bail", "pnpm lint", "pnpm test || true"];
  expect(runs.map((ran) => ask({ changed: ["a.ts"], ran: [ran] }).outcome)).toEqual([
    "allow",
    "allow",
    "block",
    "block",
  ]);
});

test("a placeholder in a check matches anything", () => {
  const ask = decider(policyOf([{ ...tested, checks: ["cargo test -p <crate>"] }]));
  expect(ask({ changed: ["a.rs"], ran: ["cargo test -p core"] }).outcome).toBe("allow");
});

test("an empty diff requires nothing", () => {
  expect(decider(policyOf([tested]))({ changed: [] })).toMatchObject({ outcome: "allow", required_checks: [] });
});

test("a diff class skips a check only when every path is of the class", () => {
  const ask = decider(policyOf([tested, docsOnly]));
  expect(ask({ changed: ["docs/a.md"] })).toMatchObject({ required_checks: [], skippable_checks: [{ check: "test" }] });
  expect(ask({ changed: ["docs/a.md", "a.ts"] })).toMatchObject({ outcome: "block", skippable_checks: [] });
});

test.each([
  ["of a higher priority", policyOf([{ ...tested, priority: 1 }, docsOnly])],
  [
    "of another layer",
    layeredPolicy({ project: { rules: named([docsOnly]) }, "pack/base": { rules: named([tested]) } }),
  ],
  ["while its condition is unknown", policyOf([tested, { ...docsOnly, condition: "context.ticket == 1" }])],
])("a diff class skips no check %s", (_, policy) => {
  expect(decider(policy)({ changed: ["docs/a.md"] })).toMatchObject({ outcome: "block", skippable_checks: [] });
});
