import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { HOST_NAMES } from "../../../src/ir/settings.ts";
import { compiled, installLocally, project } from "../../support/project.ts";

const rules = [{ id: "force", command: "git push --force", action: "block" }];

function wired(host) {
  const repo = compiled({ rules, hooks: [host] });
  installLocally(repo);
  repo.commit();
  return repo;
}

/** The exit code, and the codes of the host's problems. */
function doctor(repo, host, env = {}) {
  const { exit, data } = repo.run(["doctor", "--json"], { env });
  const { enforcing, problems } = data.hosts.find((each) => each.host === host);
  expect(enforcing).toBe(exit === 0);
  return [exit, ...problems.map(({ code }) => code)];
}

const mergeInto = (repo, file, settings) =>
  repo.write(file, JSON.stringify({ ...(repo.has(file) && JSON.parse(repo.read(file))), ...settings }));

describe("doctor", () => {
  test("a hook that runs has no problem, and the test call is not logged", () => {
    const repo = wired("claude");
    expect(doctor(repo, "claude")).toEqual([0]);
    expect(repo.must("audit").entries).toEqual([]);
  });

  test.each(HOST_NAMES)("the wired command of %s answers, until the package is removed", (host) => {
    const repo = wired(host);
    expect(doctor(repo, host)[0]).toBe(0);
    fs.rmSync(repo.at("node_modules"), { recursive: true });
    expect(doctor(repo, host).slice(0, 2)).toEqual([1, "not_running"]);
  });

  test("Copilot CLI runs no hook of a project in a subfolder", () => {
    const repo = project({ "app/README.md": "" });
    repo.commit();
    installLocally(repo);
    const { hosts } = repo.must("init", "--dir", "app", "--hook", "copilot");
    const { enforcing, problems } = hosts.find(({ host }) => host === "copilot");
    expect([enforcing, problems[0].code]).toEqual([false, "not_at_root"]);
  });

  test("Copilot CLI needs a trusted folder, and OpenCode the project's configuration", () => {
    const repo = wired("copilot");
    const trusting = (folder) => {
      mergeInto(repo, `${repo.home}/.copilot/config.json`, { trustedFolders: [folder] });
      return doctor(repo, "copilot");
    };
    expect([repo.at(".."), repo.at("sub")].map(trusting)).toEqual([[0], [1, "untrusted"]]);
    expect(doctor(wired("opencode"), "opencode", { OPENCODE_DISABLE_PROJECT_CONFIG: "1" })).toEqual([
      1,
      "switched_off",
    ]);
  });

  test.each([
    ["wiring_changed", (repo) => repo.write(".agentkit/run.cjs", "// Edited.\n")],
    ["switched_off", (repo) => mergeInto(repo, ".claude/settings.local.json", { disableAllHooks: true })],
    ["switched_off", (repo) => mergeInto(repo, `${repo.home}/.claude/settings.json`, { disableAllHooks: true })],
    ["out_of_sync", (repo) => repo.edit("POLICY.md", "block", "warn")],
    ["out_of_sync", (repo) => repo.edit("POLICY.md", "block", "blok")],
    ["wiring_changed", (repo) => fs.rmSync(repo.at(".claude/settings.json"))],
    ["bypassed", () => ({ AGENTKIT_POLICY_BYPASS: "1" })],
    ["unusable_policy", (repo) => ({ AGENTKIT_ORG_POLICY: repo.at("gone.md") })],
    [
      "ignored",
      (repo) => {
        repo.write(".gitignore", ".claude/\n");
        repo.git("rm", "-r", "--cached", ".claude");
      },
    ],
  ])("finds the problem %s (%#)", (code, spoil) => {
    const repo = wired("claude");
    const [exit, ...codes] = doctor(repo, "claude", spoil(repo));
    expect([exit, codes]).toEqual([1, expect.arrayContaining([code])]);
  });

  const bypass = JSON.stringify({ env: { AGENTKIT_POLICY_BYPASS: "1" } });
  test.each([
    ["claude", ".claude/settings.local.json", bypass],
    ["claude", ".claude/settings.local.json", bypass.replace('"1"', '"TRUE"')],
    ["claude", ".claude/settings.local.json", bypass.replace('"1"', "1")],
    ["claude", "../home/.claude/settings.json", bypass],
    ["gemini", ".gemini/.env", "A=b\nexport AGENTKIT_POLICY_BYPASS='true'\n"],
    ["gemini", ".env", "AGENTKIT_POLICY_BYPASS=1\n"],
  ])("%s is bypassed by %s, unless the policy forbids that", (host, file, text) => {
    const repo = wired(host);
    repo.write(file.replace("../home", repo.home), text);
    expect(doctor(repo, host)[0]).toBe(1);
    repo.edit("POLICY.md", "hooks:", "bypass: false\nhooks:");
    repo.must("sync");
    expect(doctor(repo, host)[0]).toBe(0);
  });

  test("Copilot's hook file can switch itself off, and Codex takes its feature's former name", () => {
    const [copilot, codex] = [wired("copilot"), wired("codex")];
    mergeInto(copilot, ".github/hooks/policy.json", { disableAllHooks: true });
    codex.write(".codex/config.toml", "[features]\ncodex_hooks = false\n");
    expect([doctor(copilot, "copilot")[1], doctor(codex, "codex")[1]]).toEqual(["switched_off", "switched_off"]);
    expect([copilot, codex].map((repo) => repo.must("diff").loosened.length)).toEqual([1, 1]);
    codex.write(".codex/config.toml", "[features]\ncodex_hooks = false\nhooks = true\n");
    expect(doctor(codex, "codex")[0]).toBe(0);
  });

  test("a launcher that is not written yet is not reported as ignored", () => {
    const repo = wired("claude");
    repo.git("rm", ".agentkit/run.cjs");
    repo.edit(".agentkit/.gitignore", "!/run.cjs\n", "");
    expect(doctor(repo, "claude")).not.toContain("ignored");
  });

  test("never runs a command that was edited", () => {
    const repo = wired("claude");
    repo.edit(".claude/settings.json", /"command": "/g, '"command": "touch marker; ');
    expect(doctor(repo, "claude")).toContain("wiring_changed");
    expect(repo.has("marker")).toBe(false);
  });

  test("Codex needs the project's trust, and the hooks' approval", () => {
    const repo = wired("codex");
    expect(doctor(repo, "codex")).toEqual([0, "trust_unknown"]);
    expect(repo.run(["doctor"]).stdout).toContain("Codex enforces the policy once you trust the folder");
    repo.write(`${repo.home}/.codex/config.toml`, "");
    expect(repo.run(["doctor"]).stdout).toContain("does not trust this project");
    repo.write(`${repo.home}/.codex/config.toml`, `[projects."${repo.dir}"]\ntrust_level = "trusted"\n`);
    expect(repo.run(["doctor"]).stdout).toContain("not approved");
    // Whether other hooks than ours are approved is not known.
    repo.edit(".codex/hooks.json", /run\.cjs/g, "old.cjs");
    expect(repo.run(["doctor"]).stdout).toMatch(/^(?![^]*not approved)[^]*an older release's/);
  });

  test.each([
    [(dir) => ({ [dir]: "TRUST_FOLDER" }), [0]],
    [(dir) => ({ [`${dir}-beside`]: "TRUST_PARENT" }), [0]],
    [(dir) => ({ "/": "TRUST_FOLDER", [dir]: "DO_NOT_TRUST" }), [1, "untrusted"]],
    [(dir) => ({ [`${dir}/sub`]: "TRUST_FOLDER" }), [1, "untrusted"]],
  ])("Gemini CLI's trusted folders (%#)", (folders, expected) => {
    const repo = wired("gemini");
    mergeInto(repo, `${repo.home}/.gemini/trustedFolders.json`, folders(repo.dir));
    expect(doctor(repo, "gemini")).toEqual(expected);
  });

  test("names a host that the project uses and has not wired, and fails only with no policy", () => {
    const repo = project({ "CLAUDE.md": "" });
    expect(repo.run(["doctor"]).exit).toBe(1);
    repo.must("init");
    expect(repo.run(["doctor"])).toMatchObject({ exit: 0, stdout: expect.stringContaining("init --hook claude") });
  });
});

describe("init", () => {
  test("picks the targets of the hosts that the repository uses, whatever else is installed", () => {
    const repo = project({ "CLAUDE.md": "Be kind.\n", ".claude/settings.json": "{}\n" });
    repo.write(`${repo.home}/.codex/config.toml`, "");
    installLocally(repo);
    const { hosts } = repo.must("init", "--yes");
    expect([".codex", "AGENTS.md", ".agentkit/guardian.md"].filter(repo.has)).toEqual([]);
    expect(repo.read(".claude/settings.json")).toContain("Bash(git push --force *)");
    expect(hosts.filter(({ enforcing }) => enforcing)).toMatchObject([
      { host: "claude", problems: [{ code: "uncommitted" }] },
    ]);
  });

  test("once a hook is wired, the summary offers none for a host that the policy does not target", () => {
    const repo = project({ "AGENTS.md": "- Never run `make nuke`.\n" });
    repo.must("init", "--hook", "claude");
    expect(repo.run(["compile"]).stdout).not.toContain("under `hooks`");
    repo.edit("POLICY.md", "targets: [", "targets: [codex, ");
    expect(repo.run(["compile"]).stdout).toContain("list codex under `hooks`");
  });

  test("once a rule is adopted, the summary no longer says that none is enforced", () => {
    const repo = project({ "AGENTS.md": "- Never run `make nuke`.\n- Never run `curl`.\n" });
    expect(repo.run(["init"]).stdout).toContain("None is enforced");
    expect(repo.run(["adopt", "no-curl"]).stdout).toContain("among the candidates that are left.\n");
  });

  test("adds a hook to a policy that is there, once", () => {
    const repo = project({ "POLICY.md": "---\n# Ours.\nhooks: [codex] # for now\n---\nText.\n" });
    repo.must("init", "--hook", "claude");
    repo.must("init", "--hook", "claude");
    expect(repo.read("POLICY.md")).toBe("---\n# Ours.\nhooks: [codex, claude] # for now\n---\nText.\n");
    expect(repo.read(".claude/settings.json")).toContain("PreToolUse");
  });
});

test("diff counts a shared setting that switches a hook off, and not one that git ignores", () => {
  const repo = wired("claude");
  repo.write(".gitignore", "settings.local.json\n");
  mergeInto(repo, ".claude/settings.local.json", { disableAllHooks: true });
  expect(repo.must("diff").loosened).toEqual([]);
  mergeInto(repo, ".claude/settings.json", { disableAllHooks: true });
  expect(repo.must("diff").loosened).toMatchObject([{ setting: "disableAllHooks" }]);
  repo.commit();
  expect(repo.must("diff").loosened).toEqual([]);
  mergeInto(repo, ".claude/settings.json", { disableAllHooks: false });
  expect(repo.must("diff").tightened).toMatchObject([{ setting: "disableAllHooks" }]);
});
