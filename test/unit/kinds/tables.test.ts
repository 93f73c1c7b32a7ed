import { expect, test } from "vitest";
import documentSchema from "../../../grammar/document.schema.json";
import schema from "../../../grammar/policy.schema.json";
import { abridge } from "../../../src/controls/audit/abridge.ts";
import { SYNTAX } from "../../../src/frontend/rule-shape.ts";
import { REQUEST_FIELDS, requestError } from "../../../src/ir/request.ts";

const { rule, test: policyTest } = schema.definitions;

test("the schema has exactly the kinds and the fields of the front end's table", () => {
  const fields = Object.values(SYNTAX).flatMap(({ needs, allows }) => [...needs.flat(), ...allows]);
  const common = ["id", "kind", "action", "reason", "priority", "condition"];
  expect(rule.properties.kind.enum).toEqual(Object.keys(SYNTAX));
  expect(new Set(Object.keys(rule.properties))).toEqual(new Set([...common, ...fields]));
  expect(Object.keys(documentSchema.properties.rules.items.properties)).toEqual(expect.arrayContaining(fields));
});

test("a policy's test can have exactly the fields of a request", () => {
  const own = ["name", "expect", "rule", "rewrite"];
  expect(new Set(Object.keys(policyTest.properties))).toEqual(new Set([...own, ...Object.keys(REQUEST_FIELDS)]));
});

test.each([
  [{ command: "rm" }, "a request has no field `command`"],
  [{ toString: "x" }, "a request has no field `toString`"],
  [{ argv: [] }, "`argv` must be an array of at least one string"],
  [{ ran: ["test"] }, expect.stringContaining("a request needs one of `argv`")],
  [{ read: "a", added: "x" }, "`added` needs `path`"],
  [{ message: "x", text_of: "tag" }, "`text_of` must be `commit`, `pr_title`, `pr_body` or `branch`"],
  [{ shell: "", path: undefined }, undefined],
])("the error in the request %j", (request, error) => {
  expect(requestError(request)).toEqual(error);
});

test("a field that the table lacks never reaches the audit log", () => {
  expect(abridge({ path: "a.ts", contents: "secret" })).toEqual({ path: "a.ts" });
});

test("added lines and environment values never reach the audit log", () => {
  const request = { path: "a.ts", added: "secret", context: { cwd: ".", env: { TOKEN: "secret" } } };
  expect(abridge(request)).toEqual({ path: "a.ts", context: { cwd: "." } });
});
