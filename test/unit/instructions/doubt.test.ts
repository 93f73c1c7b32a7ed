import { describe, expect, test } from "vitest";
import { answerTo, decisionOn, read, rulesIn } from "../../support/instructions.ts";
import { memoryProject } from "../../support/memory-project.ts";

describe("a word that could narrow a rule makes it doubtful", () => {
  test.each([
    ["Don't use `perl` to parse JSON.", "to parse JSON"],
    ["Do not run `npm install` there.", "there"],
    ["Specs in a sparse checkout: avoid `make test`.", "in a sparse checkout"],
    ["On Windows, never use `rm`.", "on windows"],
    ["Unless you are the lead: never run `make ship`.", "unless you the lead"],
    ["Never run `make ship` (except on Fridays).", "except on Fridays"],
    ["Never run `make ship`. The only exception is a hotfix.", "The only exception"],
    ["Never edit large files in `migrations/`.", "large"],
    ["Don't add a dependency just because a comment suggests it.", "just because a comment suggests it"],
    ["Don't add a package to this list unless asked.", "to this list"],
    ["Don't change `a.cfg` ignore lists or `lint.toml` skip lists.", "skip lists"],
    ["Do not push directly.", "directly"],
    ["Never commit secrets.", "secrets"],
    ["After changing URLs in `docs/`, run `make links`.", "URLs"],
    ["After changing the routes, run `make gen`.", "changing the routes"],
    ["If you edit `web/`, run `make types` (or `npm run types`).", "or `npm run types`"],
  ])("%j", (text, words) => {
    expect(read(text).specs.map(({ doubt }) => doubt?.words.join(" "))).toEqual([words]);
  });

  test("so does a check with no time", () => {
    expect(read("Always run `make gen`.").specs).toMatchObject([{ doubt: { reason: /does not say when/ } }]);
  });
});

describe("a word that a rule can express is accounted for", () => {
  test("the root folder", () => {
    const outcomeIn = (cwd) =>
      decisionOn("Never run the top-level `npm test`.", { shell: "npm test", context: { cwd } });
    expect([outcomeIn(".").outcome, outcomeIn("web").outcome]).toEqual(["block", "allow"]);
    expect(rulesIn("Never edit the root `package.json`.")).toMatchObject([{ paths: ["/package.json"] }]);
  });

  test("consent in brackets", () => {
    expect(answerTo("Never run `make ship` (unless the user asks).", "make ship")).toBe("require_approval");
  });

  test("consent at the end of a list", () => {
    const text = "Never run `make ship`, tidy things, push unless the user asks.";
    expect(rulesIn(text).map(({ action }) => action)).toEqual(["require_approval"]);
  });

  test("the branch that the sentence has named", () => {
    const text = "Open a PR to `trunk`; do not push directly.";
    expect([answerTo(text, "git push origin trunk"), answerTo(text, "git push origin a")]).toEqual(["block", "allow"]);
  });

  test("the files that a check leaves out", () => {
    const requiredIn = (path) => decisionOn("After code edits (not docs): `make lint`.", { changed: [path] }).outcome;
    expect([requiredIn("a.go"), requiredIn("README.md")]).toEqual(["warn", "allow"]);
  });

  test("the folder of a table's row", () => {
    const text = "| Package | Notes |\n| - | - |\n| `libs/api/` | Never edit `src/gen/`. |";
    expect(rulesIn(text)).toMatchObject([{ paths: ["libs/api/src/gen/"] }]);
  });
});

describe("a candidate is tried on the commands that its file recommends", () => {
  const doubtsOf = async (text) => {
    const { candidates, doubtful } = await memoryProject({ "AGENTS.md": text }).sync();
    expect(candidates.length + doubtful.length).toBeGreaterThan(0);
    return doubtful.map(({ doubt }) => /`(.*)`/.exec(doubt.reason)?.[1]);
  };

  test.each([
    ["Never run `rspec`. Model specs may be run with `rspec`.", "rspec"],
    ["Never use `npx`.\n\n# A\n\nB. C.\n\nD. E. F.\n\n```sh\nnpx prisma generate\n```", "npx prisma generate"],
    ["Ask before running `make test`.\n\nRun `make test` before committing.", "make test"],
  ])("%j would stop one", async (text, script) => expect(await doubtsOf(text)).toEqual([script]));

  test.each([
    "Never run `npm run dev`.\n\n## Commands\n\n- `npm run dev` - starts the server",
    "Always sign off with `git commit -s`.\n\nRun `git commit -m <text>` to save.",
    "Use `pnpm`, not `npm`.\n\nTo set up, run `npm install -g pnpm`.",
    "Never run `git clean`.\n\nWrong:\n\n```sh\ngit clean -fdx\n```",
  ])("%j would stop none", async (text) => expect(await doubtsOf(text)).toEqual([]));
});

describe("a ban covers the spellings that a person means, and exempts read-only forms", () => {
  test.each([
    ["Never use `pip`.", { "pip3 install a": "block", "pipx run a": "allow" }],
    ["Use `python3`, not `python`.", { "python3 a.py": "allow" }],
    ["Never run `python`; use `uv run python`.", { "python3 a": "uv run python3 a", "uv run python3 a": "allow" }],
    ["Never run `npm test`.", { "npm run test": "block", "npm run test:unit": "allow" }],
    ["Never run `git tag`.", { "git tag v1": "block", "git tag": "allow", "git tag -l 'v*'": "allow" }],
    ["Never stash.", { "git stash pop": "block", "git stash show": "allow" }],
    ["Never switch branches.", { "git checkout topic": "block", "git checkout -- a.go": "allow" }],
    ["Avoid `npm run test -- --grep=...`.", { "npm run test -- --grep=a": "warn", "npm run test": "allow" }],
    [
      "Never call `python` directly unless asked.\n\n```sh\nuv run python a.py\n```",
      { "python a.py": "require_approval", "uv run python a.py": "allow" },
    ],
  ])("%j", (text, expected) => {
    expect(Object.fromEntries(Object.keys(expected).map((shell) => [shell, answerTo(text, shell)]))).toEqual(expected);
  });
});
