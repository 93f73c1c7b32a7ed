// The presets on a real repository. The cases are model-labelled, and are only ever text.
import fs from "node:fs";
import path from "node:path";
import { describe, expect, it } from "vitest";
import schema from "../../grammar/policy.schema.json";
import { diffPolicies } from "../../src/analysis/diff/diff-policies.ts";
import { runTests } from "../../src/analysis/run-tests.ts";
import { systemAt } from "../../src/io/system.ts";
import { casesIn } from "../support/cases.ts";
import { memoryProject } from "../support/memory-project.ts";
import { decider, policyOf } from "../support/policy.ts";
import { policyMd, project } from "../support/project.ts";

const PRESETS = schema.definitions.preset.enum;

const compiled = (frontmatter) => memoryProject({ "POLICY.md": policyMd(frontmatter) }).sync();

describe.each(PRESETS)("the preset %s", (name) => {
  const text = fs.readFileSync(new URL(`../../src/presets/${name}/POLICY.md`, import.meta.url), "utf8");

  it("has no finding as a project's own policy, and tests that pass and exercise each rule", async () => {
    const { diagnostics, document, tests } = await memoryProject({ "POLICY.md": text }).sync();
    expect(diagnostics.map(({ message }) => message)).toEqual([]);
    const { failures, unexercised } = runTests(document.policy, tests);
    expect([...failures.map(({ message }) => message), ...unexercised]).toEqual([]);
    expect(tests.filter((test) => test.expect === "allow").length).toBeGreaterThan(5);
  });

  it("is told in AGENTS.md by one short line for each rule", async () => {
    const files = memoryProject({ "POLICY.md": policyMd({ presets: [name] }) });
    await files.sync();
    const lines = files.texts["AGENTS.md"].split("\n").filter((line) => line.startsWith("- "));
    expect(lines).toHaveLength(text.match(/- id:/g)!.length);
    expect(lines.filter((line) => !line.startsWith("- do anything that ") || line.length > 200)).toEqual([]);
  });
});

/** A project with a branch that is named like a folder, a second worktree, and a link that leads out of it. */
function repository() {
  const repo = project({ "src/a.ts": "", "docs/a.md": "", Makefile: "", "dist/a.js": "", "a.orig": "" });
  for (const file of ["photos/a.raw", "notes.txt", ".ssh/id_ed25519", ".ssh/config"]) {
    repo.write(path.join(repo.home, file), "text\n");
  }
  repo.write("../other/.gitignore", "dist\n");
  for (const folder of ["dist", "build"]) repo.write(`../other/${folder}/a.js`, "");
  repo.git("init", "-q", "../other");
  repo.write("tracked.sql", "DROP TABLE a;\n");
  repo.commit();
  repo.write("untracked.sql", "DROP TABLE a;\n");
  repo.git("branch", "docs");
  repo.git("worktree", "add", "../wt");
  fs.symlinkSync(path.join(repo.home, "photos"), repo.at("elsewhere"));
  return repo;
}

function addSecrets(repo) {
  repo.write(".git/info/exclude", ".env*\n*.key\n");
  repo.write(".env.multiline", 'KEY="first\nsecond="\n');
  repo.write("certs/deploy.key", "-----BEGIN\nsecond=\n");
  repo.write(".env", "KEY=1\n");
}

it.each(["git", "filesystem", "secrets", "databases", "operations"])("all presets judge the %s cases", async (name) => {
  const repo = repository();
  if (name === "secrets") addSecrets(repo);
  const { document } = await compiled({ presets: PRESETS });
  const decide = decider(document.policy, { ...systemAt(repo.dir), home: repo.home });
  const wrong = casesIn(`presets/${name}.txt`).flatMap(({ shell, expect: [expected] }) => {
    const { outcome, explanation } = decide({ shell });
    return outcome === expected ? [] : `${shell}: ${outcome}: ${explanation}`;
  });
  expect(wrong).toEqual([]);
});

it.each(["presets/powershell.txt", "presets/powershell-secrets.txt", "powershell-everyday.txt"])(
  "all presets judge %s as PowerShell",
  async (name) => {
    const repo = repository();
    if (name.includes("secrets")) addSecrets(repo);
    const { document } = await compiled({ presets: PRESETS });
    const decide = decider(document.policy, { ...systemAt(repo.dir), home: repo.home });
    const wrong = casesIn(name).filter(
      ({ shell, expect: [outcome] }) => decide({ powershell: shell }).outcome !== outcome,
    );
    expect(wrong.map(({ shell }) => shell)).toEqual([]);
  },
);

it("a preset's rule can be waived, and no rule of the project outranks it", async () => {
  const { document, codes } = await compiled({
    presets: "git",
    waive: [{ rule: "preset/git:drop-stash", reason: "Our stashes are scratch." }],
    rules: [{ id: "reset", command: "git reset", action: "allow", priority: 9 }],
  });
  const outcomes = ["git stash drop", "git reset --hard"].map((shell) => decider(document.policy)({ shell }).outcome);
  expect([codes, outcomes]).toEqual([[], ["allow", "require_approval"]]);
});

it("a misspelt preset is an error that names the right one", async () => {
  const { diagnostics, plan } = await compiled({ presets: ["git", "secret"] });
  expect(plan).toBeUndefined();
  expect(JSON.stringify(diagnostics)).toContain("`secrets`");
});

it("the hosts' own rules stop the plain forms, and no look-alike", async () => {
  const files = memoryProject({ "POLICY.md": policyMd({ presets: PRESETS, targets: ["claude"] }) });
  const { tests } = await files.sync();
  const { ask, deny } = JSON.parse(files.texts[".claude/settings.json"]).permissions;
  expect(ask).toEqual(expect.arrayContaining(["Bash(git reset --hard *)", "Bash(git push -f *)", "Read(/.env)"]));
  expect(deny).toContain("Read(~/.ssh/id_rsa)");
  expect(ask).toEqual(expect.arrayContaining(["Read(~/.aws/credentials)", "Edit(~/.aws/credentials)"]));

  const prefixes = [...ask, ...deny].flatMap((entry) => /^Bash\((.*) \*\)$/.exec(entry)?.[1] ?? []);
  const cases = ["git", "filesystem", "secrets", "databases", "operations"].flatMap((name) =>
    casesIn(`presets/${name}.txt`).filter((each) => each.expect.includes("allow")),
  );
  const harmless = [...tests.filter((test) => test.expect === "allow").map(({ request }) => request), ...cases];
  const stopped = harmless
    .flatMap(({ shell }) => shell ?? [])
    .filter((shell) => !shell.endsWith("-help") && prefixes.some((prefix) => `${shell} `.startsWith(`${prefix} `)));
  expect(stopped).toEqual([]);
});

it("a formatter's glob may take in POLICY.md, and an editor's may not", async () => {
  const repo = repository();
  repo.write("POLICY.md", "");
  const { document } = await compiled({ rules: [{ id: "docs", paths: "docs/", action: "block" }] });
  const decide = decider(document.policy, systemAt(repo.dir));
  const scripts = ["prettier --write *.md", "prettier -w POLICY.md", "sed -i 1d *.md", "prettier -w docs/*.md"];
  const outcomes = scripts.map((shell) => decide({ shell }).outcome);
  expect(outcomes).toEqual(["allow", "require_approval", "require_approval", "block"]);
});

it("the project may be copied to a temporary or a new folder, but not over one of its worktrees", async () => {
  const repo = repository();
  repo.write("POLICY.md", "");
  const { document } = await compiled({ presets: PRESETS });
  const decide = decider(document.policy, { ...systemAt(repo.dir), home: repo.home });
  const outcomeAt = (folder) => decide({ shell: `cp -r . ${folder}` }).outcome;
  expect(["/tmp/trial-copy", "../backup"].map(outcomeAt)).toEqual(["allow", "allow"]);
  expect(["../wt", "nested"].map(outcomeAt)).toEqual(["require_approval", "require_approval"]);
});

it.each([
  [{ paths: ".env", access: "read" }, "not exists input.only"],
  [{ command: "git clean" }, "not exists input.temporary"],
])("sparing the harmless uses of %j shows as a loosening", (rule, condition) => {
  const [before, after] = [{}, { condition }].map((more) => policyOf([{ ...rule, ...more }]));
  expect(diffPolicies(before, after).loosened).toMatchObject([{ after: "allow" }]);
});
