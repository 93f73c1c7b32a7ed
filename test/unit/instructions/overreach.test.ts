import { describe, expect, test } from "vitest";
import { decisionOn, rulesIn } from "../../support/instructions.ts";

const outcomeOf = (text, request) => decisionOn(text, request).outcome;
const commit = (message) => ({ shell: `git commit -m '${message}'` });
const checksIn = (text) => rulesIn(text).flatMap(({ checks }) => checks ?? []);
const fenced = (...lines) => ["```sh", ...lines, "```"].join("\n");

test.each([
  ["advice in a section on pitfalls", "## Upgrades (what not to do)\n\n### Tooling\n\n- Use `vitest` for new suites"],
  ["a subject before an aside", "Glue code — jobs, mailers — must not import from `@acme/orm`."],
  ["a place that is only `it`", "The planner is portable. Never add `acme-net` dependencies to it."],
  ["one kind of test", "## Snapshot tests\n\n- No `jest.useFakeTimers`."],
  ["SQL", "A migration changes only the schema. No `DELETE` or `UPDATE`."],
  ["a ban on others", "Bots such as Renovate, Mergify are not allowed to open PRs."],
  ["what tests may do", "Do not let fixtures read from or write to `~/.acme`."],
  ["the other case", "With direnv, all is set. Otherwise, prefix all `cargo` commands with `devbox run`."],
  ["a way to run something", "To run the linter, always run `make lint`."],
  [
    "a step before another",
    `After changing any crate, you must rebuild before running the demo:\n\n${fenced("make all")}`,
  ],
  ["a sample", `Before committing:\n\n${fenced('make ask Q="your question"')}`],
])("%s gives no sure rule", (_, text) => expect(rulesIn(`A TypeScript app.\n\n${text}`)).toEqual([]));

test("`it` is the folder that the sentence before describes", () => {
  const text = "A TypeScript app.\n\n`src/planner/` is portable. Never add `axios` imports to it.";
  const added = 'import axios from "axios";';
  expect(outcomeOf(text, { path: "src/planner/a.ts", added })).toBe("block");
  expect(outcomeOf(text, { path: "src/web/a.ts", added })).toBe("allow");
});

test("an exception later in the paragraph turns a ban into a question", () => {
  const text = "Never amend commits. Reviewers lose their place. Only amend if the user asks.";
  expect(outcomeOf(text, { shell: "git commit --amend" })).toBe("require_approval");
});

describe("a check", () => {
  test("is completed with the runner that the file shows", () =>
    expect(checksIn(`${fenced("npm run vet")}\n\nRun \`vet\` before pushing.`)).toEqual(["npm run vet"]));

  test("is due at any of several times", () =>
    expect(checksIn("Run `make vet` after a rebase, after a review, and before pushing.")).toEqual(["make vet"]));

  test("is not each single hook that is shown below it", () => {
    const lines = fenced("pre-commit run", "pre-commit run black", "pre-commit run isort");
    expect(checksIn(`Before committing:\n\n${lines}`)).toEqual(["pre-commit run"]);
  });
});

test.each([
  ["Never put a bare `#NN` in a commit message.", commit("Fix #41"), commit("Fix acme/shop#41")],
  ["Never put an `@username` in a commit message.", commit("Thank @ada"), commit("Mail ada@example.com")],
  [
    "Use Conventional Commits.\n\nLabels: `feat`, `fix`, `docs`, `infra`",
    commit("style: tidy"),
    commit("infra: add a runner"),
  ],
  ["Never skip the check with `git push --no-verify`.", { shell: "git push --no-verify" }, { shell: "git push" }],
  ["Never run `reset --hard`.", { shell: "git reset --hard" }, { shell: "git reset a.ts" }],
  [
    `Use \`yarn\`, not \`npm\`.\n\n${fenced("npm install -g yarn && yarn")}`,
    { shell: "npm install" },
    { shell: "npm install -g yarn" },
  ],
])("%j stops what it means, and no more", (text, request, harmless) => {
  expect(outcomeOf(text, request)).not.toBe("allow");
  expect(outcomeOf(text, harmless)).toBe("allow");
});

test("a branch prefix that nothing may lack is the only one", () =>
  expect(rulesIn("## Branch names\n\nNever push a branch that is not prefixed with `bot/`.")).toMatchObject([
    { require_regex: "^(?:bot)/" },
  ]));
