import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { compiled, policyMd, project } from "../support/project.ts";

const rules = [
  { id: "no-curl", command: "curl", action: "block" },
  { id: "generated", paths: ["api/gen/"], action: "block" },
  { id: "on-release", command: "make ship", condition: 'context.branch == "2.0"', action: "require_approval" },
  { id: "go-tests", when_changed: ["*.go"], checks: ["go test"], action: "block" },
];

test("a typed path is relative to the current folder, or to --dir", () => {
  const repo = compiled({ rules }, { "api/keep": "" });
  expect(repo.check(["--path", "gen/a"], { cwd: "api" }).exit).toBe(3);
  expect(repo.check(["--dir", "..", "--path", "gen/a"], { cwd: "api" }).exit).toBe(0);
});

test("an empty .git folder is not taken for the project's root", () => {
  const repo = project({ "POLICY.md": policyMd({ rules }) });
  fs.mkdirSync(repo.at("web/.git"), { recursive: true });
  repo.run(["compile"], { cwd: "web" });
  expect([repo.has(".agentkit"), repo.has("web/.agentkit")]).toEqual([true, false]);
});

test("--context gives a fact in place of the machine's", () => {
  const repo = compiled({ rules });
  expect([[], ["--context", "branch=2.0"]].map((flags) => repo.check([...flags, "--", "make", "ship"]).exit)).toEqual([
    0, 5,
  ]);
});

test("a match names the line on which its rule stands today", () => {
  const repo = compiled({ rules });
  repo.edit("POLICY.md", "rules:", "# - id: no-curl\nrules:");
  expect(repo.check(["--", "curl"]).matches[0].source).toBe("POLICY.md:4");
});

test("bad arguments exit 2", () => {
  const repo = compiled({ rules });
  const calls = [
    ["--ran", "test"],
    ["--path", ""],
    ["--capability", "a", "--input", "[1]"],
    ["--context", "x", "--", "ls"],
    ["--base", "nowhere"],
    ["--path", "api/gen/a", "--path", "b"],
    ["--changed", "README.md", "main.go"],
    ["api/gen/a"],
    ["curl", "--", "-s"],
  ];
  expect(calls.map((args) => JSON.parse(repo.run(["check", "--json", ...args]).stderr).exit_code)).toEqual(
    calls.map(() => 2),
  );
});

test("--staged and --base take the diff from git, with both sides of a rename", () => {
  const repo = compiled({ rules }, { "main.go": "package main\n" });
  repo.commit();
  expect(repo.check(["--staged"]).outcome).toBe("allow");
  repo.git("checkout", "-qb", "topic");
  repo.git("mv", "main.go", "main.txt");
  expect(repo.check(["--staged"]).outcome).toBe("block");
  repo.commit();
  expect(
    [["--staged"], ["--base", "main"], ["--base", "main", "--ran", "go test ./..."]].map(
      (args) => repo.check(args).exit,
    ),
  ).toEqual([0, 3, 0]);
});

test("the personal policy counts at once, and a broken one is no allow", () => {
  const repo = compiled({ rules });
  const personal = path.join(repo.home, ".agentkit/POLICY.md");
  repo.write(personal, policyMd({ blocked_commands: ["scp"] }));
  expect(repo.check(["--", "scp"]).matches[0]).toMatchObject({
    rule: "personal:blocked_commands",
    source: `${personal}:2`,
  });
  repo.write(personal, policyMd({ blocked_comands: ["scp"] }));
  expect(repo.run(["check", "--", "ls"])).toMatchObject({ exit: 1, stderr: expect.stringContaining("did you mean") });
  expect(repo.run(["sync"]).exit).toBe(0);
});

describe("the cache changes no answer", () => {
  const entries = (repo) => {
    const folder = path.join(repo.home, ".agentkit/cache");
    return fs
      .readdirSync(folder)
      .filter((name) => name.startsWith("entry-"))
      .map((name) => path.join(folder, name));
  };

  test.each([
    ["cut short", (bytes) => bytes.subarray(0, -20)],
    ["zeroed in the middle", (bytes) => bytes.fill(0, bytes.length - 400, bytes.length - 200)],
    ["not ours", () => "garbage"],
  ])("when it is %s", (_, damage) => {
    const repo = compiled({ rules });
    const before = repo.check(["--", "curl"]);
    expect(entries(repo)).not.toEqual([]);
    for (const file of entries(repo)) fs.writeFileSync(file, damage(fs.readFileSync(file)));
    expect(repo.check(["--", "curl"])).toEqual(before);
  });

  test("when policy.yaml changes, and keeps its size and time", () => {
    const repo = compiled({ rules });
    const { mtime } = fs.statSync(repo.at(".agentkit/policy.yaml"));
    repo.edit(".agentkit/policy.yaml", "[curl]", "[wget]");
    fs.utimesSync(repo.at(".agentkit/policy.yaml"), mtime, mtime);
    expect(["curl", "wget"].map((program) => repo.check(["--", program]).exit)).toEqual([0, 3]);
  });

  test("when it cannot be written", () => {
    const repo = project({ "POLICY.md": policyMd({ rules }), "a-file": "" });
    const options = { env: { AGENTKIT_HOME: repo.at("a-file/home") } };
    expect([repo.run(["compile"], options).exit, repo.check(["--", "curl"], options).exit]).toEqual([0, 3]);
  });
});

test("a conflict in the personal layer is said to be there", () => {
  const repo = compiled({ rules });
  const personal = ["block", "warn"].map((action) => ({ id: action, command: "scp", action }));
  repo.write(`${repo.home}/.agentkit/POLICY.md`, policyMd({ rules: personal }));
  expect(repo.check(["--", "ls"])).toMatchObject({ exit: 4, explanation: expect.stringContaining("personal") });
});
