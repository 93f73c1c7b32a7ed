import { describe, expect, test } from "vitest";
import { findConflicts } from "../../../src/analysis/conflicts.ts";
import { adopting, candidatesNamed, dropping, holdBack } from "../../../src/instructions/adoption/amend.ts";
import { memoryProject } from "../../support/memory-project.ts";
import { policyMd } from "../../support/project.ts";

const DOCUMENT = ".agentkit/policy.yaml";
const ids = (candidates) => candidates.map(({ rule }) => rule.id);
const adoptedIn = ({ document }) => document.policy.rules.filter(({ source }) => source.origin === "compiled");

async function adopted(files) {
  const repo = memoryProject(files);
  await repo.adoptAll();
  return repo;
}

describe("candidates", () => {
  test("one rule is offered once, however many files say it", async () => {
    const repo = memoryProject({ "AGENTS.md": "Never run `curl`.\n", "CLAUDE.md": "Do not run `curl`.\n" });
    expect(ids((await repo.sync()).candidates)).toEqual(["no-curl"]);
  });

  test("a rule that is declared already is not offered", async () => {
    const rules = [{ id: "fetching", command: "curl", action: "block" }];
    const repo = memoryProject({ "AGENTS.md": "Never run `curl`.\n", "POLICY.md": policyMd({ rules }) });
    expect((await repo.sync()).candidates).toEqual([]);
  });

  test("an id that is taken gets a suffix that survives other edits", async () => {
    const rules = [{ id: "no-curl", command: "wget", action: "block" }];
    const repo = memoryProject({ "AGENTS.md": "Never run `curl`.\n", "POLICY.md": policyMd({ rules }) });
    const [id] = ids((await repo.sync()).candidates);
    expect(id).toMatch(/^no-curl-[0-9a-f]{4}$/);
    repo.edit("AGENTS.md", /^/, "Never run `ssh`.\n\n");
    expect(ids((await repo.sync()).candidates)).toEqual(["no-ssh", id]);
  });

  test("`sources` and `exclude` choose the files", async () => {
    const files = {
      "AGENTS.md": "Never run `a`.\n",
      "docs/x.md": "Never run `curl`.\n",
      "docs/old/y.md": "Never run `ssh`.\n",
    };
    const repo = memoryProject({ ...files, "POLICY.md": policyMd({ sources: ["docs/**/*.md"], exclude: ["old/"] }) });
    expect(ids((await repo.sync()).candidates)).toEqual(["no-curl"]);
  });

  test("a dropped one comes back only when it is named", async () => {
    const repo = await adopted({ "AGENTS.md": "Never run `curl`.\n" });
    await repo.sync({ amend: (reviewed) => dropping(reviewed, ["no-curl"]) });
    expect(adoptedIn(await repo.adoptAll())).toEqual([]);
    const named = await repo.sync({
      amend: (reviewed) => adopting(reviewed.document, candidatesNamed(reviewed, ["no-curl"])),
    });
    expect([adoptedIn(named).length, named.document.dismissed]).toEqual([1, []]);
  });

  test.each([
    ["Never run `git push`. Ask before running `git push`.", ["ask-git-push"]],
    ["Use `pnpm`, not `npm`. Use `yarn`, not `npm`.", ["use-pnpm-not-npm", "use-yarn-not-npm"]],
  ])("of `%s`, %j are held back", async (text, expected) => {
    const { document, candidates } = await memoryProject({ "AGENTS.md": text }).sync();
    expect(
      holdBack(document, candidates, findConflicts)
        .map(({ candidate }) => `${candidate.rule.id}`)
        .toSorted(),
    ).toEqual(expected);
  });
});

describe("drift", () => {
  test.each([
    ["moving", "- Be brief.\n\n## Later\n\n- Never run `git clean` in this repository.\n"],
    ["re-wrapping", "1. Never run\n   `git clean` in this\n   repository.\n"],
    ["renumbering", "7. Never run `git clean` in this repository.\n"],
    ["emboldening", "1. **Never** run `git clean` in _this_ repository.\n"],
  ])("%s a sentence is not drift, and changes no file", async (_, text) => {
    const repo = await adopted({ "CLAUDE.md": "1. Never run `git clean` in this repository.\n" });
    repo.texts["CLAUDE.md"] = text;
    const again = await repo.sync();
    expect([adoptedIn(again).length, again.stale, again.changed]).toEqual([1, [], []]);
  });

  test("re-wrapping the prose of a POLICY.md changes no file either", async () => {
    const repo = await adopted({ "POLICY.md": "Never run `git clean` in this repository.\n" });
    repo.edit("POLICY.md", "Never run ", "**Never** run\n");
    expect((await repo.sync()).changed).toEqual([]);
  });

  test("a new wording of the same rule is taken, and a person's edits stay", async () => {
    const repo = await adopted({ "CLAUDE.md": "Never run `curl`.\n" });
    repo.edit(DOCUMENT, "action: block", "action: warn # For now.\n    reason: We are moving to the client.");
    repo.texts["CLAUDE.md"] = "Do not run `curl`.\n";
    expect((await repo.sync()).stale.map(({ remedy }) => remedy)).toEqual(["sync"]);
    const after = await repo.sync();
    expect([after.stale, after.candidates]).toEqual([[], []]);
    expect(adoptedIn(after)).toMatchObject([
      { action: "warn", reason: "We are moving to the client.", source: { text: "Do not run `curl`." } },
    ]);
    expect(repo.texts[DOCUMENT]).toContain("# For now.");
  });

  test("a rule follows its sentence into another file", async () => {
    const repo = await adopted({ "CLAUDE.md": "Never run `curl`.\n" });
    repo.texts["GEMINI.md"] = repo.texts["CLAUDE.md"];
    delete repo.texts["CLAUDE.md"];
    expect(adoptedIn(await repo.sync())).toMatchObject([{ source: { file: "GEMINI.md" } }]);
  });

  test.each([
    ["Ask before running `make deploy`.", "ask-make-deploy"],
    ["Never run `make release`.", "no-make-release"],
  ])("`%s` takes the old rule's place only once it is adopted", async (text, id) => {
    const repo = await adopted({ "CLAUDE.md": "Never run `make deploy`.\n" });
    repo.texts["CLAUDE.md"] = `Never run \`ssh\` on a customer's host.\n\n${text}\n`;
    const waiting = await repo.sync();
    expect(adoptedIn(waiting).map((rule) => rule.id)).toEqual(["no-make-deploy"]);
    expect(waiting.stale).toMatchObject([{ remedy: "adopt", now: { text } }]);
    const taken = await repo.sync({
      amend: (reviewed) => adopting(reviewed.document, candidatesNamed(reviewed, ["no-make-deploy"])),
    });
    expect([adoptedIn(taken).map((rule) => rule.id), taken.stale]).toEqual([[id], []]);
  });
});

test("the rule that takes a stale one's place keeps the priority and the reason that a person gave it", async () => {
  const repo = await adopted({ "AGENTS.md": "Never run `curl`.\n" });
  repo.edit(DOCUMENT, "action: block", "action: block\n    priority: 3\n    reason: We are offline.");
  repo.edit("AGENTS.md", "Never run", "Ask before running");
  await repo.adoptAll();
  expect(adoptedIn(await repo.sync())).toMatchObject([
    { action: "require_approval", priority: 3, reason: "We are offline." },
  ]);
});

test("a finding about an adopted rule says where that rule is changed", async () => {
  const repo = await adopted({ "AGENTS.md": "Never run `curl`.\n" });
  repo.texts["POLICY.md"] = policyMd({ rules: [{ id: "mild", command: "curl" }] });
  const [conflict] = (await repo.sync()).diagnostics;
  expect(conflict.notes.at(-1)).toContain("policy drop");
});
