// Everyday commands under one policy. The cases are model-labelled, and are only ever text.

import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { groupBy } from "../../../src/base/collections.ts";
import { diskWith } from "../../support/disk.ts";
import { decider, policyOf } from "../../support/policy.ts";

const decide = decider(
  policyOf([
    { command: "git push --force", action: "block" },
    { command: "git commit --no-verify", action: "block" },
    { command: "git reset --hard", action: "block" },
    { command: "terraform apply", action: "require_approval" },
    { command: "npm", rewrite_to: "pnpm" },
    { paths: ["src/generated/**", ".env", "**/*.pb.go"], action: "block" },
  ]),
  diskWith(["src/generated/api.ts", "api/user.pb.go", ".env", "docs/index.md", "dist/app.js", ".git/HEAD"]),
);

const cases = fs
  .readFileSync(new URL("commands.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

describe("everyday commands", () => {
  it.each([...groupBy(cases, (example) => example.class)])("%s", (_kind, examples) => {
    const wrong = examples.flatMap(({ shell, argv, path, expect: outcomes }) => {
      const { outcome } = decide({ shell, argv, path });
      return outcomes.includes(outcome) ? [] : `${outcome}: ${shell ?? argv ?? path}`;
    });
    expect(wrong).toEqual([]);
  });
});
