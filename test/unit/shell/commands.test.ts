// Everyday commands under two policies. The cases are model-labelled, and are only ever text.

import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { groupBy } from "../../../src/base/collections.ts";
import { diskWith } from "../../support/disk.ts";
import { decider, policyOf } from "../../support/policy.ts";

const disk = diskWith(["src/generated/api.ts", "api/user.pb.go", ".env", "docs/index.md", "dist/app.js", ".git/HEAD"], {
  branch: () => "topic",
});

const byCommand = policyOf([
  { command: "git push --force", action: "block" },
  { command: "git commit --no-verify", action: "block" },
  { command: "git reset --hard", action: "block" },
  { command: "terraform apply", action: "require_approval" },
  { command: "npm", rewrite_to: "pnpm" },
  { paths: ["src/generated/**", ".env", "**/*.pb.go"], action: "block" },
]);

const byCapability = policyOf([
  { paths: [".env*", "~/.ssh/"], except: [".env.example"], access: ["read"], action: "block" },
  { capability: "net.fetch", condition: 'input.host != "example.com"', action: "block" },
  { capability: "package.install", condition: 'input.name != "typescript"', action: "require_approval" },
  { capability: "git.push", condition: 'input.branch == "main"', action: "block" },
]);

const linesOf = (name) =>
  fs
    .readFileSync(new URL(`cases/${name}`, import.meta.url), "utf8")
    .trim()
    .split("\n");

/** A line is `# kind`, or an outcome and a script, or `|` and a further line of that script. */
function casesIn(name) {
  const cases: { class: string; shell: string; expect: string[] }[] = [];
  let kind = "";
  for (const line of linesOf(name)) {
    const [, first, rest] = /^(\S+) +(.*)/.exec(line) ?? [];
    if (first === "#") kind = rest;
    else if (first === "|") cases.at(-1)!.shell += `\n${rest}`;
    else if (first) cases.push({ class: kind, shell: rest, expect: [first] });
  }
  return cases;
}

describe.each([
  ["faults that were reported of other guards", byCommand, linesOf("reported.jsonl").map((line) => JSON.parse(line))],
  ["rules on commands and paths", byCommand, casesIn("commands.txt")],
  ["rules on reads and capabilities", byCapability, casesIn("capabilities.txt")],
])("%s", (_title, policy, cases) => {
  const decide = decider(policy, disk);
  it.each([...groupBy(cases, (example) => example.class)])("%s", (_kind, examples) => {
    const wrong = examples.flatMap(({ shell, argv, path, expect: outcomes }) => {
      const { outcome } = decide({ shell, argv, path });
      return outcomes.includes(outcome) ? [] : `${outcome}: ${shell ?? argv ?? path}`;
    });
    expect(wrong).toEqual([]);
  });
});

describe("the files that a search would read", () => {
  const shell = "find . -type f | xargs grep KEY";

  it("are not looked for if no rule is about reading", () => {
    expect(decider(byCommand, { pathsBelow: () => expect.unreachable() })({ shell }).outcome).toBe("allow");
  });

  it.each([{ paths: [".env"], access: ["read"] }, { capability: "file.read" }, { capability: "file.*" }])(
    "are judged under %j",
    (rule) => {
      expect(decider(policyOf([{ ...rule, action: "block" }]), disk)({ shell }).outcome).toBe("block");
    },
  );
});
