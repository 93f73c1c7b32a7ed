// Everyday commands under two policies. The cases are model-labelled, and are only ever text.

import { describe, expect, it } from "vitest";
import { groupBy } from "../../../src/base/collections.ts";
import { commandsPossiblyWith } from "../../../src/backend/native/capability-commands.ts";
import { matchCommand } from "../../../src/patterns/command.ts";
import { NETWORK_CAPABILITIES } from "../../../src/programs/network-commands.ts";
import { effectsOfScript } from "../../../src/shell/effects.ts";
import { EMPTY_SYSTEM } from "../../../src/ir/system.ts";
import { casesIn, linesOf } from "../../support/cases.ts";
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

describe.each([
  ["bugs that were reported of other guards", byCommand, linesOf("reported.jsonl").map((line) => JSON.parse(line))],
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

it("the targets know of each command that fetches, installs or sends email", () => {
  const patterns = commandsPossiblyWith({ text: "", name: ["net.fetch"] });
  const usingNetwork = [...casesIn("commands.txt"), ...casesIn("capabilities.txt")]
    .flatMap(({ shell }) => effectsOfScript(shell, "/project", EMPTY_SYSTEM))
    .filter((effect) => effect.kind === "command")
    .filter(({ capabilities }) => capabilities.some(({ name }) => NETWORK_CAPABILITIES.includes(name)));
  expect(usingNetwork.length).toBeGreaterThan(0);
  const unknown = usingNetwork.filter(({ invocation }) => !patterns.some((each) => matchCommand(each, invocation)));
  expect(unknown.map(({ invocation }) => invocation.argv.join(" "))).toEqual([]);
});

describe("a command by another route", () => {
  const decide = decider(policyOf([{ command: ["make deploy !-n", "./scripts/deploy.sh"], action: "block" }]));

  it.each([
    ["make ENV=prod deploy", "block"],
    ["make -j 4 clean deploy", "block"],
    ["make -n clean deploy", "allow"],
    ["make test NAME=deploy", "allow"],
    ["bash -e scripts/deploy.sh prod", "block"],
    ["bash -n scripts/deploy.sh", "allow"],
  ])("%s", (shell, outcome) => {
    expect(decide({ shell }).outcome).toBe(outcome);
  });

  it.each([
    ["make -j4 lint test", "allow"],
    ["make -sC web -j 4 -f other.mk lint test", "allow"],
    ["make -C web lint test", "block"],
  ])("keeps its options: %s", (shell, outcome) => {
    expect(decider(policyOf([{ command: "make test !-j", action: "block" }]))({ shell }).outcome).toBe(outcome);
  });

  it("is rewritten once, and the explanation tells the part from the whole", () => {
    const rewriting = decider(policyOf([{ command: "make", rewrite_to: "devbox run make" }]));
    expect(rewriting({ shell: "make lint test" }).rewrite).toBe("devbox run make lint test");
    expect(rewriting({ shell: "make | tee log" }).explanation).toBe(
      "Rule `a` rewrites `make`, and the whole becomes `devbox run make | tee log`.",
    );
  });
});
