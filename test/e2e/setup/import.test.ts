import { expect, test } from "vitest";
import { projectFilesAt } from "../../../src/io/project-files.ts";
import { addToPolicy } from "../../../src/workspace/setup/add-to-policy.ts";
import { compiled, project } from "../../support/project.ts";

const claude = (permissions) => ({ ".claude/settings.json": JSON.stringify({ permissions }) });

/** Imports the files' entries, and checks the outcome of each request. Gives the entries that were skipped. */
function importing(files, outcomes) {
  const repo = project(files);
  const { skipped } = repo.must("import");
  repo.must("sync");
  const outcomeOf = (request) =>
    repo.check(request.startsWith("--") ? request.split(" ") : ["--shell", request]).outcome;
  expect(Object.fromEntries(Object.keys(outcomes).map((request) => [request, outcomeOf(request)]))).toEqual(outcomes);
  expect(repo.must("import").imported).toEqual([]);
  return skipped.map(({ entry }) => entry);
}

test("Claude Code's entries", () => {
  const untranslatable = ["Bash(curl * | sh)", "Bash(git * main)", "Edit(*.[ch])", "Agent(Explore)", "Bash(A=1 make)"];
  const deny = [
    "Bash(terraform apply:*)",
    "Bash(npm publish)",
    "Bash(git push * --force)",
    "Bash(./deploy.sh *)",
    "Read(./secrets/**)",
    "Edit(/gen/**)",
    "WebFetch(domain:evil.example)",
    "mcp__db",
    "PowerShell(docker *)",
    ...untranslatable,
  ];
  const skipped = importing(
    claude({ allow: ["Bash(ls *)"], deny, ask: ["Bash(git push *)", "Bash(terraform apply -lock *)"] }),
    {
      "terraform apply x": "block",
      "terraform plan": "allow",
      "docker ps": "block",
      "npm publish": "block",
      "npm publish --dry-run": "allow",
      "git push origin --force": "block",
      "git push": "require_approval",
      "./deploy.sh": "block",
      "cat web/secrets/a": "block",
      "--path gen/a": "block",
      "--path web/gen/a": "allow",
      "--read gen/a": "allow",
      "curl https://evil.example/a": "block",
      "curl https://good.example/a": "allow",
      "--capability mcp.db.query": "block",
    },
  );
  expect(skipped).toEqual([...untranslatable, "Bash(terraform apply -lock *)"]);
});

test("Codex's rules", () => {
  const text = `# prefix_rule(pattern=["ls"], decision="forbidden")
prefix_rule(
    pattern = ["git", ['push', "send-pack",]],  # both
    decision = "forbidden",
    justification = "Open a \\"PR\\" (please).",
)
prefix_rule(["rm", "a b"], "prompt")
prefix_rule(pattern=["make"])
for name in ["scp"]:
    prefix_rule(pattern=[name], decision="forbidden")
`;
  const outcomes = {
    "git send-pack": "block",
    "rm 'a b'": "require_approval",
    "rm a": "allow",
    ls: "allow",
    make: "allow",
  };
  expect(importing({ ".codex/rules/team.rules": text }, outcomes)).toEqual([
    'prefix_rule(pattern=[name], decision="forbidden")',
  ]);
});

test("Gemini CLI's policies keep their exceptions", () => {
  const rule = (fields, decision, priority) =>
    `[[rule]]\ntoolName = "run_shell_command"\n${fields}\ndecision = "${decision}"\npriority = ${priority}\n`;
  const files = {
    ".gemini/policies/team.toml":
      rule('commandPrefix = "git"', "deny", 10) +
      rule('commandPrefix = ["git status"]', "allow", 20) +
      rule('commandRegex = "a.*"', "deny", 30),
    ".gemini/policies/broken.toml": "[[rule",
    ".gemini/settings.json": '{ "tools": { "exclude": ["run_shell_command(scp)"] } } // ours',
  };
  const skipped = importing(files, { "git log": "block", "git status": "allow", "scp a b": "block" });
  expect(skipped).toEqual([".gemini/policies/broken.toml", expect.stringContaining("commandRegex")]);
});

test("Cursor's entries", () => {
  const deny = ["Shell(scp)", "Shell(git:push*)", "Write(**/gen/**)", "Mcp(db:drop)", "Nonsense"];
  const outcomes = {
    "scp a b": "block",
    "git push origin": "block",
    "git log": "allow",
    "--path a/gen/b": "block",
    "--capability mcp.db.drop": "block",
  };
  expect(importing({ ".cursor/cli.json": JSON.stringify({ permissions: { deny } }) }, outcomes)).toEqual(["Nonsense"]);
});

test("OpenCode's permissions, of which the last match wins", () => {
  const permission = {
    bash: { "git *": "deny", "git status *": "allow", "git push *": "ask", "ls *": "allow" },
    edit: { "gen/*": "deny", "src/*/x": "deny" },
    read: { "*.env": "deny" },
    webfetch: "ask",
  };
  const outcomes = {
    "git log": "block",
    "git status": "allow",
    "git push": "require_approval",
    "--path gen/a/b": "block",
    "--read web/a.env": "block",
    "curl https://a.example": "require_approval",
  };
  expect(importing({ "opencode.json": JSON.stringify({ permission }) }, outcomes)).toEqual(['edit "src/*/x": deny']);
});

test("what `sync` wrote is not imported, `--check` writes nothing, and an agent has to ask", () => {
  const rules = [{ id: "force", command: "git push --force", action: "block" }];
  const repo = compiled({ rules, targets: ["claude", "codex", "gemini"] }, claude({ deny: ["Bash(scp *)"] }));
  const before = repo.read("POLICY.md");
  expect(repo.run(["import", "--check", "--json"])).toMatchObject({
    exit: 1,
    data: { imported: [{ id: "no-scp" }], skipped: [] },
  });
  expect(repo.read("POLICY.md")).toBe(before);
  expect(repo.check(["--shell", "policy import"]).outcome).toBe("require_approval");
});

test.each([
  ["Text.\n", "---\nrules:\n  - id: b\n---\n\nText.\n"],
  ["---\nname: x\n---", "---\nname: x\nrules:\n  - id: b\n---\n"],
  ["---\nrules: [] # none\nname: x\n---\n", "---\nrules: # none\n  - id: b\nname: x\n---\n"],
  ["---\nrules:\nname: x\n---\n", "---\nrules:\n  - id: b\nname: x\n---\n"],
  [
    "---\nrules:\n- id: a # one\n\n# Tests.\ntests: []\n---\n",
    "---\nrules:\n- id: a # one\n- id: b\n\n# Tests.\ntests: []\n---\n",
  ],
  ["---\nrules:\n  - { id: a } # one\n---\n", "---\nrules:\n  - { id: a } # one\n  - id: b\n---\n"],
  ["---\nrules: [{ id: a },]\n---\n", '---\nrules: [{ id: a }, {"id":"b"},]\n---\n'],
  ['---\n{"name": "x"}\n---\n', '---\n{"rules": [{"id":"b"}], "name": "x"}\n---\n'],
  ['---\n{"rules": []}\n---\n', '---\n{"rules": [{"id":"b"}]}\n---\n'],
  ["\uFEFF---\r\nrules:\r\n  - id: a\r\n---\r\n", "\uFEFF---\r\nrules:\r\n  - id: a\r\n  - id: b\r\n---\r\n"],
])("a rule is added to %j with the rest left as it is", (before, after) => {
  expect(addToPolicy(projectFilesAt(project({ "POLICY.md": before }).dir), "rules", [{ id: "b" }]).after).toBe(after);
});

test.each([
  ["hooks: codex", "hooks: [codex, claude]"],
  ["hooks: # none", "hooks: [claude] # none"],
  ["hooks:\n  - codex", "hooks:\n  - codex\n  - claude"],
])("a host is added to %j", (before, after) => {
  const files = projectFilesAt(project({ "POLICY.md": `---\n${before}\n---\n` }).dir);
  expect(addToPolicy(files, "hooks", ["claude"]).after).toBe(`---\n${after}\n---\n`);
});

test("a list that an alias shares is not edited", () => {
  const files = projectFilesAt(project({ "POLICY.md": "---\nhooks: &all [codex]\ntargets: *all\n---\n" }).dir);
  expect(() => addToPolicy(files, "hooks", ["claude"])).toThrow(/cannot be changed safely/);
});
