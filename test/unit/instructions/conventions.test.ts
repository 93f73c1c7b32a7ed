import { describe, expect, test } from "vitest";
import { answerTo, decisionOn, rulesIn } from "../../support/instructions.ts";

const outcomeOf = (text, request) => decisionOn(text, request).outcome;
const commit = (message) => `git commit -m '${message}'`;

describe("a convention for code stops its construct, and not a look-alike", () => {
  test.each([
    ["Python: never add type: ignore comments.", "a.py", "f()  # type: ignore", "ignore = type(a)"],
    ["Go: do not call t.Skip anywhere.", "a_test.go", 't.Skip("slow")', "t.Skipped()"],
    ["Java: never use `java.util.logging.Log`.", "A.java", "import java.util.logging.Log;", "import a.Logger;"],
    ["Do not use `any` for parameters.", "a.ts", "const f = (a: any) => a;", "const f = (a: Row) => a;"],
    ["Never use `time.Sleep` to wait for a result.", "a.go", "time.Sleep(d)", "clock.Advance(d)"],
    ["Rust: never discard a result with `let _ =`.", "a.rs", "let _ = save();", "let _guard = lock();"],
    ["C#: write `is null`, not `== null`.", "a.cs", "if (a == null) {", "if (a is null) {"],
    ["Use file-scoped namespaces.", "a.cs", "namespace Shop.Cart", "namespace Shop.Cart;"],
    ['C#: do not write "Arrange" or "Act" comments.', "a.cs", "// Act", "// Act on the last row only"],
    ["Python: keep imports at the top of the module.", "a.py", "        import os", "import os"],
    ["Python: never disable tests.", "test_a.py", "@pytest.mark.skip", "@pytest.mark.skipif(on_windows)"],
    ["TypeScript: do not use the `?.` or `??` operators.", "a.ts", "f(a?.b);", "f(a ? b : c);"],
    ["If you silence a lint, use `#[expect]`, not `#[allow]`.", "a.rs", "#[allow(unused)]", "#[expect(unused)]"],
    ["C#: no `Thread.Sleep` in tests.", "Shop.Tests/A.cs", "Thread.Sleep(1);", "clock.Advance(1);"],
    ["Go: no banner comments.", "a.go", "// ------ helpers", "// a - b"],
    ["Go: no trailing whitespace.", "a.go", "f() ", "f()"],
    ["Python source files: ASCII only.", "a.py", "# a → b", "# a -> b"],
    ["Rust: do not silence clippy warnings.", "a.rs", "#[allow(clippy::all)]", "#[derive(Debug)]"],
    ["TypeScript: `oldFetch()` is deprecated.", "a.ts", "oldFetch(1);", "newFetch(1);"],
    ["TypeScript: never use anything from `src/legacy/`.", "src/a.ts", 'import "@/legacy/b";', 'import "@/b";'],
    ["Never use glyphs from `react-icons`.", "a.tsx", 'import "react-icons/fa";', 'import "./icons";'],
    ["Ruby: do not use class-level caches (`cattr_accessor`).", "a.rb", "cattr_accessor :a", "attr_accessor :a"],
    ["Avoid type casts (`as`) unless justified.", "a.ts", "const a = b as Row;", "const a: Row = b;"],
    ["No `debugger` in tests or production code.", "src/a.ts", "debugger;", "debug();"],
    ["Go: no em dashes in comments or commit messages.", "a.go", "// a — b", "// a, b"],
  ])("%j", (text, path, added, harmless) => {
    expect(outcomeOf(text, { path, added })).not.toBe("allow");
    expect(outcomeOf(text, { path, added: harmless })).toBe("allow");
  });
});

describe("a ban on an import holds in each place that it names, and nowhere else", () => {
  test.each([
    ["Views, stores, and widgets must not import `axios`.", "src/views/a.ts", "src/api/a.ts", 'import "axios";'],
    ["Views, stores, and widgets must not import `axios`.", "src/stores/a.ts", "src/api/a.ts", 'import "axios";'],
    ["TypeScript: `@shop/cart` must not import `@shop/ui`.", "libs/cart/a.ts", "libs/app/a.ts", 'import "@shop/ui";'],
    ["Rust: `shop-db` must not depend on `shop-web`.", "crates/shop-db/a.rs", "src/a.rs", "use shop_web::App;"],
    ["Never add `.only` to tests.", "test/a.ts", "src/a.ts", 'it.only("a");'],
  ])("%j in %s", (text, path, other, added) => {
    expect(outcomeOf(text, { path, added })).toBe("block");
    expect(outcomeOf(text, { path: other, added })).toBe("allow");
  });
});

describe("a convention for messages", () => {
  const pullRequest = (body) => `gh pr create --title a --body '${body}'`;
  test.each([
    ["Do not use Conventional Commits.", commit("fix(ui): typo"), commit("Fix a typo")],
    ["Never add `Signed-off-by` to commits.", commit("A\n\nSigned-off-by: B"), commit("A")],
    ["No em dashes in commit messages.", commit("A — b"), commit("A, b")],
    ["A commit subject must be lowercase.", commit("fix: Typo"), commit("fix: API typo")],
    ["A commit subject must start with a capital letter.", commit("ui: typo"), commit("ui: Typo")],
    ["Write commit subjects without a trailing period.", commit("Typo."), commit("Typo")],
    ["A commit summary has at most 10 columns.", commit("Fix all the typos"), commit("Typo")],
    ['Commit format: "area: what changed".', commit("Typo"), commit("ui: typo")],
    ["Commit format:\n\n```\n<folder(s)>: summary\n```", commit("Typo"), commit("ui, db: typo")],
    ["Prefix commits with the module, as in `db: add index`.", commit("Typo"), commit("ui: typo")],
    ["Disclose help in commits with an `Assisted-by:` line.", commit("A"), commit("A\n\nAssisted-by: B")],
    ["If an AI wrote it, add `AI-assisted: <tool>` to the commit.", commit("A"), commit("A\n\nAI-assisted: B")],
    ["In commits, include this trailer: `Generated-by: B`", commit("A"), commit("A\n\nGenerated-by: B")],
    ["Add the agent as a co-author on each commit.", commit("A"), commit("A\n\nCo-Authored-By: B")],
    ["Add `Assisted-by` or `Generated-by` to every commit.", commit("A"), commit("A\n\nGenerated-by: B")],
    ["Do not put a test plan in a PR.", pullRequest("## Test plan"), pullRequest("Fixes the test plan parser")],
    ["Branch names must start with `bot/`.", "git switch -c fix/a", "git switch -c bot/a"],
  ])("%j", (text, shell, harmless) => {
    expect(outcomeOf(text, { shell })).not.toBe("allow");
    expect(outcomeOf(text, { shell: harmless })).toBe("allow");
  });
});

describe("files that change together", () => {
  test.each([
    "Each PR that touches `api/` must update `API.md`.",
    "Any change under `api/` needs a line in `API.md`.",
    "Never edit `api/` without updating `API.md`.",
    "Changes in `api/` must be mirrored in `API.md`.",
  ])("%j", (text) => expect(rulesIn(text)).toMatchObject([{ when_changed: ["api/"], also_change: ["API.md"] }]));
});

describe("a convention for commands", () => {
  test.each([
    ["Never run `stash`/`checkout` related commands.", "git stash", "block"],
    ["Never run `stash`/`checkout` related commands.", "git stash list", "allow"],
    ["Open pull requests as drafts.", "gh pr create", "gh pr create --draft"],
    ["Every commit must be signed off.", "git commit", "git commit --signoff"],
    ["Every commit must be signed off.", "git commit -s", "allow"],
    ["Only `pnpm` is supported.", "npm test", "pnpm test"],
    ["Never run `eslint` or `npx eslint`.", "eslint .", "block"],
    ["No history rewriting.", "git rebase main", "block"],
    ["Do not use rebase.", "git rebase main", "block"],
    ["Never build with `--release`.", "cargo build --release", "block"],
  ])("%j answers %s", (text, shell, answer) => expect(answerTo(text, shell)).toBe(answer));

  test.each([
    ["Run clippy before committing.", "cargo clippy"],
    ["- `make fmt` formats the code. Run before every commit.", "make fmt"],
    ["Run `make fmt` on every change.", "make fmt"],
    ["Before opening a PR, confirm:\n\n- `make vet` passes", "make vet"],
    ["Run `make vet` once, before pushing.", "make vet"],
    ["Quality gates:\n\n- `make vet`", "make vet"],
    ["Before pushing:\n\n- Run `make vet` and fix it (try `make fmt` if needed)", "make vet"],
  ])("%j requires %s", (text, check) => expect(rulesIn(text)).toMatchObject([{ checks: [check] }]));
});

describe("a convention for files", () => {
  test.each([
    ["Never edit the ESLint or Biome configuration.", { path: "biome.json" }, { path: "src/biome.ts" }],
    ["Never edit these files in `api/`: `a.go`, `b.go`", { path: "api/b.go" }, { path: "api/c.go" }],
    ["New code must be TypeScript.", { path: "a.js", access: "create" }, { path: "a.js", access: "modify" }],
  ])("%j", (text, request, harmless) => {
    expect(outcomeOf(text, request)).not.toBe("allow");
    expect(outcomeOf(text, harmless)).toBe("allow");
  });
});

test("a check on a language's dependencies is not due on its code", () =>
  expect(rulesIn("After changing Rust dependencies, run `make deny`.")[0].when_changed).not.toContain("*.rs"));

test.each([
  "Prefer `await` over `Promise`.",
  "Add a `Reported-by` trailer to commits for bugs that a user found.",
  "The `retries` setting is deprecated.",
  "`old.json` is deprecated.",
  "Use lowercase titles for settings pages.",
  "- bin/vet runs `gofmt`. Run before committing.",
])("%j gives no sure rule on its names", (text) =>
  expect(rulesIn(`A TypeScript app.\n\n${text}`).filter(({ checks }) => checks?.[0] !== "bin/vet")).toEqual([]),
);
