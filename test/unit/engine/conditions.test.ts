import { expect, test } from "vitest";
import { decider, policyOf } from "../../support/policy.ts";

/** An unknown condition blocks, as a true one does, but it cannot override a ban. */
function truthOf(condition, input, context = {}, system = {}) {
  const ask = (rules) => decider(policyOf(rules), system)({ capability: "pay", input, context }).outcome;
  const ban = { capability: "pay", action: "block" };
  if (ask([{ ...ban, condition }]) === "allow") return false;
  return ask([ban, { capability: "pay", condition, action: "allow", priority: 1 }]) === "allow" ? true : "unknown";
}

test.each([
  ["input.n > 200", { n: 201 }, true],
  ["input.n > 200", { n: 200 }, false],
  ["200 <= input.n", { n: 200 }, true],
  ["input.n > 200", {}, "unknown"],
  ["input.n > 200", { n: "500" }, "unknown"],
  ["not input.n > 200", {}, "unknown"],
  ["exists input.n and input.n > 200", {}, false],
  ["input.n > 200 or input.urgent == true", { urgent: true }, true],
  ["input.a == 1 or input.b == 1 and input.c == 1", { a: 1, b: 0, c: 0 }, true],
  ["(input.a == 1 or input.b == 1) and input.c == 1", { a: 1, b: 0, c: 0 }, false],
  ['input.to.country in ["DE", "FR"]', { to: { country: "FR" } }, true],
  ['input.tags contains "live"', { tags: ["test"] }, false],
  ['input.url starts_with "https://"', { url: "https://example.com" }, true],
  ['input.host ends_with ".internal"', { host: "example.com" }, false],
  ['input.path glob "src/**/*.ts"', { path: "src/a/b.ts" }, true],
  ['input.name matches "^(a+)+$"', { name: `${"a".repeat(5000)}!` }, false],
  ["exists input.constructor", {}, false],
])("`%s` on %j is %s", (condition, input, truth) => {
  expect(truthOf(condition, input)).toBe(truth);
});

test("the context comes from the request, and otherwise from the machine", () => {
  const system = { branch: () => "main", today: () => "2030-01-02" };
  expect(truthOf('context.branch == "main"', {}, {}, system)).toBe(true);
  expect(truthOf('context.branch == "main"', {}, { branch: "topic" }, system)).toBe(false);
  expect(truthOf('context.date < "2030-01-01"', {}, {}, system)).toBe(false);
  expect(truthOf('context.cwd == "web"', {}, { cwd: "/project/web" })).toBe(true);
});
