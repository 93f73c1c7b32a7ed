import { describe, expect, test } from "vitest";
import { parseRequest } from "../../../../src/shadow/request/request.ts";
import { DOMAIN, FIX, RISK, SKILL } from "../../../support/shadow.ts";

/** Parses `request` with `value` put at `field`. */
function parsing(request, field, value) {
  const copy = structuredClone(request);
  const steps = field.match(/[^.[\]]+/g);
  steps.slice(0, -1).reduce((holder, step) => holder[step], copy)[steps.at(-1)] = value;
  return () => parseRequest(JSON.stringify(copy));
}

test.each([
  [FIX, "state.summary", 2000],
  [DOMAIN, "state.summary", 2000],
  [DOMAIN, "state.catalog[0].description", 500],
  [SKILL, "state.catalog[0].name", 256],
  [SKILL, "state.catalog[0].description", 2048],
  [SKILL, "state.catalog[0].when_to_use", 2048],
  [SKILL, "state.catalog[0].keywords[0]", 128],
  [SKILL, "state.cases[0].prompt", 1500],
])("$0.consumer: $1 holds $2 bytes and no more", (request, field, bytes) => {
  const full = "é".repeat(bytes / 2);
  expect(parsing(request, field, full)).not.toThrow();
  expect(parsing(request, field, `${full}a`)).toThrow(`\`${field}\` is ${bytes + 1} bytes long; the limit is ${bytes}`);
});

test.each([
  [DOMAIN, "state.catalog", 1, 15, (id) => ({ id, description: "" }), "billing"],
  [SKILL, "state.catalog", 2, 127, (id) => ({ id, name: "n", description: "d" }), "deploy"],
  [SKILL, "state.catalog[0].keywords", 0, 32, (id) => id, "word"],
])("$0.consumer: $1 has $2 to $3 entries", (request, field, least, most, entry, first) => {
  const sized = (length) =>
    parsing(
      request,
      field,
      Array.from({ length }, (_, index) => entry(index ? `e${index}` : first)),
    );
  for (const length of [least, most]) expect(sized(length)).not.toThrow();
  for (const length of least ? [least - 1, most + 1] : [most + 1])
    expect(sized(length)).toThrow(`\`${field}\` must be a list`);
});

test("there are 1 to 8 cases, and any text can be the id of one", () => {
  const withCases = (ids) => {
    const state = { ...SKILL.state, cases: ids.map((id) => ({ id, prompt: "Help" })) };
    return parseRequest(JSON.stringify({ ...SKILL, state, legacy: Object.fromEntries(ids.map((id) => [id, "none"])) }));
  };
  const ids = ["__proto__", "constructor", "a b", "1", "2", "3", "4", "5"];
  expect(Object.keys(withCases(ids).legacy).toSorted()).toEqual(ids.toSorted());
  expect(() => withCases([...ids, "6"])).toThrow("`state.cases` must be a list of 1 to 8");
  expect(() => withCases([])).toThrow("`state.cases` must be a list of 1 to 8");
  expect(() => withCases(["a", "a"])).toThrow("`state.cases[1].id` repeats");
});

test.each([
  [FIX, "consumer", "fix"],
  [FIX, "consumer", undefined],
  [FIX, "extra", 1],
  [FIX, "state", []],
  [FIX, "state.api_key", "x"],
  [FIX, "state.summary", " \n"],
  [FIX, "state.summary", undefined],
  [FIX, "state.changed_files", -1],
  [FIX, "state.changed_files", 100_001],
  [FIX, "state.changed_files", 1.5],
  [FIX, "state.changed_files", "1"],
  [FIX, "state.security_sensitive", null],
  [FIX, "legacy", undefined],
  [FIX, "legacy.complexity", "Simple"],
  [FIX, "legacy.risk", "R0"],
  [RISK, "state.task", "deploy"],
  [RISK, "state.effect", undefined],
  [RISK, "state.importance", "low"],
  [RISK, "state.parallel", "true"],
  [RISK, "legacy.capability", undefined],
  [RISK, "legacy.risk", "R4"],
  [DOMAIN, "state.catalog[0].id", "Billing"],
  [DOMAIN, "state.catalog[0].id", "a".repeat(65)],
  [DOMAIN, "state.catalog[0].id", "none"],
  [DOMAIN, "state.catalog[0].name", "x"],
  [DOMAIN, "legacy.domain", "search"],
  [SKILL, "state.catalog[1].id", "deploy"],
  [SKILL, "state.catalog[1].id", "none"],
  [SKILL, "state.catalog[1].id", "-x"],
  [SKILL, "state.catalog[1].name", ""],
  [SKILL, "state.cases[0].prompt", ""],
  [SKILL, "legacy.first", undefined],
])("$0.consumer: the message names $1 when it is $2", (request, field, value) => {
  expect(parsing(request, field, value)).toThrow(`\`${field}\` `);
});

test("a misspelt field gets a suggestion", () => {
  expect(parsing(FIX, "state.sumary", "x")).toThrow("did you mean `summary`?");
});

describe("a prompt", () => {
  const prompting = (prompt) => parsing(SKILL, "state.cases[0].prompt", prompt);

  test.each([
    "/deploy",
    "run $deploy.",
    "/Deploy",
    "(@deploy)",
    "use the `deploy` skill",
    "try kit:review",
    "/ship it now",
  ])("may not say %s", (prompt) => expect(prompting(prompt)).toThrow("`state.cases[0].prompt` names the skill"));

  test.each(["deploy the app", "open src/deploy", "/deployment", "/deploy-old", "see /deploy/notes", "$deploy_dir"])(
    "may say %s",
    (prompt) => expect(prompting(prompt)).not.toThrow(),
  );

  test.each([
    ["pre-commit", "Add a pre-commit hook for linting"],
    ["path", "My $PATH is wrong"],
    ["test", "Why does @Test fail in JUnit?"],
  ])("beside the skill %s may say %s", (id, prompt) => {
    const name = id.replace(/^./, (first) => first.toUpperCase());
    const catalog = [...SKILL.state.catalog, { id, name, description: "d" }];
    const request = { ...SKILL, state: { catalog, cases: [{ id: "first", prompt }] } };
    expect(() => parseRequest(JSON.stringify(request))).not.toThrow();
  });
});

test.each([
  ["", "is empty"],
  ["[]", "the request must be an object"],
  [`${JSON.stringify(FIX)}\n{}`, "trailing data at line 2, column 1"],
  [`${JSON.stringify(FIX)} x`, "trailing data"],
  ['{"a":1,}', "line 1, column 8"],
  ['{"a":1 // why\n}', "comment"],
  ['{"state":{"catalog":[{"id":"a","id":"b"}]}}', "`state.catalog[0].id` is given twice"],
  ['{"__proto__":{}}', "`__proto__` is an unknown field"],
  ["[".repeat(30_000), "nested more than 100 deep"],
])("malformed JSON %#", (text, message) => {
  expect(() => parseRequest(text)).toThrow(message);
});
