import { describe, expect, test } from "vitest";
import { compiled, policyMd, project } from "../support/project.ts";

const LOCK = { id: "lock", paths: ["x.lock"], access: ["commit"], action: "block" };
const outcome = (repo, ...flags) => repo.check(flags).outcome;

/** A repository on the branch `topic`, which has just left `main`. */
function branched(frontmatter, files = {}) {
  const repo = compiled(frontmatter, { "x.lock": "1", ...files });
  repo.commit();
  repo.git("switch", "-qc", "topic");
  return repo;
}

function commit(repo, files) {
  for (const [file, text] of Object.entries(files)) repo.write(file, text);
  repo.must("sync");
  repo.commit();
}

describe("check --base", () => {
  test.each([
    ["removes the rule", []],
    ["outranks the rule", [LOCK, { ...LOCK, id: "free", action: "allow", priority: 1 }]],
  ])("holds a change that %s to the policy of its base", (_, rules) => {
    const repo = branched({ rules: [LOCK] });
    commit(repo, { "POLICY.md": policyMd({ rules }) });
    expect(outcome(repo, "--base", "main")).toBe("allow");
    commit(repo, { "x.lock": "2" });
    expect([outcome(repo, "--base", "main"), outcome(repo, "--changed", "x.lock")]).toEqual(["block", "allow"]);
  });

  test("holds the paths in a nested project to its policy, even if the change deletes that", () => {
    const noLog = { id: "no-log", in: "/src/", forbid: "console.log", action: "block" };
    const repo = compiled({ rules: [] }, { "src/a.ts": "" });
    repo.write("sub/POLICY.md", policyMd({ rules: [noLog] }));
    repo.must("compile", "--dir", "sub");
    repo.commit();
    repo.git("switch", "-qc", "topic");
    repo.write("src/a.ts", "console.log(1);\n");
    repo.write("sub/src/a.ts", "run();\n");
    repo.git("add", "-A");
    expect(outcome(repo, "--staged")).toBe("allow");

    repo.write("sub/src/a.ts", "run();\nconsole.log(1);\n");
    repo.git("add", "-A");
    expect(repo.check(["--staged"]).matches).toMatchObject([
      { at: { file: "sub/src/a.ts", line: 2 }, source: expect.stringMatching(/^sub\/POLICY.md:/) },
    ]);
    repo.git("rm", "-rq", "sub/.agentkit", "sub/POLICY.md");
    repo.commit();
    expect(repo.run(["check", "--base", "main", "--format", "github"]).stdout).toContain(
      "::error file=sub/src/a.ts,line=2,",
    );
  });

  test("is an error in a shallow clone that has no merge base", () => {
    const repo = branched({ rules: [LOCK] });
    commit(repo, { a: "" });
    repo.git("switch", "-q", "main");
    commit(repo, { "x.lock": "2" });
    repo.git("clone", "-q", "--depth", "1", "--no-single-branch", "-b", "topic", `file://${repo.dir}`, "../copy");
    for (const args of [["check", "--base"], ["diff"]]) {
      expect(repo.run([...args, "origin/main"], { cwd: "../copy" })).toMatchObject({
        exit: 1,
        stderr: expect.stringContaining("fetch-depth"),
      });
    }
  });

  test("warns of a protected file, takes an approval, and marks each finding on its file", () => {
    const rules = [
      { id: "gen", paths: ["gen/"], except: ["gen/free"], action: "block" },
      { ...LOCK, action: "require_approval" },
      { id: "tested", when_changed: "gen/", checks: "make test", action: "warn" },
    ];
    const repo = branched({ rules });
    commit(repo, { "gen/a": "", "gen/free": "", "x.lock": "2" });
    const ran = ["--base", "main", "--ran", "make test"];
    expect([outcome(repo, ...ran), outcome(repo, ...ran, "--approved", "lock")]).toEqual(["require_approval", "warn"]);
    expect(outcome(repo, "--changed", "gen/a", "--ran", "make test")).toBe("allow");

    const annotations = repo.run(["check", "--base", "main", "--format", "github"]).stdout.match(/^::\w+ file=[^,]+/gm);
    expect(annotations).toEqual(["::warning file=gen/a", "::error file=x.lock", "::warning file=POLICY.md"]);
    const [{ tool, results }] = repo.run(["check", ...ran, "--format", "sarif"]).json.runs;
    expect(results.map(({ ruleId }) => ruleId)).toEqual(["gen", "lock"]);
    expect(tool.driver.rules.every(({ shortDescription, help }) => shortDescription.text && help.text)).toBe(true);
  });

  test("takes no approval for a block", () => {
    const repo = branched({ rules: [LOCK] });
    commit(repo, { "x.lock": "2" });
    expect(outcome(repo, "--base", "main", "--approved", "lock")).toBe("block");
  });
});

test("diff compares with the merge base, and shows changed prose but not its layout", () => {
  const repo = branched({ rules: [] });
  commit(repo, { "POLICY.md": policyMd({ rules: [] }, "Be _kind_ to all.\n") });
  repo.git("switch", "-q", "main");
  commit(repo, { "POLICY.md": policyMd({ rules: [LOCK] }) });
  repo.git("switch", "-q", "topic");
  expect(repo.must("diff", "main", "--fail-on-loosen").guidance).toEqual([
    { file: "POLICY.md", removed: [], added: ["Be _kind_ to all."] },
  ]);
  repo.write("POLICY.md", policyMd({ rules: [], mode: "observe" }, "Be *kind*\nto all.\n"));
  expect(repo.must("diff")).toMatchObject({ guidance: [], loosened: [{ setting: "mode" }] });
});

test("validate marks each pending sentence on its line", () => {
  const { stdout, exit } = project({ "AGENTS.md": "# A\n\nNever run `make ship`.\n" }).run([
    "validate",
    "--format",
    "github",
    "--fail-on-pending",
  ]);
  expect([exit, stdout]).toEqual([1, expect.stringMatching(/^::warning file=AGENTS.md,line=3,.*no-make-ship/)]);
});

describe("a pack", () => {
  const release = (pack, version, command, more = {}) => {
    pack.write(
      "POLICY.md",
      policyMd({ name: "base", version, rules: [{ id: "a", command, action: "block" }], ...more }, "* Be  kind.\n"),
    );
    pack.commit();
    pack.git("tag", `v${version}`);
  };

  test.each([
    ["", "2.0.0-rc1"],
    ["@v1.2.0", "1.10.0"],
  ])("installed as SOURCE%s is updated to %s", (ref, version) => {
    const [repo, pack] = [compiled({ rules: [] }), project()];
    release(pack, "1.2.0", "sudo");
    repo.must("install", `file://${pack.dir}${ref}`);
    expect(repo.run(["install", "--update", "--check"]).exit).toBe(0);
    release(pack, "1.10.0", "doas", { hooks: ["claude"] });
    release(pack, "2.0.0-rc1", "doas", { hooks: ["claude"] });
    expect([repo.run(["install", "--update", "--check"]).exit, outcome(repo, "--", "doas")]).toEqual([1, "allow"]);
    expect(repo.must("install", "--update")).toMatchObject({
      packs: [{ version }],
      diff: { loosened: [{ rule: "pack/base:a" }] },
    });
    expect([outcome(repo, "--", "doas"), repo.has(".claude/settings.json")]).toEqual(["block", true]);
  });

  test("survives a formatter, and not an edit", () => {
    const [repo, pack] = [compiled({ rules: [] }), project()];
    release(pack, "1.0.0", "sudo");
    repo.must("install", pack.dir);
    repo.edit(".policies/base/POLICY.md", "---\n* Be  kind.", "---\n\n- Be kind.");
    repo.edit(".policies/base/POLICY.md", "sudo", '"sudo"');
    expect(repo.run(["validate"]).exit).toBe(0);
    repo.edit(".policies/base/POLICY.md", "kind", "rude");
    expect(repo.run(["validate"]).exit).toBe(1);
  });
});
