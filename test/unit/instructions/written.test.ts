import { describe, expect, test } from "vitest";
import { decisionOn, read, rulesIn } from "../../support/instructions.ts";

const outcomeOf = (text, request) => decisionOn(text, request).outcome;
const doubtsIn = (text) => read(text).specs.map(({ doubt }) => doubt?.reason);

describe("a ban on code stops its construct, and not a look-alike", () => {
  test.each([
    ["No `any`.", "a.ts", "let a: Map<string, any>;", "await Promise.any(all); // any one"],
    ["No `any`.", "a.tsx", "const a = b as any;", "<p>any item</p>"],
    ["Do not add `# type: ignore`.", "a.py", "f(x)  # type: ignore[arg-type]", "f(x)  # type: int"],
    ["Never use bare `except:`.", "a.py", "except:", "except OSError:"],
    ["Use `logging`, not `print()`.", "a.py", "print(1)", "console.print(1)"],
    ["No unwrap() calls.", "a.rs", "a.unwrap();", "a.unwrap_or(0);"],
    ["Use `X | None` instead of `Optional[X]`.", "a.py", "a: Optional[int]", "a: OptionalParts"],
    ["Never use TypeScript enums.", "a.ts", "export enum A {", "const a = { enum: [1] };"],
    ["Never use functions that panic, like `unwrap()`.", "a.rs", "a.unwrap();", "a.unwrap_or(0);"],
    ["## Python\n\nNever disable lint rules.", "a.py", "f(x)  # noqa: E501", "disabled = True"],
    ["No wildcard imports in Python.", "a.py", "from a import *", "from a import b"],
    ["No native controls (`<button>`, `<select>`, etc.).", "a.tsx", "<button>", "<Button>"],
    ["Never silence the linter with `eslint-disable`.", "a.js", "// eslint-disable-next-line", "const a = 1;"],
    ["In Ruby code, never call `fetch_all`.", "a.rb", "db.fetch_all", "db.fetch_all_pages"],
    ["TypeScript: do not use `reply()`.", "a.ts", "return reply(1);", "return socket.reply(1);"],
    [
      "Never import `@acme/core`.\n\nWe write TypeScript.",
      "a.ts",
      'import "@acme/core/db";',
      'import "@acme/core-ui";',
    ],
    ["Use `httpx`, not `requests`.", "a.py", "import requests", "requests = []"],
    ["Do not use Material UI.", "a.tsx", 'import { Box } from "@mui/material";', 'import { Box } from "@muir/ui";'],
    ["Paths: `pathlib` (not `os.path`)", "a.py", "os.path.join(a)", "Path(a)"],
    ["Never hard-code colours.", "a.tsx", 'const c = "#ff8800";', 'const href = "#top";'],
    ["No emoji in the UI.", "a.tsx", "<b>Saved 🎉</b>", "save(); // 🎉"],
    ["Never put em dashes in copy.", "a.tsx", "<p>Fast — and safe</p>", "{/* hero — top */}"],
    ["Two spaces, no semicolons.", "a.ts", "run();", "for (let i = 0; i < 2; i++) {"],
    ["No type assertions.", "a.ts", "const a = b as User;", 'import * as React from "react";'],
    ["Python: do not add comments to code.", "a.py", "# add one here", "f(x)  # type: ignore"],
    ["A React app.\n\nNo `!important`.", "a.css", "a { top: 0 !important; }", "a { top: 0; }"],
    ["A React app.\n\nUse `h-dvh`, not `h-screen`.", "a.tsx", '<p className="h-screen">', '<p className="w-screen">'],
    ["No arbitrary Tailwind values.", "a.tsx", '<p className="w-[13px]">', '<p className="data-[open]:w-3">'],
    ["## Design\n\nNever use gradients.", "a.css", "a { background: linear-gradient(red, blue); }", "a { top: 0; }"],
    ["No nested ternaries.", "a.ts", "const a = b ? 1 : c ? 2 : 3;", "f(a ? 1 : 2, b ? 3 : 4);"],
    ["Import by alias; never use relative paths.", "a.ts", 'import { b } from "../b";', 'read("../b");'],
    ["Use `@if`, not `*ngIf`.", "a.html", '<p *ngIf="a">', "@if (a) {"],
    ["No barrel files; import from the owner.", "a.ts", 'export * from "./b";', 'export { b } from "./b";'],
    ["Rust: `#[allow]` is forbidden.", "a.rs", "#[allow(dead_code)]", "#[derive(Debug)]"],
    ["TypeScript: no emoji in committed files.", "a.ts", "f(); // 🎉", "f(); // →"],
    ["TypeScript: never import `@acme/*`.", "a.ts", 'import "@acme/db";', 'import "@acme-labs/db";'],
    ["Python: no pylint disable comments.", "a.py", "f()  # pylint: disable=all", "import pylint"],
    ["Python: never add docstrings.", "a.py", '    """Adds one."""', 'a = """b"""'],
    ["Never use the Composition API.", "a.vue", "<script setup>", "<script>"],
    ["No migration tools (Alembic).", "a.py", "import alembic", "import sqlalchemy"],
    ["Jotai only: no Zustand.", "a.ts", 'import "zustand";', 'import "jotai";'],
    ["Zero `any` types.", "a.ts", "let a: any;", "let a: unknown;"],
    ["Never use `any`. Use `unknown` only if you must.", "a.ts", "let a: any;", "let a: unknown;"],
    ["## Do not\n\n- Use `as any` to hide errors", "a.ts", "f(a as any);", "f(a as Row);"],
    ["ESLint bans `debugger`.", "a.ts", "debugger;", "startDebugger();"],
    ["No `as` casts.", "a.ts", "const a = b as Row;", 'import * as Rows from "rows";'],
    ["Never log with `console.log`.", "a.ts", "console.log(1);", "console.error(1);"],
    ["We write golang.\n\nNever panic.", "a.go", "panic(err)", "isPanic(err)"],
    ["Never use `@apply` in CSS.", "a.css", "a { @apply p-2; }", "a { top: 0; }"],
    ["Relative imports need `.js` extensions.", "a.ts", 'import { b } from "../x/b";', 'import { b } from "./b.js";'],
    ["Python: no inline imports.", "a.py", "        import json", "import json"],
    ["Python: never hard-code absolute paths.", "a.py", 'open("/Users/kim/a")', 'get("/users/1")'],
    ["Python: four spaces, no tabs.", "a.py", "\tpass", "    pass"],
    ["Use `nullptr`, not `NULL`.", "a.cc", "f(NULL);", "f(NULL_ID);"],
    ["C#: never use `var`.", "a.cs", "var a = 1;", "int variance = 1;"],
    ["Take colours from tokens, with no fuss; no raw hex/rgb.", "a.tsx", 'const c = "#ff8800";', 'const a = "#top";'],
    ["No default exports (except pages and layouts).", "a.ts", "export default a;", "export { a };"],
    ['Never use `"main"` in `package.json`.', "package.json", '"main": "a.js",', '"domain": "a",'],
  ])("%j in %s", (text, path, banned, harmless) => {
    expect([banned, harmless].map((added) => outcomeOf(text, { path, added }))).toEqual(["block", "allow"]);
  });
});

describe("a dependency rule binds only its layer", () => {
  const importing = (module) => `import { a } from "${module}";`;

  test.each([
    ["No React in the domain layer.", "react"],
    ["Keep `domain/` free of React and Vue imports.", "vue"],
    ["`src/domain/` is React-free.", "react-dom/client"],
    ["`src/domain/` has no Prisma imports.", "@prisma/client"],
    ["`src/domain/` is plain logic (no React).", "react"],
    ["`src/domain/` holds the rules. No Next.js imports.", "next/headers"],
    ["Domain must not depend on infrastructure.", "../infrastructure/db"],
    ["`domain/` never imports from `cli/`.", "@/cli/args"],
    ["Nothing in `src/domain` may import `src/web`.", "../web/page"],
    ["Only `src/shell/` may import `pg`.", "pg"],
    ["`pg` is only imported in `src/shell/`.", "pg"],
    ["`src/domain/` is the core; it must not import `pg`.", "pg"],
    ["Never import `pg` directly; go through `@/shell`.", "pg"],
    ["`src/domain/` must not import:\n\n- `@/lib/db`", "../lib/db"],
  ])("%j", (sentence, module) => {
    const edits = [
      ["src/domain/a.ts", module],
      ["src/shell/a.ts", module],
      ["src/domain/a.ts", `${module.replace(/\/\w+$/, "")}x`],
    ];
    const text = `A TypeScript app.\n\n${sentence}`;
    const outcomes = edits.map(([path, each]) => outcomeOf(text, { path, added: importing(each) }));
    expect(outcomes).toEqual(["block", "allow", "allow"]);
  });

  test.each([
    ["Python", "app/core/a.py", "from app.db import session", "from django.db import models"],
    ["Rust", "src/core/a.rs", "use crate::db::Pool;", "use sled::db::Pool;"],
    ["golang", "internal/core/a.go", 'import "example.com/a/internal/db"', 'import "example.com/b/db"'],
    ["Dart", "lib/core/a.dart", "import 'package:shop/db/a.dart';", "import 'package:shop/dbx/a.dart';"],
  ])("in %s", (language, path, banned, harmless) => {
    const text = `We write ${language}.\n\n\`core/\` must not import \`db/\`.`;
    expect([banned, harmless].map((added) => outcomeOf(text, { path, added }))).toEqual(["block", "allow"]);
  });
});

describe("a ban on code finds its files", () => {
  test.each([
    ["No `console.log`.", "a.js", "docs/a.md"],
    ["No `console.log` in production code.", "src/a.ts", "src/a.test.ts"],
    ["No `console.log`, except in tests.", "src/a.ts", "tests/a.ts"],
    ["Tests must not use `console.log`.", "src/a.test.ts", "src/a.ts"],
    ["## Testing\n\n- Never use `console.log`.", "src/a.test.ts", "src/a.ts"],
    ["Never use `console.log` in `server/`.", "server/a/b.ts", "web/a.ts"],
    ["`console.log` is only allowed in `cli/`.", "web/a.ts", "cli/a.ts"],
    ["Use `console.log` only in `cli/`.", "web/a.ts", "cli/a.ts"],
    ["No `console.log`. Use the logger in `src/out.ts`.", "src/a.ts", "src/out.ts"],
    ["No `console.log`, no `alert()` outside tests.", "src/a.ts", "tests/a.ts"],
    ["`server/`: no `console.log`.", "server/a.ts", "web/a.ts"],
    ["`console.log` must not appear outside `cli/`.", "web/a.ts", "cli/a.ts"],
    ["---\nglobs: *.test.ts\n---\n\nNo `console.log`.", "a.test.ts", "a.ts"],
  ])("%j", (text, inside, outside) => {
    expect([inside, outside].map((path) => outcomeOf(text, { path, added: "console.log(1)" }))).toEqual([
      "block",
      "allow",
    ]);
  });

  test.each([
    ["## Python\n\nNever use `old_call`.\n\n## Rust\n\nRun `cargo test`.", ["*.py"]],
    ["We write Rust.\n\nNever use `old_call`.", ["*.rs"]],
  ])("%j is in the nearest language", (text, globs) => expect(rulesIn(text)[0].in).toEqual(globs));
});

test("a ban on Rust code that spares tests only warns, since a test may be in any file", () => {
  const text = "No `.unwrap()` in production code. It is fine in tests.";
  expect(doubtsIn(text)).toEqual([undefined]);
  expect(outcomeOf(text, { path: "src/a.rs", added: "a.unwrap();" })).toBe("warn");
  expect(outcomeOf(text, { path: "tests/a.rs", added: "a.unwrap();" })).toBe("allow");
});

test.each([
  ["No `any` without a comment that says why.", "let a: any;"],
  ["No `any`, except with a comment.", "let a: any;"],
  ["All imports use the `@/` alias.", 'import { b } from "../b";'],
])("%j only warns", (text, added) => expect(outcomeOf(text, { path: "a.ts", added })).toBe("warn"));

test("a ban on JavaScript files spares the configuration of tools", () => {
  const outcomes = ["src/a.js", "vite.config.js"].map((path) =>
    outcomeOf("No `.js` files.", { path, access: "create" }),
  );
  expect(outcomes).toEqual(["block", "allow"]);
});

describe("a ban on code is doubtful", () => {
  test.each([
    ["Never use `old_call`.", /which language/],
    ["TypeScript: never use `as`.", /too common/],
    ["We write golang.\n\nAvoid `any`.", /too common/],
    ["Avoid `useEffect` for loading data.", /for loading data/],
    ["No `any`. It is fine in adapters.", /is fine/],
    ["The solver is pure (no React).", /which files may not import/],
    ["TypeScript: never import from `server/`.", /which files may not import/],
    ["TypeScript: `core/` must not import `ui/` at runtime.", /at runtime/],
    ['Python: never use `"oneOf"`.', /in data/],
    ["Replay: no `Date.now()`.", /only for "Replay"/],
    ["TypeScript: import from `zod/v4`, not from `zod`.", /also stop `zod\/v4`/],
  ])("%j", (text, reason) => expect(doubtsIn(text)).toEqual([expect.stringMatching(reason)]));
});

describe("the format of a message", () => {
  const COMMIT = { text_of: ["commit"], action: "block" };

  test.each([
    ["Commits: Conventional Commits.", { conventional: true }],
    ["## Commits\n\nFormat: `type(scope): text`", { conventional: true }],
    ["Start commit messages with `feat:`, `fix:` or `docs:`.", { conventional: true }],
    ["Use Conventional Commits. Common types: feat, fix, docs, test.", { conventional: true }],
    ["Use Conventional Commits.\n\nTypes: feat, fix, docs, merge.", { conventional: ["feat", "fix", "docs", "merge"] }],
    ["PR titles follow Conventional Commits.", { conventional: true, text_of: ["pr_title"] }],
    ["## Pull requests\n\n- Title: `[area] summary` format", { require_regex: "^\\[.+\\]", text_of: ["pr_title"] }],
    ["Conventional Commits are preferred.", { conventional: true, action: "warn" }],
    ["Keep the subject of a commit under 60 characters.", { require_regex: "^.{1,60}$", action: "warn" }],
    ["Commit subjects: 60 characters or less.", { require_regex: "^.{1,60}$", action: "warn" }],
    ["Do not end a commit's subject with a period.", { require_regex: "^.*[^.]$" }],
    ["Prefix commits with the ticket: `SHOP-12: text`.", { require_regex: "[A-Z]+-\\d+" }],
    ["Work on a `fix/<topic>` branch.", { require_regex: "^[^/]+/.", text_of: ["branch"] }],
    ["Branch names must start with `feat/` or `fix/`.", { require_regex: "^(?:feat|fix)/", text_of: ["branch"] }],
    ["Branch names: `feat/<topic>`, `fix/<topic>`", { require_regex: "^[^/]+/.", text_of: ["branch"] }],
    ["## Commit messages\n\n- At most 60 characters", { require_regex: "^.{1,60}$", action: "warn" }],
    ["## Branch names\n\n```\nfeature/topic\n```", { require_regex: "^[^/]+/.", text_of: ["branch"] }],
    ["## Branch names\n\n- Prefix them with `feat/` or `fix/`", { require_regex: "^[^/]+/.", text_of: ["branch"] }],
    ["Commit subjects are `kind(part): text`.", { conventional: true }],
    ["Keep commits small and conventional.", { conventional: true }],
    ["Prefix branch names with `<user>-bot/`.", { require_regex: "^[^/]+/.", text_of: ["branch"] }],
    ["End every commit with `Reviewed-by: Kim`.", { require_regex: "(?i)Reviewed-by: ", action: "warn" }],
    ["Add an `Assisted-by` trailer to every commit.", { require_regex: "(?i)Assisted-by: ", action: "warn" }],
  ])("%j", (text, rule) => expect(rulesIn(text)).toEqual([{ ...COMMIT, ...rule }]));
});

describe("a ban on the text of a message", () => {
  const [AGENT, PERSON] = ["Co-authored-by: Claude <a@example.com>", "Co-authored-by: Kim <b@example.com>"];

  test.each([
    ["Never add `Co-Authored-By` trailers.", PERSON, "Refs: #1"],
    ["Do not add yourself as a co-author.", AGENT, PERSON],
    ["No AI attribution in commits.", "Generated with Claude Code", "Generated with protoc"],
    ["Commit messages must not contain `[skip ci]`.", "[skip ci]", "skip the slow ci job"],
    ["## Commits\n\nNo attribution lines.", AGENT, PERSON],
    ["## Commits\n\nNever include:\n\n- Co-Authored-By lines", PERSON, "Refs: #1"],
    ["Commits carry no AI attribution.", AGENT, PERSON],
    ["Leave out the `Co-Authored-By` line.", PERSON, "Refs: #1"],
    ["No URLs in commit messages.", "See https://example.com", "Parse the URL"],
    ["No emoji in commit messages.", "Done 🎉", "Done → next"],
  ])("%j", (text, banned, harmless) => {
    expect([banned, harmless].map((body) => outcomeOf(text, { message: `Fix a\n\n${body}` }))).toEqual([
      "block",
      "allow",
    ]);
  });
});

describe("files that change together", () => {
  const pairsIn = (text) =>
    rulesIn(text).map(({ when_changed, also_change }) => [when_changed, also_change].join(" > "));

  test.each([
    ["If you change `api.yaml`, update `docs/api.md`.", ["api.yaml > docs/api.md"]],
    ["Any change to `api.yaml` must be reflected in `docs/api.md`.", ["api.yaml > docs/api.md"]],
    ["After editing `a.json`, update `b.json` and `c.json`.", ["a.json > b.json", "a.json > c.json"]],
    ["After editing `a.json`, update `b.json` or `c.json`.", ["a.json > b.json,c.json"]],
    ["If you change `a.json`, also update:\n\n- `b.json`\n- `c.json`", ["a.json > b.json", "a.json > c.json"]],
    ["Changes to `packages/` require a changeset.", ["packages/ > .changeset/"]],
    ["Every PR needs an entry in `NEWS.md` or `CHANGELOG.md`.", ["** > NEWS.md,CHANGELOG.md"]],
    ["Update `PROGRESS.md` after every task.", ["** > PROGRESS.md"]],
    ["Bump `REVISION` in `sw.js` whenever `app.js` changes.", ["app.js > sw.js"]],
    ["Keep `en.json` and `de.json` in sync.", ["en.json > de.json", "de.json > en.json"]],
    ["`en.json` and `de.json` must be updated together.", ["en.json > de.json", "de.json > en.json"]],
    ["A change to `src/` must come with a `NEWS.md` entry.", ["src/ > NEWS.md"]],
    ["This file mirrors `GEMINI.md`. Keep them in sync.", ["AGENTS.md > GEMINI.md", "GEMINI.md > AGENTS.md"]],
  ])("%j", (text, pairs) => expect(pairsIn(text)).toEqual(pairs));
});

describe("creating, modifying and deleting are told apart", () => {
  test.each([
    ["Never create `yarn.lock`.", ["create"]],
    ["No new `*.js` files.", ["create"]],
    ["No `mod.rs` files.", ["create"]],
    ["Do not add a `yarn.lock`.", ["create"]],
    ["Do not create extra CSS files.", ["create"]],
    ["No CSS files.", ["create"]],
    ["Do not add a `setup.py`.", ["create"]],
    ["Never create a README or documentation files.", ["create"]],
    ["Never delete anything in `assets/`.", ["delete"]],
    ["Never delete tests.", ["delete"]],
    ["Ask before deleting files.", ["delete"]],
    ["Do not add files to `legacy/`.", ["create"]],
    ["Never delete or rename files in `fixtures/`.", ["delete"]],
    ["Never edit existing files in `db/changes/`.", ["modify", "delete"]],
    ["Never edit the old `lib/` folder.", undefined],
  ])("%j", (text, access) => expect(rulesIn(text).map((rule) => rule.access)).toEqual([access]));
});

test.each([
  "Never remove a `// @ts-ignore` comment.",
  "`parse()` does not use `eval`.",
  "No `await` needed for `load()`.",
  "Use `kebab-case` names, not `PascalCase`.",
  "Use clear names (e.g. `retryCount`, not `tmpVal`).",
  "No magic numbers (`MAX_SIZE`).",
  "No redundant `try`/`except`.",
  "The release job reads conventional commits.",
  "Commits are mostly Conventional Commits.",
  "Create branches from `origin/main`.",
  "Update `CHANGELOG.md` for user-facing changes.",
  "When you add an option, update `docs/options.md`.",
  "Keep `README.md` in sync with `src/cli.ts`.",
  "Never remove a key from `en.json`.",
  "Do not add code to `legacy/`.",
  "It never imports `zod`.",
  "Do not create files in `widgets/` by hand; use the generator.",
  "Give the tool absolute paths, never relative paths.",
  "Do not import React.",
  "Don't use Prisma directly.",
  "`core/` must not import React components.",
  "No `console.log` in server components.",
  "Use base64, not hex values.",
  "The file is strict JSON, no comments.",
  "Do not add comments that repeat the code.",
  "No `yarn.lock`, so versions may drift.",
  "There are no plugins; do not add any.",
  "Import from the source file, not barrel files.",
  "Never remove anything from `en.json`.",
  "Do not add a `dist/` to `.gitignore`.",
  "Keep the version in `a.json` and `b.json` in sync.",
  "Commits have a conventional style (e.g. `Tidy the menu`).",
  "## Commit body\n\n- At most 72 characters",
  "Optionally use Conventional Commits.",
  "When changing CSS, ensure the list in `site.css` keeps its order.",
  "Run the solver over `data/cases.json`.",
  "Backend only: no React.",
  "No tabs in the settings page.",
  "Wrap the body of a commit message to 72 characters.",
])("%j gives no sure rule", (text) => expect(rulesIn(`A TypeScript and Python project.\n\n${text}`)).toEqual([]));
