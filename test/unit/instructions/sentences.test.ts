import { describe, expect, test } from "vitest";
import { sourceFile } from "../../../src/base/source.ts";
import { readInstructions } from "../../../src/instructions/read-instructions.ts";
import { read } from "../../support/instructions.ts";

const citedIn = (text) => read(text).specs.map(({ sentence }) => sentence.text);

describe("the text of a sentence", () => {
  test.each([
    "Never edit `gen/`; run `make gen` instead.",
    "- Never edit `gen/`;\n  run `make\n  gen` instead.",
    "7. [ ] **Never** edit _`gen/`_; run ``make gen`` instead.",
    "> Never edit [`gen/`](gen);\n> run `make gen` instead.",
    "## Never\r\n\r\nFirst this, e.g. that. Never edit `gen/`; run `make gen` instead. Then more.\r\n",
  ])("does not depend on its layout: %j", (text) => {
    expect(citedIn(text)).toEqual(["Never edit `gen/`; run `make gen` instead."]);
  });

  test.each([
    ["## 2. Before committing\n\n- `make lint`", "Before committing › `make lint`"],
    ["`gen/` is generated. Don't edit it.", "`gen/` is generated. › Don't edit it."],
    ["## Before committing\n\n- Run `make lint` before pushing", "Run `make lint` before pushing"],
  ])("begins with its context only if the rule needs that: %j", (text, cited) => {
    expect(citedIn(text)).toEqual([cited]);
  });

  test("is gone once its lead-in says something else", () => {
    const [cited] = citedIn("Never run:\n\n- `make wipe`");
    expect(
      read("Feel free to run:\n\n- `make wipe`")
        .sentences()
        .map(({ text }) => text),
    ).not.toContain(cited);
  });
});

test("a span covers the sentence as it is written", () => {
  const text = "Intro. Never *run*\n`make wipe`. Outro.";
  const { start, end } = read(text).specs[0].sentence.span;
  expect(text.slice(start, end)).toBe("Never *run*\n`make wipe`.");
});

test("an id is made from the rule alone", () => {
  const text = `Never edit \`src/gen/\`. Never commit \`.env\`. Use \`pnpm\`, not \`npm\`. Avoid \`git add -A\`.
    Ask before pushing to main. Run \`make lint\` before committing. Skip \`make e2e\` for docs-only changes.`;
  expect(read(text).specs.map(({ spec }) => spec.id)).toEqual([
    "protect-src-gen",
    "no-commit-env",
    "use-pnpm-not-npm",
    "avoid-git-add-a",
    "ask-git-push-main",
    "run-make-lint",
    "skip-make-e2e",
  ]);
});

test("Markdown that nests past the limit is refused", () => {
  const { diagnostics } = readInstructions(sourceFile("AGENTS.md", `${"> ".repeat(200)}a`), "", {});
  expect(diagnostics.map(({ code }) => code)).toEqual(["limit_exceeded"]);
});
