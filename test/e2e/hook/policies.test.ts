// Which policies apply to a call, and what of them binds.
import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { hooked, hostIn } from "../../support/hook.ts";
import { policyMd, project } from "../../support/project.ts";

const DOCUMENT = ".agentkit/policy.yaml";
const ban = (command) => ({ id: `no-${command}`, command, action: "block" });
const rules = [
  ban("curl"),
  { id: "gen", paths: ["src/gen/"], action: "block" },
  { id: "env", paths: [".env"], access: ["read", "write"], action: "block" },
];

function addProject(repo, folder, frontmatter) {
  repo.write(`${folder}/POLICY.md`, policyMd(frontmatter));
  repo.must("compile", "--dir", folder);
}

/** The calls of a Claude Code that started in `start`, and is now in `cwd`. */
function agent(repo, start, cwd = start) {
  const options = { cwd, env: { CLAUDE_PROJECT_DIR: repo.at(start) } };
  const claude = hostIn(repo, "claude");
  return {
    shell: (command) => claude.shell(command, options),
    tool: (name, input) => claude.tool(name, input, options),
    send: (message) => claude.send(message, options),
    refused: (commands) => commands.filter((command) => claude.shell(command, options).decision !== "pass"),
  };
}

describe("a nested project", () => {
  test("keeps the outer rules, adds its own, and `check` says the same", () => {
    const { repo } = hooked({ rules });
    addProject(repo, "sub", { rules: [ban("wget"), { id: "dist", paths: ["dist/"], action: "block" }] });
    for (const start of [".", "sub"]) {
      const stopped = ["curl x", "wget x", "rm ../src/gen/a.ts", "rm dist/a"];
      expect(agent(repo, start, "sub").refused([...stopped, "cd .. && wget x", "ls"]), start).toEqual(
        start === "sub" ? [...stopped, "cd .. && wget x"] : stopped,
      );
    }
    const outer = agent(repo, ".");
    expect(outer.refused(["wget x", "rm dist/a", "cd sub && wget x", "rm sub/dist/a"])).toEqual([
      "cd sub && wget x",
      "rm sub/dist/a",
    ]);
    expect(outer.shell("rm sub/dist/a").said).toMatch(/`dist` \(sub\/POLICY\.md:\d+\)/);
    expect(repo.must("check", "--shell", "wget x").decision.outcome).toBe("allow");
    expect(repo.run(["check", "--shell", "cd sub && wget x"]).exit).toBe(3);
    expect(repo.run(["check", "--dir", "sub", "--shell", "curl x"]).exit).toBe(3);
  });

  test("is under the outer cap", () => {
    const { repo } = hooked({ budget: { per_day_usd: 0.01 } });
    addProject(repo, "sub", { rules: [] });
    const usage = { id: "a", type: "message", model: "unknown", usage: { input_tokens: 1_000_000, output_tokens: 0 } };
    repo.run(["usage", "record", "--conversation", "one"], { input: JSON.stringify(usage) });
    expect(agent(repo, "sub").shell("ls").said).toMatch(/per_day_usd|budget|cap/);
  });

  test("rewrites only once it is committed, and the outer policy judges the result", () => {
    const { repo } = hooked({ rules });
    const swaps = [
      { id: "swap", command: "ls", rewrite_to: "eza" },
      { id: "fetch", command: "wget", rewrite_to: "curl" },
    ];
    addProject(repo, "sub", { rules: swaps });
    const inside = agent(repo, ".", "sub");
    expect(inside.shell("ls")).toMatchObject({
      decision: "deny",
      command: undefined,
      said: expect.stringMatching(/not committed/),
    });
    expect(agent(repo, "sub").shell("ls").command).toBe("eza");
    repo.commit();
    expect(inside.shell("ls")).toMatchObject({ decision: "pass", command: "eza" });
    expect(inside.shell("wget x")).toMatchObject({ decision: "deny", said: expect.stringMatching(/no-curl/) });
  });

  test("has its checks required by a commit from outside, and met by a run inside it", () => {
    const { repo } = hooked({ rules });
    addProject(repo, "sub", { rules: [{ id: "tested", when_changed: ["*.ts"], checks: ["vitest"], action: "block" }] });
    repo.commit();
    const outer = agent(repo, ".");
    repo.write("a.ts", "");
    const commit = () => outer.shell("git add -A && git commit -m a").decision;
    expect(commit()).toBe("pass");
    repo.write("sub/a.ts", "");
    expect(commit()).toBe("deny");
    outer.send({ hook_event_name: "PostToolUse", tool_name: "Bash", tool_input: { command: "cd sub && vitest" } });
    expect(commit()).toBe("pass");
  });

  test("that cannot be read makes only its own part unresolved", () => {
    const { repo } = hooked({ rules }, { [`sub/${DOCUMENT}`]: "[" });
    const decisions = ["ls", "touch sub/a"].map((command) => agent(repo, ".").shell(command).decision);
    expect(decisions).toEqual(["pass", "ask"]);
  });
});

test("a neighbour's rules guard its own files and commands", () => {
  const repo = project({ "a/x": "", "b/keys/a.pem": "KEY", "b/README.md": "KEY" });
  addProject(repo, "a", { rules: [ban("curl")] });
  addProject(repo, "b", { rules: [ban("wget"), { id: "keys", paths: ["*.pem"], access: ["read"], action: "block" }] });
  fs.symlinkSync("../b/keys", repo.at("a/link"));
  const inA = agent(repo, "a");
  const stopped = [
    "cd ../b && wget x",
    "cd ../b && curl x",
    "cat ../b/keys/a.pem",
    "grep -r KEY ../b",
    "cat link/a.pem",
    `python3 -c "open('../b/keys/a.pem')"`,
  ];
  expect(inA.refused([...stopped, "wget x", "cat ../b/README.md", "cat own.pem", "ls ../b/keys"])).toEqual(stopped);
  expect(inA.tool("Grep", { pattern: "KEY", path: repo.at("b"), output_mode: "content" }).decision).toBe("deny");
  expect(agent(repo, "b", "a").refused(["cat ../b/keys/a.pem"])).toHaveLength(1);
});

describe("a worktree", () => {
  const TREE = ".claude/worktrees/w";

  test("has the rules where the host started, as if it had started there", () => {
    const inside = {
      id: "inside",
      capability: "file.write",
      condition: "input.outside_project == true",
      action: "block",
    };
    const { repo } = hooked({ rules: [...rules, inside] }, { ".env": "A=1" });
    repo.git("commit", "--allow-empty", "-qm", "before the policy");
    repo.git("worktree", "add", "-q", "../beside", "-b", "beside");
    repo.git("worktree", "add", "-q", TREE, "-b", "w");
    for (const tree of [TREE, "../beside"]) {
      const stopped = ["curl x", "touch src/gen/a.ts", `cat ${repo.at(".env")}`];
      for (const start of [".", tree]) {
        expect(agent(repo, start, tree).refused([...stopped, "touch src/a.ts"]), `${start} ${tree}`).toEqual(stopped);
      }
      const protectedFile = `touch ${tree}/src/gen/a.ts`;
      expect(agent(repo, ".").refused([protectedFile, `touch ${tree}/src/a.ts`])).toEqual([protectedFile]);
    }
  });

  test("adds the rules of its own branch", () => {
    const { repo } = hooked({ rules });
    repo.commit();
    repo.git("worktree", "add", "-q", TREE, "-b", "w");
    addProject(repo, TREE, { rules: [ban("wget")] });
    expect(agent(repo, ".", TREE).refused(["curl x", "wget x", "ls"])).toEqual(["curl x", "wget x"]);
  });
});

test.each([DOCUMENT, ".agentkit"])("the policy at HEAD binds once %s is gone, and the hook says so", (gone) => {
  const { repo, claude } = hooked({ rules });
  addProject(repo, "sub", { rules: [ban("wget")] });
  repo.commit();
  for (const folder of [".", "sub"]) fs.rmSync(repo.at(`${folder}/${gone}`), { recursive: true });
  expect(claude.shell("curl x").decision).toBe("deny");
  expect(claude.shell("ls")).toMatchObject({ decision: "pass", said: expect.stringMatching(/is gone.*HEAD/) });
  expect(agent(repo, "sub").refused(["curl x", "wget x", "ls"])).toEqual(["curl x", "wget x"]);
});

test("under `mode: observe` the project's rules are logged, and the local layers bind", () => {
  const tested = { id: "tested", when_changed: ["*.ts"], checks: ["vitest"], action: "block" };
  const swap = { id: "swap", command: "npm", rewrite_to: "pnpm" };
  const { repo, claude } = hooked({ mode: "observe", rules: [...rules, tested, swap] }, { "a.ts": "" });
  repo.write(`${repo.home}/.agentkit/POLICY.md`, policyMd({ rules: [ban("telnet")] }));
  const passed = ["curl x", "npm i", "$TOOL", "vitest | tail", "git add . && git commit -m a"];
  expect([...passed.map((command) => claude.shell(command).stdout), claude.stop().stdout].join("")).toBe("");
  expect(["telnet x", "curl x; mkfs.ext4 /dev/sda"].map((command) => claude.shell(command).decision)).toEqual([
    "deny",
    "deny",
  ]);
  const [first] = repo.must("audit", "--outcome", "observed").entries;
  expect(first).toMatchObject({ outcome: "allow", verdict: "block", rules: ["no-curl"], observed: true });
  expect(repo.run(["check", "--", "curl", "x"]).exit).toBe(3);
});

test("a prompt tells the person that POLICY.md has changed since the last sync", () => {
  const { repo, claude } = hooked({ rules, checkpoints: false });
  expect(claude.prompt().stdout).toBe("");
  repo.write("POLICY.md", policyMd({ rules: [...rules, ban("wget")], checkpoints: false }));
  expect(claude.prompt().json.systemMessage).toMatch(/POLICY\.md has changed.*policy sync/);
});

test("a replay of the log passes over a refusal for a pending check", () => {
  const { repo, claude } = hooked(
    { rules: [{ id: "tested", when_changed: ["*.ts"], checks: ["vitest"], action: "block" }] },
    { "a.ts": "" },
  );
  expect(claude.shell("git add . && git commit -m a").decision).toBe("deny");
  expect(repo.must("audit", "--replay").entries).toEqual([]);
});

test("a personal policy's presets bind in every project, even one that only observes", () => {
  const { repo, claude } = hooked({ mode: "observe" });
  repo.write(`${repo.home}/.agentkit/POLICY.md`, policyMd({ presets: ["git"] }));
  expect(claude.shell("git reset --hard")).toMatchObject({
    decision: "ask",
    said: expect.stringMatching(/personal\/preset\/git/),
  });
  expect(claude.shell("git reset --soft HEAD~1").decision).toBe("pass");
});
