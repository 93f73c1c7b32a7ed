import { describe, expect, test } from "vitest";
import { rulesIn } from "../../support/instructions.ts";

const ALL = ["**"];
const requiredIn = (text) =>
  Object.fromEntries(rulesIn(text).map(({ checks, when_changed }) => [checks, when_changed]));

describe("a check before a commit", () => {
  test.each([
    "Run `just vet` before committing.",
    "Before you open a PR, please run `just vet` and fix what it finds.",
    "Format the code with `just vet` prior to pushing.",
    "Always run `just vet` after making changes.",
    "When you're done, run `just vet`.",
    "Run `just vet` at the end of each task.",
    "Always run `just vet`.",
    "Ensure `just vet` passes.",
    "Confirm `just vet` passes before you push.",
    "Keep `just vet` clean before each commit.",
    "A task is done when `just vet` is green.",
    "Every commit must pass `$ just vet`.",
    "`just vet` must be run before each commit.",
    "Never push without running `just vet`.",
    "The work is not done until `just vet` passes.",
    "Don't forget to run `just vet` before finishing.",
    "- `just vet` - static analysis (run before committing)",
    "Do not push if `just vet` fails.",
    "Never skip `just vet` before a commit.",
    "Always finish by running `just vet`.",
    "Finish every task by running `just vet`.",
    "After each change, verify with `just vet`.",
    "Confirm that `just vet` reports no warnings.",
    "Run `just vet` to verify your changes.",
    "`just vet` finds mistakes. Run it before pushing.",
    "## Don't\n\n- Commit without running `just vet`",
    "Run `cd api && just vet | tail` before committing.",
  ])("%j", (text) => expect(requiredIn(text)).toEqual({ "just vet": ALL }));

  test("each command may have its own purpose", () => {
    expect(requiredIn("Run `make a` to lint and `make b` to test before pushing.")).toEqual({
      "make a": ALL,
      "make b": ALL,
    });
  });

  test("a list below a sentence that has its command is not required", () => {
    expect(requiredIn("Run `make a` before pushing. Also handy:\n\n- `make b`")).toEqual({ "make a": ALL });
  });

  test("each command of a chain or a list is a check, and warns", () => {
    expect(rulesIn("Run `make a && make b`, then `make c <files>` before committing.")).toEqual(
      ["make a", "make b", "make c <files>"].map((name) => ({ when_changed: ALL, checks: [name], action: "warn" })),
    );
  });
});

describe("a check after a change", () => {
  test.each([
    ["If you modify `schema/`, run `just gen`.", ["schema/"]],
    ["After editing `*.sql` → `just gen`", ["*.sql"]],
    ["`just gen` when changes touch `ext/` or `a.toml`", ["ext/", "a.toml"]],
    ["Whenever you change Go code, re-run `just gen`.", ["*.go"]],
    ["If you touch any `.proto` files, regenerate with `just gen`.", ["*.proto"]],
    ["Changes to `api/` require running `just gen`.", ["api/"]],
    ["Edit `api.yaml`, then run `just gen`.", ["api.yaml"]],
    ["Run `just gen` on Go files before committing.", ["*.go"]],
    ["Python: run `just gen` before committing.", ["*.py"]],
    ["If you change:\n\n- `idl/` → `just gen`\n- the parser → `just odd`", ["idl/"]],
    ["Run `just gen` after changes that touch `idl/`.", ["idl/"]],
    ["Rust changes: `just gen`", ["*.rs"]],
    ["| Change | Run |\n| - | - |\n| `idl/` | `just gen` |\n| Anything odd | `just odd` |", ["idl/"]],
    ["## Before committing\n\n### Python\n\n```sh\njust gen\n```", ["*.py"]],
    ["---\nglobs: *.{ts,tsx}, lib/**\n---\n\nRun `just gen` before committing.", ["*.{ts,tsx}", "lib/**"]],
    ["---\nglobs:\n  - '*.rb'\n---\n\nRun `just gen` before committing.", ["*.rb"]],
    ["---\nglobs: *.rb\nalwaysApply: true\n---\n\nRun `just gen` before committing.", ALL],
  ])("%j", (text, globs) => expect(requiredIn(text)).toEqual({ "just gen": globs }));
});

describe("a lead-in gives its time to the steps below it, and to nothing else there", () => {
  test.each([
    "### Required before each commit\n\n- Run `make a`. To fix, run `make fix`.\n- Run `make b`",
    "## PR checklist\n\n- [ ] `make a` passes\n- [x] Tests (`make b`)\n- [ ] Update `NEWS.md`",
    "Run these before finishing:\n\n1. **Fast**\n   - `make a`\n   - `make b`\n   - `make c` (only when applicable)",
    "Run before every commit. Stop at a failure.\n\n```sh\n$ make a  # lint\nmake \\\n  b\n\n# If the API moved\nmake c\n```",
    "Before pushing:\n\n1. Lint:\n```sh\nmake a\n```\n2. Test:\n```sh\nmake b\ngit status\nnpm run dev\n```",
    "## Before committing\n\n    make a\n    make b\n\nTo run one test:\n\n    make c",
    "Never commit without running these:\n\n- `make a` (do not interrupt)\n- `make b`",
    "Run these before pushing. They are quick. CI agrees. Mend what they find.\n\n- `make a`\n- `make b`",
    "```sh\nmake a\nmake b\n```\n\nAll of these must pass before you push.",
    "Before pushing:\n\n```sh\nprek install\nmake a\nmake b\n# or\nmake c\n```",
    "## Before pushing\n\n- `make a`\n- `make b`\n- Build the docs if needed (`make c`)\n\nTo fix errors:\n\n- `make d`",
    "```sh\n# Always run before committing\nmake a\nmake b\n\nmake c\n```",
    "Before committing:\n\n```sh\nmake a\nmake b\nmake c T=One  # Run a single test\n```",
  ])("%j", (text) => expect(requiredIn(text)).toEqual({ "make a": ALL, "make b": ALL }));

  test("one that says always, and not when, asks only for what is plainly a check", () => {
    expect(requiredIn("Always run:\n\n- `make deps`\n- `make lint`")).toEqual({ "make lint": ALL });
  });

  test("a checklist may state results", () => {
    const text = "## PR checklist\n\n- It compiles (`make all`)\n- No cycles (`make checkCycles`)";
    expect(requiredIn(text)).toEqual({ "make all": ALL, "make checkCycles": ALL });
  });

  test("of two ways to use one script, only the first is required", () => {
    const text = "Before committing:\n\n```sh\nbin/vet <file>\nbin/vet --all <folder>\n```";
    expect(requiredIn(text)).toEqual({ "bin/vet <file>": ALL });
  });
});

describe("a diff that may skip a check", () => {
  test.each([
    ["Do not run `make e2e` for docs-only changes.", ["docs/", "*.md"]],
    ["There's no need to run `make e2e` for documentation changes.", ["docs/", "*.md"]],
    ["Skip `make e2e` for changes to `*.txt` files.", ["*.txt"]],
    ["If only Markdown files changed, you can skip `make e2e`.", ["*.md"]],
    ["For changes to `site/`, `make e2e` is not required.", ["site/"]],
    ["Documentation-only changes do not need `make e2e`.", ["docs/", "*.md"]],
  ])("%j", (text, globs) => {
    expect(rulesIn(text)).toEqual([{ when_all_changed: globs, skip_checks: ["make e2e"] }]);
  });
});
