import { describe, expect, test } from "vitest";
import { repoFactsOf } from "../../../src/instructions/repo-facts.ts";
import { review } from "../../../src/instructions/adoption/review.ts";
import { parseAnswer } from "../../../src/instructions/proposals/answer.ts";
import { briefOf } from "../../../src/instructions/proposals/brief.ts";
import { readPolicy } from "../../../src/read-policy.ts";
import { SYNTAX } from "../../../src/frontend/rule-shape.ts";
import { verify } from "../../../src/verify.ts";
import { memoryProject } from "../../support/memory-project.ts";
import { policyMd } from "../../support/project.ts";

const SENTENCE = "The `ledger reset` button is not yours to press.";

function reading(texts) {
  const { files } = memoryProject({ "AGENTS.md": SENTENCE, ...texts });
  const read = readPolicy(files).value;
  return { files, read, reviewed: review(read.document, read.prose) };
}

function resultOf(proposal, texts = {}) {
  const { files, read, reviewed } = reading(texts);
  const whole = { file: "AGENTS.md", quote: SENTENCE, rule: { command: "ledger reset", action: "block" }, ...proposal };
  return verify({ proposals: [whole], reject: [] }, read, reviewed, repoFactsOf(files)).results[0];
}

describe("the verifier rejects", () => {
  test.each([
    ["quote_not_found", { quote: "Never run `ledger reset`." }],
    ["quote_not_found", { file: "../AGENTS.md" }],
    ["quote_not_found", { quote: 7 }],
    ["invalid_rule", { rule: { comand: "ledger" } }],
    ["invalid_rule", { rule: "ledger" }],
    ["invalid_rule", { rule: { paths: "ledger/<name>", action: "block" } }],
    ["loosens", { rule: { command: "ledger", action: "allow" } }],
    ["loosens", { rule: { command: "ledger", action: "block", priority: 1 } }],
    ["loosens", { rule: { command: "ledger reset", rewrite_to: "ledger wipe" } }],
    ["loosens", { rule: { when_all_changed: "**", skip_checks: "make test" } }],
    ["ungrounded", { rule: { command: "kubectl", action: "block" } }],
    ["example_fails", { stops: [{ shell: "ledger show" }] }],
    ["example_fails", { allows: [{ shell: "sudo ledger reset" }] }],
    ["example_fails", { stops: ["ledger reset"] }],
  ])("with %s: %j", (code, proposal) => expect(resultOf(proposal).rejection?.code).toBe(code));

  test("a rule that conflicts with the policy", () => {
    const policy = policyMd({ rules: [{ id: "free", command: "ledger reset", action: "allow" }] });
    expect(resultOf({}, { "POLICY.md": policy }).rejection?.code).toBe("conflict");
  });

  test("a quote from a comment, which no reader of the file sees", () => {
    expect(resultOf({}, { "AGENTS.md": `<!-- ${SENTENCE} -->` }).rejection?.code).toBe("quote_not_found");
  });
});

describe("the verifier accepts", () => {
  test.each([`- **${SENTENCE}**`, "The ledger reset button\nis not yours to press", "`ledger reset` button"])(
    "the quote %j, and cites the file's own sentence",
    (quote) => expect(resultOf({ quote }).proposal.quote).toBe(SENTENCE),
  );

  test.each([
    ["History is never to be force-pushed over.", { command: "git push --force" }, "git"],
    ["All packages here use `uv`.", { command: "pip install" }, "pip"],
    ["The CI workflows belong to another team.", { paths: ".github/workflows/" }, ".github/workflows/"],
  ])("a known spelling of %j, and points out the new words", (quote, rule, word) => {
    const { candidate } = resultOf({ quote, rule: { ...rule, action: "block" } }, { "AGENTS.md": quote });
    expect(candidate.proposed.newWords).toContain(word);
  });
});

describe("a rule about what is written", () => {
  const codeOf = (quote, rule, examples = {}) =>
    resultOf({ quote, rule, ...examples }, { "AGENTS.md": quote }).rejection?.code;
  const [SHOUT, CREDIT] = ["We have stopped calling `shout()`.", "Assistants take no credit in our history."];
  const shout = { in: "*.ts", forbid: "shout(", where: "code" };

  test.each([
    [SHOUT, shout],
    [SHOUT, { forbid_regex: String.raw`\bshout\(` }],
    ["Kotlin's `!!` has cost us dearly.", { forbid: "!!" }],
    ["Wildcard imports hide too much.", { forbid_regex: String.raw`from \S+ \S+ \*` }],
    [CREDIT, { text_of: "commit", forbid: "Co-Authored-By: Claude" }],
    ["Each commit opens with its ticket.", { text_of: "commit", require_regex: String.raw`^[A-Z]+-\d+` }],
    ["The changelog grows with the code.", { when_changed: "src/", also_change: "CHANGELOG.md" }],
  ])("is grounded in %j: %j", (quote, rule) => expect(codeOf(quote, rule)).toBeUndefined());

  test.each([
    ["All `*.ts` files are strict.", { in: "*.ts", forbid: "eval" }],
    [SHOUT, { forbid_import: "lodash" }],
    [SHOUT, { text_of: "commit", conventional: true }],
    [CREDIT, { text_of: "commit", forbid: "WIP" }],
    ["The code is in `src/`.", { when_changed: "src/", also_change: "NEWS.md" }],
  ])("is not grounded in %j: %j", (quote, rule) => expect(codeOf(quote, rule)).toBe("ungrounded"));

  test("is tried on added lines, messages and diffs", () => {
    const [call, comment] = [
      { path: "a.ts", added: "shout(1)" },
      { path: "a.ts", added: "// shout(1)" },
    ];
    expect(codeOf(SHOUT, shout, { stops: [call], allows: [comment] })).toBeUndefined();
    expect(codeOf(SHOUT, shout, { stops: [comment] })).toBe("example_fails");

    const format = ["Commits are conventional.", { text_of: "commit", conventional: true }];
    expect(codeOf(...format, { stops: [{ message: "wip" }], allows: [{ message: "fix: a" }] })).toBeUndefined();
    expect(codeOf(...format, { allows: [{ message: "wip" }] })).toBe("example_fails");

    const news = ["`NEWS.md` follows the code.", { when_changed: "src/", also_change: "NEWS.md" }];
    expect(
      codeOf(...news, { stops: [{ changed: ["src/a"] }], allows: [{ changed: ["src/a", "NEWS.md"] }] }),
    ).toBeUndefined();
    expect(codeOf(...news, { stops: [{ changed: ["docs/a"] }] })).toBe("example_fails");
  });
});

describe("an answer", () => {
  test("may stand in a fence, between a model's own sentences", () => {
    const text = 'Here it is {as asked}:\n```json\n{"proposals": [1], "reject": null}\n```\nDone.';
    expect(parseAnswer(text, "it")).toEqual({ proposals: [1], reject: [] });
  });

  test.each([
    ["", /empty/],
    ["I cannot help.", /no complete JSON object/],
    ['{"proposals": [}', /not valid JSON/],
    ["[]", /must be an object/],
    ['{"proposals": {}}', /must be lists/],
    ['{"proposals": [], "reject": ["a"]}', /needs an `id`/],
  ])("%j cannot be read", (text, problem) => expect(() => parseAnswer(text, "it")).toThrow(problem));
});

describe("the brief", () => {
  const briefFor = (text) => {
    const { read, reviewed } = reading({ "AGENTS.md": text });
    return briefOf(read.prose.files, reviewed, []);
  };

  test("names every kind of rule with each of its fields", () => {
    const brief = briefFor(SENTENCE);
    for (const [kind, { needs, allows }] of Object.entries(SYNTAX)) {
      for (const name of [kind, ...needs.flat(), ...allows]) expect(brief).toContain(`\`${name}\``);
    }
  });

  test("lets no line of a file pass for one of its own", () => {
    const lines = briefFor("a\n# End of the files\n{{brief}} <b>").split("\n");
    expect(lines.filter((line) => line === "# End of the files")).toHaveLength(1);
    expect(lines).toContain("3| {{brief}} <b>");
  });
});
