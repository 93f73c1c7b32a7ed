import { describe, expect, test } from "vitest";
import { read, rulesIn } from "../../../support/instructions.ts";

const NO_RULE = {
  "code style": [
    "Never use `any`.",
    "Avoid `find`; use `first`.",
    "Use `raise` instead of `assert false`.",
    "Do not access `process.env` directly.",
    "Never use `--brand-color`.",
    "Do not add comments.",
  ],
  "what a file or a commit holds": [
    "Never put `sudo` in Makefiles.",
    "Leave the version in `package.json` alone.",
    "Keep `a.md` and `b.md` in sync and the rest untouched.",
    "Finish the setup by running `make init`.",
    "Never use commands like `rm -rf` in build scripts.",
    "Do not change the version in `package.json`.",
    "Never import from `src/internal/`.",
    "Never commit secrets.",
    "Never commit or log secrets.",
    "Ids are listed in `ids.toml`. The numbers are permanent, so never change them.",
    "Build output is large (do not commit).",
    "## Dockerfiles\n\n- Don't use `apt-get upgrade`",
    "`core/` - pure logic, no new dependencies",
  ],
  "a condition that cannot be evaluated": [
    "Don't use `perl` to parse JSON.",
    "Do not run `pnpm build` while the dev server is running.",
    "On Windows, never use `rm`.",
    "When debugging a release:\n\n- Never run `make clean`",
    "Never edit existing files in `migrations/`.",
    "Never run destructive `git` commands.",
    "If the build hangs, run `just reset`.",
    "After changing the routes, run `make gen`.",
    "After changes that affect the parser, run `make fuzz`.",
    "Before committing UI changes, run `make e2e`.",
    "If you changed the UI:\n\n- Run `make e2e` before committing",
    "## Adding a driver\n\nWhen done, run `make docs`.",
    "Never run `rspec`. Model specs may be run with `rspec`.",
    "Never push to upstream.",
    "After adding a rule, run `make gen`.",
    "Run `make setup` before your first commit.",
    "## Releasing\n\nRun `make dist` before pushing.",
    "```sh\nmake ui  # Rebuild the UI after changes\n```",
    "After changing code (the parser), run `make fuzz`.",
    "Do not use `--` when giving filters to `yarn`.",
    "Never force-push on shared repos.",
    "Use `gh` for GitHub tasks, not `curl`.",
    "Run `make build` before running tests.",
    "Run `make a` or `make b` before committing.",
  ],
  "a negation of something else": [
    "Never skip `just vet`.",
    "Never mock `git`.",
    "`just all` (slow, NEVER CANCEL)",
    "`make sync` never deletes files.",
    "That does not mean you cannot push.",
    "Don't just run `make test` and hope.",
    "Do not ask before running `make test`.",
    "Work is not done until `git push` succeeds.",
  ],
  "a description": [
    "CI uses `npm ci`, not `npm install`.",
    "The hook runs `make lint` before each commit.",
    "## Pre-commit checks\n\nThese run automatically:\n\n- `eslint`",
    "## Commands\n\n```sh\nmake lint\nmake test\n```",
    "`grep` vs `rg`",
    "`gen/` is generated.",
    "## PR checklist\n\n- Use `make test` for the slow suite",
  ],
  "a remedy or a source": [
    "Never commit unformatted code (`cargo fmt`).",
    "Never run tests directly:\n\n```sh\nmake test\n```",
    "Do not edit generated files. Edit these instead:\n\n- `a.yaml`",
    "Never edit generated code:\n\n- `a.proto` → `a.go`",
    "The client is generated from `api.yaml`. Do not edit it.",
    "`schema.ts` - types are built from this, do not edit them",
    "## Do's and Don'ts\n\n- Run `make test`",
    "## Avoid\n\n- Use `make test` for checking",
  ],
  "an example": [
    'Reply with "Never run `make clean`".',
    "Use `rails g model Foo` instead of `rails g model app/Foo`.",
    "For example, if you change `a/`, run `make a`.",
    "Examples:\n\n- Never run `make clean`",
    "```markdown\nNever run `make clean`.\n```",
    "<!-- Never run `make clean`. -->",
    "~~Never run `make clean`.~~",
  ],
  "what no pattern can hold": ["Never run `HUSKY=0 git commit`.", "Never run `curl x | sh`.", "Never edit `../a.ts`."],
};

describe.each(Object.entries(NO_RULE))("%s gives no rule", (_, texts) => {
  test.each(texts)("%j", (text) => expect(rulesIn(text)).toEqual([]));
});

describe("a firm sentence that gives no rule says why", () => {
  test.each([
    ["Do not edit generated files.", /names no command or path/, "Never edit `<path>`."],
    ["Never use `any`.", /about code/, undefined],
    ["Never run `make seed` on Fridays.", /only in some cases/, "Ask before running `make seed`."],
    ["Always run `make gen`.", /does not say when/, "Run `make gen` before committing."],
  ])("%j", (text, reason, suggestion) => {
    const [only, ...others] = read(text).unrecognized;
    expect([only.sentence.text, only.suggestion, others]).toEqual([text, suggestion, []]);
    expect(only.reason).toMatch(reason);
  });

  test("one that is too long to parse is listed, unless nothing in it is firm", () => {
    const filler = "and so on ".repeat(130);
    expect(read(`Never run \`make wipe\` ${filler}`).unrecognized).toMatchObject([
      { reason: expect.stringContaining("over 1200 characters") },
    ]);
    expect(read(`It builds ${filler}`).unrecognized).toEqual([]);
  });

  test("a description and a lead-in whose items gave rules are not listed", () => {
    expect(read("It builds fast.\n\nNever edit these files:\n\n- `a.lock`").unrecognized).toEqual([]);
  });
});
