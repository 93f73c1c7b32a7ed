import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { CODEX_RULES } from "../targets/codex/info.ts";
import { execpolicy } from "./support/codex.ts";
import { CASES, GOLDEN } from "./support/golden.ts";

const rulesOf = (name) => path.join(GOLDEN, name, "expected", CODEX_RULES);

// Loading also runs each rule's `match` and `not_match` examples.
test.each(CASES.filter((name) => fs.existsSync(rulesOf(name))))(
  "the real Codex loads the rules of golden/%s",
  (name) => {
    const starlark = fs.readFileSync(rulesOf(name), "utf8");
    const ask = execpolicy(starlark);
    expect(ask(["true"]).decision).toBeUndefined();
    for (const [, example] of starlark.matchAll(/^ {4}match = \[(.*)\],$/gm)) {
      expect(ask(JSON.parse(example)).decision).toBeOneOf(["prompt", "forbidden"]);
    }
  },
);
