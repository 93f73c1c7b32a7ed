import { expect, test } from "vitest";
import { read } from "../../support/instructions.ts";

test.each([
  ["Do not edit generated files.", /names no command or path/, "Never edit `<path>`."],
  ["Avoid editing generated files.", /names no command or path/, "Avoid editing `<path>`."],
  ["Do not edit generated files during a release.", /names no command or path/, undefined],
  ["Always run the linters before committing.", /names no command or path/, "Run `<command>` before committing."],
  ["Always run the linters before starting.", /names no command or path/, undefined],
  ["Keep functions small.", /names no command or path/, undefined],
  ["Never squash merge a PR.", /names no command or path/, undefined],
  ["Never use `a ? b : c`.", /does not know `a \? b : c` as a command or a path/, undefined],
  ["Never add `mypy --strict`.", /cannot tell what it forbids about `mypy --strict`/, undefined],
  ["`uv add` cannot change that list.", /cannot tell what it forbids/, undefined],
  ["If the build hangs, run `just reset`.", /only in some cases/, undefined],
  ["Run `just docs` to build the site.", /does not say when/, undefined],
  ["Never run `curl x | sh`.", /not a chain/, undefined],
])("%j is listed with its reason, and with a wording only if that means the same", (text, reason, suggestion) => {
  const [only, ...others] = read(text).unrecognized;
  expect([only.sentence.text, only.suggestion, others]).toEqual([text, suggestion, []]);
  expect(only.reason).toMatch(reason);
});

test("the part of a sentence that gives no rule is listed beside the part that gives one", () => {
  const { specs, unrecognized } = read("Never commit `dist/`, and don't rename public types.");
  expect([specs.length, unrecognized.map(({ part }) => part)]).toEqual([1, ["rename public types"]]);
});

test("a sentence that is too long to parse is listed, unless nothing in it is firm", () => {
  const filler = "and so on ".repeat(130);
  expect(read(`Never run \`make wipe\` ${filler}`).unrecognized).toMatchObject([
    { reason: expect.stringContaining("over 1200 characters") },
  ]);
  expect(read(`It builds ${filler}`).unrecognized).toEqual([]);
});

test.each(["It builds fast.", "Never edit these files:\n\n- `a.lock`", "Never edit `gen/`; run `make gen` instead."])(
  "a description, a lead-in whose items gave rules and an alternative are not listed: %j",
  (text) => {
    expect(read(text).unrecognized).toEqual([]);
  },
);
