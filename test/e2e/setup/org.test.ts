import fs from "node:fs";
import { parse } from "smol-toml";
import { describe, expect, test } from "vitest";
import { hooked } from "../../support/hook.ts";
import { compiled, policyMd, project } from "../../support/project.ts";

const rules = [
  { id: "force", command: "git push --force", action: "block", reason: "History is \"shared\" '''." },
  { id: "publish", command: "npm publish", action: "require_approval" },
  { id: "gen", paths: ["gen/", "src/api"], action: "block" },
];

describe("the org layer", () => {
  const orgWith = (frontmatter) => ({ AGENTKIT_ORG_POLICY: project({ "org.md": policyMd(frontmatter) }).at("org.md") });

  test.each([
    ["an allow", { rules: [{ id: "mine", command: "git push", action: "allow", priority: 99 }] }, {}],
    ["`mode: observe`", { mode: "observe" }, {}],
    ["`unresolved: allow`", { unresolved: "allow" }, {}],
    ["the bypass", {}, { AGENTKIT_POLICY_BYPASS: "1" }],
  ])("holds against %s", (_, frontmatter, variables) => {
    const env = { ...orgWith({ rules, blocked_commands: ["scp"], unresolved: "block" }), ...variables };
    const { claude } = hooked({ rules: [], ...frontmatter });
    const commands = ["git push -f", "scp a b", "touch gen/a", 'eval "$X"', "ls"];
    expect(commands.map((command) => claude.shell(command, { env }).decision)).toEqual([
      "deny",
      "deny",
      "deny",
      "deny",
      "pass",
    ]);
  });

  test("is named in decisions, protects its file, follows an edit, and is never written into the project", () => {
    const env = orgWith({ rules });
    const repo = compiled({ rules: [] });
    expect(repo.run(["sync"], { env }).stdout).toContain("up to date");
    expect(repo.check(["--shell", "git push -f"], { env }).matches).toMatchObject([{ rule: "org:force" }]);
    expect(repo.check(["--path", env.AGENTKIT_ORG_POLICY], { env }).outcome).toBe("require_approval");
    fs.writeFileSync(env.AGENTKIT_ORG_POLICY, policyMd({ rules: [] }));
    expect(repo.check(["--shell", "git push -f"], { env }).outcome).toBe("allow");
  });

  test("protects its file under the bypass and a waiver", () => {
    const env = { ...orgWith({ rules }), AGENTKIT_POLICY_BYPASS: "1" };
    const repo = compiled({ waive: [{ rule: "builtin:policy-files", reason: "No." }] });
    const outcomes = [env.AGENTKIT_ORG_POLICY, "POLICY.md"].map(
      (file) => repo.check(["--path", file], { env }).outcome,
    );
    expect(outcomes).toEqual(["require_approval", "allow"]);
    expect(repo.run(["list"], { env }).exit).toBe(0);
  });

  test("can turn on a preset, which the project's waiver of its own copy does not reach", () => {
    const shell = ["--shell", "git push --force origin main"];
    const [{ rule }] = compiled({ presets: ["git"] }).check(shell).matches;
    const repo = compiled({ presets: ["git"], waive: [{ rule, reason: "No." }] });
    const env = { ...orgWith({ presets: ["git"] }), AGENTKIT_POLICY_BYPASS: "1" };
    expect(repo.check(shell, { env })).toMatchObject({
      outcome: "block",
      matches: expect.arrayContaining([expect.objectContaining({ rule: `org/${rule}` })]),
    });
  });

  test("cannot be waived", () => {
    const repo = project({ "POLICY.md": policyMd({ waive: [{ rule: "org:force", reason: "No." }] }) });
    expect(repo.run(["sync"], { env: orgWith({ rules }) }).exit).toBe(1);
  });

  test.each(["gone.md", ".", "broken.md"])("every call is refused while %s is its file", (name) => {
    const { repo, claude } = hooked({ rules: [] }, { "broken.md": "---\nrules: [\n---\n" });
    const env = { AGENTKIT_ORG_POLICY: repo.at(name), AGENTKIT_POLICY_BYPASS: "1" };
    expect(claude.shell("ls", { env })).toMatchObject({
      decision: "deny",
      said: expect.stringContaining(repo.at(name)),
    });
  });
});

describe("managed", () => {
  const pack = (packRules) => ({ ".policies/base/POLICY.md": policyMd({ name: "base", rules: packRules }) });

  test("its org policy binds in another repository, with the packs' rules and without the folders'", () => {
    const source = compiled(
      { rules, blocked_commands: ["scp"] },
      {
        ...pack([{ id: "force", command: "sudo", action: "block" }]),
        "web/POLICY.md": policyMd({ rules: [{ id: "ls", command: "ls", action: "block" }] }),
      },
    );
    expect(source.must("managed", "--out", "out").skipped).toEqual(["folder/web:ls"]);
    expect(source.run(["sync", "--check"]).exit).toBe(0);
    const [other, env] = [compiled({ rules: [] }), { AGENTKIT_ORG_POLICY: source.at("out/org/org-policy.md") }];
    const outcomes = ["git push -f", "sudo true", "scp a b", "npm publish", "ls"].map(
      (shell) => other.check(["--shell", shell], { env }).outcome,
    );
    expect(outcomes).toEqual(["block", "block", "block", "require_approval", "allow"]);
  });

  test("each host's file runs the installed program, and no path rule is anchored at the wrong folder", () => {
    const repo = compiled({ rules });
    const { files } = repo.must("managed", "--out", "out", "--os", "windows", "--program", "C:\\bin\\policy");
    expect(files.find(({ host }) => host === "codex").install_to).toBe(
      "C:\\ProgramData\\OpenAI\\Codex\\requirements.toml",
    );
    for (const { path } of files) expect(repo.read(`out/${path}`)).not.toMatch(/node_modules|\.agentkit/);
    const codex = parse(repo.read("out/codex/requirements.toml"));
    expect(codex.guardian_extra_policy).toContain("git push --force");
    expect(codex.rules.prefix_rules.map(({ decision }) => decision)).toEqual(["forbidden", "prompt-user"]);
    expect(codex.hooks.PreToolUse[0].hooks).toMatchObject([
      { command: "C:/bin/policy hook codex", onFailure: "block" },
    ]);
    expect(JSON.parse(repo.read("out/cursor/hooks.json"))).toMatchObject({
      version: 1,
      hooks: { stop: [{ command: "C:/bin/policy hook cursor" }] },
    });
    const { permissions } = JSON.parse(repo.read("out/claude/managed-settings.d/policy.json"));
    expect(permissions.deny.filter((entry) => entry.startsWith("Edit"))).toEqual(["Edit(**/gen/**)"]);
  });

  test("a preset stays a layer, so that its exceptions do not reach the project's rules", () => {
    const source = compiled({
      presets: ["secrets"],
      rules: [{ id: "env", paths: [".env*"], access: ["read"], action: "block" }],
    });
    source.must("managed", "--out", "out");
    const [other, env] = [compiled({ rules: [] }), { AGENTKIT_ORG_POLICY: source.at("out/org/org-policy.md") }];
    const outcomesIn = (repo, options) =>
      [".env", ".env.example", "~/.ssh/id_rsa"].map(
        (path) => repo.check(["--read", path.replace("~", repo.home)], options).outcome,
      );
    expect(outcomesIn(other, { env })).toEqual(outcomesIn(source));
    expect(outcomesIn(source)).not.toContain("allow");
  });

  test.each([
    ["C:\\Program Files\\policy\\policy.cmd", 2],
    ["node /Library/Application Support/policy/bin.cjs", 2],
    ["C:\\node\\node.exe C:\\policy\\bin.cjs", 0],
    ["/usr/bin/env node /opt/policy/bin.cjs", 0],
  ])("a path with a space, which no host's shell would find, is refused: %s", (program, exit) => {
    expect(compiled({ rules }).run(["managed", "--out", "out", "--os", "windows", "--program", program]).exit).toBe(
      exit,
    );
  });

  test("refuses layers that one cannot stand for", () => {
    const allow = { id: "mine", command: "sudo ls", action: "allow", priority: 5 };
    const repo = compiled({ rules: [allow] }, pack([{ id: "sudo", command: "sudo", action: "block" }]));
    expect(repo.run(["managed", "--out", "out"])).toMatchObject({
      exit: 1,
      stderr: expect.stringContaining("pack/base:sudo"),
    });
    expect(repo.has("out")).toBe(false);
  });

  test("replaces only its own files, and follows no link out of the folder", () => {
    const repo = compiled({ rules }, { "taken/gemini/settings.json": "{}", "linked/keep": "", "elsewhere/keep": "" });
    fs.symlinkSync(repo.at("elsewhere"), repo.at("linked/codex"));
    expect(["out", "out", "taken", "linked"].map((out) => repo.run(["managed", "--out", out]).exit)).toEqual([
      0, 0, 1, 1,
    ]);
    expect([repo.read("taken/gemini/settings.json"), repo.has("elsewhere/requirements.toml")]).toEqual(["{}", false]);
  });
});
