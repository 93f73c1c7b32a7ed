// Ordinary events in a team's repository: builds, moves, merges and odd checkouts.
import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { compiled, policyMd, project } from "../support/project.ts";

const ban = (command) => ({ id: `no-${command}`, command, action: "block" });
const rules = [ban("curl")];
const NESTED = { "pk/POLICY.md": policyMd({ rules: [ban("wget")] }), "pk/AGENTS.md": "Never edit `dist/`.\n" };
const outcome = (repo, ...flags) => repo.check(flags).outcome;
const codesOf = ({ data }) => data.diagnostics.filter(({ severity }) => severity !== "note").map(({ code }) => code);
const run = (repo, ...args) => repo.run([...args, "--json"]);

function committed(frontmatter, files) {
  const repo = project({ "POLICY.md": policyMd(frontmatter), ...files });
  repo.must("adopt", "--all");
  repo.commit();
  return repo;
}

describe("a source that is absent", () => {
  test.each([
    ["with git", []],
    ["without git", [".git"]],
  ])("erases nothing in a build %s, until it is pruned", (_, others) => {
    const repo = committed({ rules, budget: { per_day_usd: 5 } }, NESTED);
    for (const file of ["POLICY.md", "pk", ...others]) fs.rmSync(repo.at(file), { recursive: true });
    const stored = repo.read(".agentkit/policy.yaml");
    expect(codesOf(run(repo, "compile"))).toEqual(Array(3).fill("source_absent"));
    expect(repo.read(".agentkit/policy.yaml")).toBe(stored);
    const removed = repo.must("sync", "--prune").removed.map(({ name }) => name);
    expect(removed).toEqual(["no-curl", "folder/pk:no-wget", "folder/pk:protect-dist", "budget.per_day_usd"]);
  });

  test("loses nothing in a sparse checkout, even of policy.yaml itself", () => {
    const repo = committed({ rules }, { ...NESTED, "other/a": "" });
    repo.git("sparse-checkout", "set", "other");
    expect(run(repo, "sync", "--check")).toMatchObject({ exit: 0, data: { stale: [] } });
    repo.write("POLICY.md", policyMd({ rules: [...rules, ban("ssh")] }));
    expect(repo.must("sync").removed).toEqual([]);
    expect([outcome(repo, "--path", "pk/dist/a"), outcome(repo, "--", "ssh"), repo.has("pk")]).toEqual([
      "block",
      "block",
      false,
    ]);
  });
});

describe("files that move", () => {
  const GENERATED = { id: "gen", paths: ["src/gen/"], action: "block" };
  const moved = () => {
    const repo = committed({ rules: [GENERATED] });
    repo.write("src/gen/a.ts", "export const a = 1;\n");
    repo.commit();
    repo.git("mv", "src/gen", "src/out");
    return repo;
  };

  test("make their rule stale, staged or committed, until the rule is edited", () => {
    const repo = moved();
    const stale = [{ rule: "gen", state: "target_moved", was: "src/gen/a.ts", now: "src/out/a.ts" }];
    expect(repo.must("validate").stale).toMatchObject(stale);
    expect(repo.must("diff").loosened).toMatchObject([{ rule: "gen", moved_from: "src/gen/a.ts" }]);
    repo.commit();
    expect(run(repo, "sync", "--check")).toMatchObject({ exit: 1, data: { stale } });
    repo.write("POLICY.md", policyMd({ rules: [{ ...GENERATED, reason: "It may come back." }] }));
    expect(repo.must("validate").stale).toEqual([]);
  });

  test.each([
    { in: ["src/gen/"], forbid: ["TODO"] },
    { when_changed: ["src/gen/"], also_change: ["CHANGELOG.md"] },
  ])("do so too for %j", (fields) => {
    const repo = committed({ rules: [{ id: "gen", ...fields }] }, { "src/gen/a.ts": "export const a = 1;\n" });
    expect(repo.must("validate").stale).toEqual([]);
    repo.git("mv", "src/gen", "src/out");
    expect(repo.must("validate").stale).toMatchObject([{ rule: "gen", state: "target_moved" }]);
  });

  test("do so too where one branch moved them and another added the rule", () => {
    const repo = committed({ rules }, { "src/gen/a.ts": "export const a = 1;\n" });
    repo.git("switch", "-qc", "topic");
    repo.write("POLICY.md", policyMd({ rules: [GENERATED] }));
    repo.must("sync");
    repo.commit();
    repo.git("switch", "-q", "main");
    repo.git("mv", "src/gen", "src/out");
    repo.commit();
    repo.git("merge", "-q", "topic", "-m", "merge");
    expect(repo.must("validate").stale).toMatchObject([{ rule: "gen" }]);
  });

  test("do not, if they were deleted or are still covered", () => {
    const repo = committed(
      { rules: [{ ...GENERATED, paths: ["a/", "b/", "c/"] }] },
      { "a/x": "one\n", "c/y": "two\n" },
    );
    repo.git("mv", "a", "b");
    repo.git("rm", "-qr", "c");
    repo.commit();
    expect(repo.must("validate").stale).toEqual([]);
  });

  test("take their folder's adopted rules, edits and dismissals along", () => {
    const repo = committed({ rules }, { "pk/web/AGENTS.md": "Never edit `dist/`. Never run `make ship`.\n" });
    repo.must("drop", "folder/pk/web:no-make-ship");
    repo.edit(
      ".agentkit/policy.yaml",
      /(- dist\/[^]*?)action: block|(\[dist\/\][^]*?)action: block/,
      "$1$2action: warn",
    );
    repo.git("mv", "pk/web", "pk/site");
    expect(repo.must("compile")).toMatchObject({ removed: [], stale: [], candidates_found: [] });
    expect([outcome(repo, "--path", "pk/site/dist/a"), outcome(repo, "--path", "pk/web/dist/a")]).toEqual([
      "warn",
      "allow",
    ]);
  });
});

describe("a merge", () => {
  function merged(files, ours, theirs) {
    const repo = committed({ rules }, files);
    for (const [branch, change] of Object.entries({ theirs, ours })) {
      repo.git("switch", "-qc", branch, "main");
      change(repo);
      repo.commit();
    }
    repo.git("merge", "theirs");
    expect(repo.git("grep", "-l", "^<<<<<<<")).toContain("policy.yaml");
    return repo;
  }
  const adopting = (file, verb) => (repo) => {
    repo.write(file, `Never run \`helm ${verb}\`.\n`);
    repo.must("adopt", "--all");
    repo.edit(".agentkit/policy.yaml", `  - id: no-helm-${verb}`, `  # Because of ${verb}.\n$&`);
  };

  test("of two adoptions keeps both, with their comments", () => {
    const repo = merged({}, adopting("CLAUDE.md", "upgrade"), adopting("GEMINI.md", "uninstall"));
    expect(codesOf(run(repo, "validate"))).toContain("merge_conflict");
    repo.must("sync");
    expect(["upgrade", "uninstall"].map((verb) => outcome(repo, "--", "helm", verb))).toEqual(["block", "block"]);
    expect(repo.read(".agentkit/policy.yaml").match(/# Because of \w+/g)).toHaveLength(2);
    expect([repo.git("grep", "-l", "^<<<<<<<"), repo.run(["sync", "--check"]).exit]).toEqual(["", 0]);
  });

  test("is left alone where both sides edited one rule, or a person's text", () => {
    const files = { "CLAUDE.md": "Never run `helm upgrade`.\n" };
    const editing = (action) => (repo) =>
      repo.edit(".agentkit/policy.yaml", /(helm upgrade[^]*?action:) block/, `$1 ${action}`);
    const rewriting = (verb) => (repo) => {
      repo.write("AGENTS.md", `Be ${verb}.\n\n${repo.read("AGENTS.md")}`);
      adopting(`${verb}/CLAUDE.md`, verb)(repo);
    };
    for (const repo of [
      merged(files, editing("warn"), editing("require_approval")),
      merged(files, rewriting("kind"), rewriting("kinder")),
    ]) {
      const before = repo.git("diff");
      expect(codesOf(run(repo, "sync"))).toContain("merge_conflict");
      expect(repo.git("diff")).toBe(before);
    }
  });
});

test("a link that git checked out as text stays as it is, and its target gets the block", () => {
  const repo = project({ "POLICY.md": policyMd({ rules }), "CLAUDE.md": "# Notes\n" });
  fs.symlinkSync("CLAUDE.md", repo.at("AGENTS.md"));
  repo.commit();
  repo.git("clone", "-q", "-c", "core.symlinks=false", ".", "../copy");
  expect(repo.run(["sync"], { cwd: "../copy" }).exit).toBe(0);
  expect([repo.read("../copy/AGENTS.md"), repo.read("../copy/CLAUDE.md")]).toEqual([
    "CLAUDE.md",
    expect.stringContaining("curl"),
  ]);
});

test("an instruction file that cannot be read is a warning, unless a rule was adopted from it", () => {
  const repo = committed(
    { rules },
    { "CLAUDE.md": "Never run `make ship`.\n", "vendor/x/CLAUDE.md": Buffer.from("caf\xe9", "latin1") },
  );
  fs.symlinkSync(repo.home, repo.at("GEMINI.md"));
  expect(run(repo, "compile")).toSatisfy(
    (result) => result.exit === 0 && codesOf(result).join() === "skipped_instructions,skipped_instructions",
  );
  repo.write("CLAUDE.md", Buffer.from("caf\xe9", "latin1"));
  expect(codesOf(run(repo, "compile"))).toContain("not_utf8");
});

describe("an output that its host will not get", () => {
  const frontmatter = { rules, targets: ["codex", "claude"], hooks: ["claude"] };
  const levelsOf = (repo) => run(repo, "list").data.rules[0].enforcement;

  test("is not listed as enforced if git ignores it", () => {
    const repo = project({ "POLICY.md": policyMd(frontmatter), ".gitignore": ".claude/\n" });
    const { diagnostics, summary } = repo.must("compile");
    expect([diagnostics.map(({ code }) => code), summary.hosts[1].hook]).toEqual([["ignored_output"], false]);
    expect(levelsOf(repo)).toMatchObject({ codex: { level: "exact" }, claude: { level: "advisory" } });
  });

  test("is not listed as enforced if it is Codex's rules file and a link", () => {
    const repo = project({ "POLICY.md": policyMd(frontmatter), "shared.rules": "", ".codex/rules/other": "" });
    fs.symlinkSync("../../shared.rules", repo.at(".codex/rules/policy.rules"));
    expect(codesOf(run(repo, "compile"))).toEqual(["linked_output"]);
    expect(levelsOf(repo).codex.level).toBe("advisory");
  });

  test("fails the run if a comment makes the host drop the file", () => {
    const repo = project({ "POLICY.md": policyMd(frontmatter), ".claude/settings.json": "// ours\n{}\n" });
    expect([repo.run(["compile"]).exit, repo.run(["sync", "--check"]).exit, levelsOf(repo).claude.level]).toEqual([
      1,
      1,
      "advisory",
    ]);
  });
});

test("eject leaves each file as it was, and lists what is left", () => {
  const mixed = '{\r\n  "a": 1,\r\n  "permissions": {},\n  "b": [\n    2\n  ]\n}\n';
  const files = { "AGENTS.md": "", ".gemini/settings.json": "\n", ".claude/settings.json": mixed };
  const repo = compiled({ rules, targets: ["claude", "agents-md"], hooks: ["claude", "gemini"] }, files);
  expect(repo.read(".claude/settings.json")).toMatch(/"a": 1,\r\n[^\r]*$/);
  expect(repo.must("eject").left).toEqual(["POLICY.md", ".agentkit/"]);
  expect(Object.keys(files).map(repo.read)).toEqual(Object.values(files));
});

describe("init", () => {
  test("asks before it takes a POLICY.md that has no frontmatter", () => {
    const repo = project({ "POLICY.md": "We keep your data.\n" });
    expect([repo.run(["init"]).exit, repo.has(".agentkit")]).toEqual([1, false]);
    repo.must("init", "--yes");
    expect(repo.read("POLICY.md")).toMatch(/^---\n[^]*\n---\n\nWe keep your data.\n$/);
  });

  test("requires no check that a sentence bans", () => {
    const repo = project({ "go.mod": "", "AGENTS.md": "Never run `go test`.\n" });
    repo.must("init");
    expect(repo.read("POLICY.md")).not.toContain("go test");
  });
});

test("check says when a source has changed its rules, and not its layout", () => {
  const repo = compiled({ rules }, NESTED);
  const unsynced = () => run(repo, "check", "--path", "a").data.unsynced;
  repo.edit("POLICY.md", "rules:", "# A comment.\nrules:");
  expect(unsynced()).toEqual([]);
  repo.edit("pk/POLICY.md", "block", "warn");
  expect(unsynced()).toEqual(["pk/POLICY.md"]);
  repo.must("sync");
  expect(unsynced()).toEqual([]);
});
