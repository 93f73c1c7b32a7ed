import { spawn } from "node:child_process";
import fs from "node:fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { bin, compiled, policyMd, project } from "../support/project.ts";

const rules = [{ id: "no-curl", command: "curl", action: "block" }];
const idsOf = (list) => list.map(({ id }) => id);

const hasScript = process.platform === "linux";

/** Runs a command on a pseudo-terminal, and types the keys once the question is on the screen. */
async function answerOnTerminal(repo, name, question, keys) {
  const command = `stty cols 120 rows 40; '${process.execPath}' '${bin}' ${name}`;
  const terminal = spawn("script", ["-qec", command, "/dev/null"], { cwd: repo.dir, env: repo.env });
  onTestFinished(() => void terminal.kill());
  let screen = "";
  terminal.stdout.on("data", (chunk) => (screen += chunk));
  await vi.waitFor(() => expect(screen).toMatch(question), 60_000);
  terminal.stdin.write(keys);
  await new Promise((resolve) => terminal.on("close", resolve));
}

describe("init", () => {
  const files = {
    "pnpm-lock.yaml": "",
    "package.json": '{"scripts": {"test": "vitest"}}',
    ".claude/settings.json": "{}\n",
  };

  test("fits the starter to the repository, and it passes every check", () => {
    const repo = project(files);
    repo.must("init");
    expect(repo.check(["--changed", "a.ts"]).required_checks).toMatchObject([{ check: "pnpm test" }]);
    expect(repo.check(["--", "npm", "i", "zod"]).outcome).toBe("block");
    expect(
      [
        ["validate", "--strict"],
        ["fmt", "--check"],
        ["sync", "--check"],
      ].map((args) => repo.run(args).exit),
    ).toEqual([0, 0, 0]);
    expect(JSON.parse(repo.read(".claude/settings.json")).hooks).toBeUndefined();
  });

  test("wires the hosts that it finds only on a yes, and eject undoes it", () => {
    const repo = project(files);
    repo.must("init", "--yes");
    expect(repo.read(".claude/settings.json")).toContain("hook claude");
    repo.must("eject");
    expect(repo.read(".claude/settings.json")).toBe(files[".claude/settings.json"]);
    expect(fs.readdirSync(repo.dir).toSorted()).toEqual([
      ".agentkit",
      ".claude",
      ".git",
      "POLICY.md",
      "package.json",
      "pnpm-lock.yaml",
    ]);
    expect(repo.check(["--shell", "git push -f"]).outcome).toBe("block");
  });

  test("leaves a policy that is there", () => {
    const repo = project({ "POLICY.md": policyMd({ rules }) });
    repo.must("init");
    expect(repo.read("POLICY.md")).toBe(policyMd({ rules }));
  });

  test.runIf(hasScript)("Ctrl-C at its question writes nothing", async () => {
    const repo = project({ "CLAUDE.md": "" });
    await answerOnTerminal(repo, "init", /with a hook[^]*No/, "\u0003");
    expect(repo.has("POLICY.md")).toBe(false);
  });

  test("the starter stays clean beside an adopted ban on a folder", () => {
    const repo = project({ "pnpm-lock.yaml": "", "AGENTS.md": "Never edit `src/generated/`.\n" });
    repo.must("init");
    repo.must("adopt", "--all");
    expect(repo.must("validate", "--strict").ambiguous).toEqual([]);
    expect(repo.check(["--path", "pnpm-lock.yaml"]).outcome).toBe("warn");
  });
});

test("eject gives back the user's empty lists, after any number of syncs", () => {
  const mine = `${JSON.stringify({ permissions: { allow: [], deny: [] }, hooks: {} }, null, 2)}\n`;
  const repo = compiled({ targets: ["claude"], hooks: ["claude"], rules }, { ".claude/settings.json": mine });
  expect(repo.read(".claude/settings.json")).toContain("curl");
  repo.must("sync", "--check");
  repo.must("eject");
  expect(repo.read(".claude/settings.json")).toBe(mine);
});

describe("compile", () => {
  test("--out and --check leave the project as it is", () => {
    const repo = project({ "POLICY.md": policyMd({ rules }) });
    expect(repo.run(["compile", "--check"])).toMatchObject({
      exit: 1,
      stdout: expect.stringContaining("+  - id: no-curl"),
    });
    repo.must("compile", "--out", "../built", "--target", "codex");
    expect(repo.git("status", "--porcelain")).toBe("?? POLICY.md\n");
    expect([repo.has("../built/.codex/rules/policy.rules"), repo.has("../built/AGENTS.md")]).toEqual([true, false]);
  });

  test("reads no file that git ignores, with git or without", () => {
    const repo = project({
      ".gitignore": "tmp/\n",
      "tmp/AGENTS.md": "Never run `ssh`.\n",
      "web/AGENTS.md": "Never run `scp`.\n",
    });
    expect(idsOf(repo.must("compile").candidates_found)).toEqual(["folder/web:no-scp"]);
    fs.rmSync(repo.at(".git"), { recursive: true });
    expect(idsOf(repo.must("compile").candidates_found)).toEqual(["folder/web:no-scp"]);
  });

  test("a fresh clone passes --check", () => {
    const repo = compiled({ rules }, { "AGENTS.md": "Never run `ssh`.\n" });
    repo.commit();
    repo.git("clone", "-q", ".", "../clone");
    expect(repo.run(["compile", "--check"], { cwd: "../clone" }).exit).toBe(0);
  });
});

describe("adopt", () => {
  const files = { "AGENTS.md": "Never run `ssh`.\n", "docs/rules.md": "Never run `scp`.\n" };

  test("--all takes what `compile --source` showed, and --from another file", () => {
    const repo = project(files);
    repo.must("compile", "--source", "docs/rules.md");
    expect(repo.must("adopt", "--all").adopted).toEqual(["no-scp"]);
    expect(repo.must("adopt", "--all", "--from", "AGENTS.md", "--as", "warn").adopted).toEqual(["no-ssh"]);
    expect(["scp", "ssh"].map((program) => repo.check(["--", program]).outcome)).toEqual(["block", "warn"]);
    expect(repo.must("validate").stale).toEqual([]);
  });

  test("a conflicting id exits 4 and writes nothing, and --all holds it back", () => {
    const repo = compiled({ rules }, { "CLAUDE.md": "Avoid `curl`. Never run `ssh`.\n" });
    const before = repo.read(".agentkit/policy.yaml");
    expect(repo.run(["adopt", "avoid-curl", "no-ssh", "--json"])).toMatchObject({ exit: 4, data: { adopted: [] } });
    expect(repo.read(".agentkit/policy.yaml")).toBe(before);
    expect(repo.must("adopt", "--all")).toMatchObject({ adopted: ["no-ssh"], held_back: [{ id: "avoid-curl" }] });
    expect(repo.run(["validate", "--fail-on-pending"]).exit).toBe(1);
    repo.must("drop", "avoid-curl");
    expect(repo.run(["validate", "--fail-on-pending"]).exit).toBe(0);
  });

  test("takes nothing that a person did not name", () => {
    const repo = compiled({ rules }, files);
    expect(
      [["adopt"], ["adopt", "--yes"], ["adopt", "no-ssh", "--as", "rewrite"]].map((args) => repo.run(args).exit),
    ).toEqual([2, 2, 2]);
    expect(repo.run(["adopt", "no-shh"])).toMatchObject({
      exit: 1,
      stderr: expect.stringContaining("did you mean `no-ssh`"),
    });
    expect(repo.run(["drop", "no-curl"])).toMatchObject({
      exit: 1,
      stderr: expect.stringContaining("remove it from POLICY.md"),
    });
  });

  test.runIf(hasScript)("on a terminal it is a checklist", async () => {
    const repo = project({ "AGENTS.md": "Never run `ssh`. Never run `scp`.\n" });
    await answerOnTerminal(repo, "adopt", /Never run `scp`[^]*block: run `scp`/, "\u001B[B \r");
    expect(idsOf(repo.must("list").rules)).toEqual(["no-scp"]);
  });

  test.runIf(hasScript)("a conflict among the ticks holds one back, and the rest are adopted", async () => {
    const repo = project({ "AGENTS.md": "Never run `ssh`. Never run `scp`. Avoid `scp`.\n" });
    await answerOnTerminal(repo, "adopt", /warn: run `scp`/, "a\r");
    expect(idsOf(repo.must("list").rules)).toEqual(["no-scp", "no-ssh"]);
  });
});

describe("fmt", () => {
  const untidy = '\n---\nrules:\n    -   {id: no-curl,   command: "curl"}\n---\n* one\n';

  test("uses the project's settings, and leaves packs and ignored files alone", () => {
    const others = { ".policies/a/POLICY.md": untidy, "old/POLICY.md": untidy };
    const repo = project({
      "POLICY.md": untidy,
      ".prettierrc": '{"singleQuote": true}',
      ".prettierignore": "old\n",
      ...others,
    });
    expect(repo.run(["fmt", "--check"]).exit).toBe(1);
    repo.must("fmt");
    expect(repo.read("POLICY.md")).toBe("---\nrules:\n  - { id: no-curl, command: 'curl' }\n---\n\n- one\n");
    expect(Object.keys(others).map(repo.read)).toEqual([untidy, untidy]);
  });

  test("changes nothing in a file that is invalid", () => {
    const text = untidy.replace("command", "comand");
    const repo = project({ "POLICY.md": text });
    expect([repo.run(["fmt"]).exit, repo.read("POLICY.md")]).toEqual([1, text]);
  });
});

describe("validate", () => {
  test("names a file from the repository's root for GitHub and in SARIF", () => {
    const repo = project({ "app/POLICY.md": policyMd({ "rulez\n::error::x": [] }) });
    const run = (format) => repo.run(["validate", "--dir", "app", "--format", format]);
    expect(run("github").stdout.match(/^::.*?,/gm)).toEqual(["::error file=app/POLICY.md,"]);
    expect(run("sarif").json.runs[0].results).toMatchObject([
      { ruleId: "unknown_key", locations: [{ physicalLocation: { artifactLocation: { uri: "app/POLICY.md" } } }] },
    ]);
  });

  test("--watch reports again after a change", async () => {
    const repo = project({ "web/POLICY.md": policyMd({ rules }) });
    const watcher = spawn(process.execPath, [bin, "validate", "--watch"], { cwd: repo.dir, env: repo.env });
    onTestFinished(() => void watcher.kill());
    let printed = "";
    watcher.stdout.on("data", (chunk) => (printed += chunk));
    await vi.waitFor(() => expect(printed).toMatch(/^Valid/), 60_000);
    repo.edit("web/POLICY.md", "action", "acton");
    await vi.waitFor(() => expect(printed).toMatch(/^Invalid/m), 60_000);
  });
});

test("list gives each rule's layer, source and enforcement", () => {
  const repo = compiled({ rules, hooks: ["codex"] }, { "akili-code.toml": "[policy]\nask_permission = true\n" });
  expect(repo.must("status").rules).toMatchObject([
    {
      id: "no-curl",
      layer: "project",
      origin: "declared",
      source: "POLICY.md:3",
      stale: false,
      enforcement: { codex: { level: "exact" } },
    },
    { id: "team:ask_permission", layer: "team", source: "akili-code.toml:2" },
  ]);
  expect(idsOf(repo.must("list", "--builtin").rules)).toContain("builtin:mkfs");
  expect(repo.must("list", "--capabilities").capabilities).toContainEqual(
    expect.objectContaining({ name: "git.push" }),
  );
});

test("compile --target says nothing of a host whose target it leaves alone", () => {
  const { summary } = project({ "POLICY.md": policyMd({ rules }) }).must("compile", "--target", "claude");
  expect(summary.hosts.map(({ host }) => host)).toEqual(["claude", "gemini"]);
});

test("a doubled id is reported in the same run as a bad pattern of its rule", () => {
  const doubled = ["git 'push", "curl"].map((command) => ({ id: "a", command }));
  const { data } = project({ "POLICY.md": policyMd({ rules: doubled }) }).run(["validate", "--json"]);
  expect(data.diagnostics.map(({ code }) => code)).toEqual(["invalid_pattern", "duplicate_id"]);
});

test("a path that starts with `$HOME` is refused, and one with another `$` is not", () => {
  const paths = ["$HOME/.ssh/", "${HOME}/.aws/", "$id/route.ts"];
  const { data } = project({ "POLICY.md": policyMd({ rules: [{ id: "a", paths }] }) }).run(["validate", "--json"]);
  expect(data.diagnostics.map(({ hint }) => hint)).toEqual(Array(2).fill("start it with `~/` for the home folder"));
});
