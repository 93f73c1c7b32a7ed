import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { hooked } from "../../support/hook.ts";
import { gitCommandsOf } from "../../support/project.ts";

const tested = { id: "tested", when_changed: ["src/"], checks: ["test"], action: "block" };

function working(rule = {}, more = []) {
  const frontmatter = {
    checkpoints: false,
    check_commands: { test: "pnpm test" },
    rules: [{ ...tested, ...rule }, ...more],
  };
  const made = hooked(frontmatter, { "src/a.ts": "0", "src/b.ts": "0", "README.md": "" });
  made.repo.commit();
  return made;
}

describe("at a commit", () => {
  const COMMIT = "git commit -am a";

  test("a check is pending until it succeeds after the last change that requires it", () => {
    const { repo, claude } = working();
    repo.write("README.md", "1");
    expect(claude.shell(COMMIT).stdout).toBe("");
    repo.write("src/a.ts", "1");
    expect(claude.shell(COMMIT)).toMatchObject({
      decision: "deny",
      said: expect.stringMatching(/Not yet passed: `pnpm test`/),
    });
    expect([claude.shell("git commit -m a").stdout, claude.shell(`${COMMIT} --dry-run`).stdout]).toEqual(["", ""]);

    claude.ran("pnpm test 2>&1");
    repo.write("README.md", "2");
    repo.write("src/a.ts", "1");
    expect(claude.shell(COMMIT).stdout).toBe("");
    fs.rmSync(repo.at("src/b.ts"));
    expect(claude.shell(COMMIT).decision).toBe("deny");
  });

  test("git is asked once what the commit takes, for the checks, the path rules and the scan", () => {
    const { repo, claude } = working({}, [{ id: "logs", paths: "*.log", access: ["commit"], action: "block" }]);
    repo.write("src/a.ts", "1");
    const asked = gitCommandsOf(repo, (options) => expect(claude.shell(COMMIT, options).decision).toBe("deny"));
    expect(asked.filter((command) => command.includes("--modified"))).toHaveLength(1);
  });

  test("what the same script stages without `git add` counts", () => {
    const { claude } = working({ when_changed: ["*.ts"] });
    const after = (staging) => claude.shell(`git ${staging} && git commit -m a`).decision;
    const owing = [
      "rm src/a.ts",
      "rm -r src",
      "rm --cached src/a.ts",
      "mv src/a.ts c.md",
      "checkout HEAD~1 -- src/a.ts",
    ];
    expect(owing.map(after)).toEqual(owing.map(() => "deny"));
    expect(["rm README.md", "rm -n src/a.ts"].map(after)).toEqual(["pass", "pass"]);
  });

  test("a run in a package counts for the changes in that package", () => {
    const { repo, claude } = working({ when_changed: ["**"] });
    for (const folder of [".", "web", "api"]) repo.write(`${folder}/package.json`, '{"scripts": {"test": "vitest"}}');
    repo.commit();
    const isOwed = (script = COMMIT) => claude.shell(script).decision === "deny";
    for (const folder of ["web", "api"]) repo.write(`${folder}/package.json`, '{"scripts": {"test": "jest"}}');
    claude.ran("cd web && pnpm test");
    expect([isOwed(), isOwed("git commit -m a web")]).toEqual([true, false]);
    expect(isOwed(`pnpm -C api test && ${COMMIT}`)).toBe(false);
    claude.ran("pnpm -C api test");
    expect(isOwed()).toBe(false);

    repo.write("src/a.ts", "1");
    expect([isOwed(), isOwed(`cd web && pnpm test && ${COMMIT}`)]).toEqual([true, true]);
    expect([isOwed(`cd src && pnpm test && ${COMMIT}`), isOwed(`cd web && pnpm -r test && ${COMMIT}`)]).toEqual([
      false,
      false,
    ]);
    // With no script at the root, there is nowhere else to run the check.
    repo.write("package.json", "{}");
    expect(isOwed(`(cd web && pnpm test) && (cd api && pnpm test) && ${COMMIT}`)).toBe(false);
  });

  test("`PIPESTATUS` shows a check's result, except in zsh", () => {
    const { repo } = working();
    const shell = "pnpm test | tail; exit ${PIPESTATUS[0]}";
    const message = { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command: shell }, cwd: repo.dir };
    const isWarned = (SHELL) =>
      repo.run(["hook", "claude"], { input: JSON.stringify(message), env: { SHELL } }).stdout.includes("count");
    expect(["/bin/bash", "/bin/zsh"].map(isWarned)).toEqual([false, true]);
  });

  test("a file that is written again after the check needs the check again", () => {
    const { repo, claude } = working();
    repo.write("src/a.ts", "1");
    const edit = "sed -i s/1/2/ src/a.ts";
    const scripts = [`${edit} && pnpm test && ${COMMIT}`, `${edit} && pnpm test && ${edit} && ${COMMIT}`];
    expect(scripts.map((script) => claude.shell(script).decision)).toEqual(["pass", "deny"]);
  });

  test("a run that does not show success counts for nothing", () => {
    const { repo, claude, gemini } = working();
    repo.write("src/a.ts", "1");
    for (const script of ["pnpm test | tail", "pnpm test || true", "pnpm test; echo", "echo pnpm test"])
      claude.ran(script);
    claude.ran(`cd ${repo.home} && pnpm test`);
    claude.ran("pnpm test", { hook_event_name: "PostToolUseFailure", error: "Exit code 1\n" });
    claude.ran("pnpm test", { tool_response: { backgroundTaskId: "b1" } });
    claude.ran("pnpm test && echo 1 > src/a.ts");
    expect(claude.shell(COMMIT).decision).toBe("deny");
    for (const llmContent of [
      "Output: no\nExit Code: 1",
      "Output: \nSignal: 9",
      "Command moved to background (PID: 1).",
    ]) {
      gemini.ran("pnpm test", { tool_response: { llmContent } });
    }
    expect(gemini.shell(COMMIT).decision).toBe("deny");
    gemini.ran("pnpm test", { tool_response: { llmContent: "Output: ok\nProcess Group PGID: 7" } });
    expect(gemini.shell(COMMIT).decision).toBe("pass");
  });

  test("Codex's exit code is taken from its transcript, and without one a run does not count", () => {
    const { repo, codex } = working();
    const logged = (id, exit_code) => {
      const item = { type: "CommandExecution", id, aggregated_output: '"exit_code":0', exit_code };
      return `${JSON.stringify({ type: "event_msg", payload: { type: "item_completed", item } })}\n`;
    };
    const transcript_path = `${repo.home}/rollout.jsonl`;
    repo.write(transcript_path, logged("failing", 3) + logged("passing", 0));
    const decisions = ["failing", "passing", "unlogged"].map((tool_use_id) => {
      repo.write("src/a.ts", tool_use_id);
      codex.ran("pnpm test", { transcript_path, tool_use_id });
      return codex.shell(COMMIT).decision;
    });
    expect(decisions).toEqual(["deny", "pass", "deny"]);
  });

  test("a piped check counts under `pipefail`, and otherwise the agent is told at once", () => {
    const { repo, claude } = working();
    repo.write("src/a.ts", "1");
    expect(claude.shell("pnpm test 2>&1 | tail").said).toMatch(/will not count.*set -o pipefail/);
    const quiet = ["pnpm test", "pnpm test src/a.test.ts | tail", "set -o pipefail; pnpm test 2>&1 | tail"];
    expect(quiet.map((script) => claude.shell(script).stdout)).toEqual(["", "", ""]);
    claude.ran("pnpm test src/a.test.ts");
    expect(claude.shell(COMMIT).decision).toBe("deny");
    claude.ran("set -o pipefail; pnpm test 2>&1 | tail");
    expect(claude.shell(COMMIT).decision).toBe("pass");
  });

  test("a file that git cannot add does not keep a check from being met", () => {
    const { repo, claude } = working({ when_changed: ["**"] });
    repo.git("sparse-checkout", "set", "src", ".agentkit");
    repo.write("outside/a.txt", "");
    repo.write("src/a.ts", "1");
    repo.write("unreadable", "");
    fs.chmodSync(repo.at("unreadable"), 0);
    claude.prompt();
    claude.ran("pnpm test");
    expect([claude.shell("git commit -m a src/a.ts").stdout, claude.stop().stdout]).toEqual(["", ""]);
  });

  test("a later failure takes a pass back", () => {
    const { repo, claude } = working();
    repo.write("src/a.ts", "1");
    claude.ran("pnpm test");
    claude.ran("pnpm test", { hook_event_name: "PostToolUseFailure", error: "Exit code 1\n" });
    expect(claude.shell(COMMIT).decision).toBe("deny");
  });

  test("what the same script does first is taken into account", () => {
    const { repo, claude } = working();
    expect(claude.shell(`echo 1 > src/a.ts && ${COMMIT}`).decision).toBe("deny");
    repo.write("src/new.ts", "1");
    const decisions = [
      "git add . && git commit -m a",
      "pnpm test && git add . && git commit -m a",
      "pnpm test; git add . && git commit -m a",
      "git add . && git commit -m a && pnpm test",
      `pnpm test && echo 2 > src/a.ts && ${COMMIT}`,
    ].map((script) => claude.shell(script).decision);
    expect(decisions).toEqual(["deny", "pass", "deny", "deny", "deny"]);
  });

  test("a warning lets it through, and a diff class lifts the check", () => {
    const docs = { id: "docs", when_all_changed: ["*.md"], skip_checks: ["test"] };
    const { repo, claude } = working({ when_changed: ["**"], action: "warn" }, [docs]);
    repo.write("README.md", "1");
    expect(claude.shell(COMMIT).stdout).toBe("");
    repo.write("src/a.ts", "1");
    expect(claude.shell(COMMIT)).toMatchObject({
      decision: "pass",
      said: expect.stringMatching(/Not yet passed: `pnpm test`/),
    });
  });
});

describe("at a stop", () => {
  test.each(["claude", "codex", "gemini"])(
    "%s is told once for each state of the files that require a check",
    (name) => {
      const { repo, [name]: host } = working();
      host.prompt();
      host.shell("./generate");
      expect(host.stop().stdout).toBe("");
      repo.write("src/a.ts", "1");
      expect(host.stop().json).toEqual({
        decision: name === "gemini" ? "deny" : "block",
        reason: expect.stringMatching(/`tested` \(POLICY\.md:\d+\).*\nNot yet passed: `pnpm test`/),
      });
      repo.write("server.log", "tick");
      expect(host.stop().stdout).toBe("");
      repo.write("src/a.ts", "2");
      expect(host.stop().decision).toBe("deny");
    },
  );

  test("a pass lets the agent stop, and so does the third reminder, until the next prompt", () => {
    const { repo, claude } = working();
    const stopAfter = (text) => (repo.write("src/a.ts", text), claude.stop().decision);
    const start = () => [claude.prompt(), claude.shell("./watch")];
    start();
    expect(["1", "2", "3", "4"].map(stopAfter)).toEqual(["deny", "deny", "deny", "pass"]);
    start();
    expect(stopAfter("5")).toBe("deny");
    repo.write("src/a.ts", "6");
    claude.ran("pnpm test");
    expect(claude.stop().stdout).toBe("");
  });

  test("a run answers only for what it could have written", () => {
    const { repo, claude } = working({}, [{ id: "make", command: "make", action: "block" }]);
    const shell = (command) => ["Bash", { command }];
    const runs = {
      reader: [["Read", { file_path: repo.at("src/a.ts") }], shell("git diff | grep a; ls src"), ["TodoWrite", {}]],
      elsewhere: [["Write", { file_path: repo.at("README.md") }], shell("echo a > notes.txt")],
      refused: [shell("make")],
      editor: [["Write", { file_path: repo.at("src/a.ts") }]],
      builder: [shell("./build")],
      unknown: [shell('touch "$FILE"')],
      delegator: [["Agent", {}]],
    };
    for (const [session_id, calls] of Object.entries(runs)) {
      claude.send({ hook_event_name: "UserPromptSubmit", prompt: "Go.", session_id });
      for (const [tool_name, tool_input] of calls)
        claude.send({ hook_event_name: "PreToolUse", session_id, tool_name, tool_input });
    }
    repo.write("src/a.ts", "1");
    const sentBack = Object.keys(runs).filter((session_id) => claude.stop({ session_id }).decision === "deny");
    expect(sentBack).toEqual(["editor", "builder", "unknown", "delegator"]);
  });

  test("a run answers for what it committed, and not for what it found", () => {
    const { repo, claude } = working({ at: ["stop"] });
    repo.write("src/a.ts", "1");
    claude.prompt();
    claude.shell("./generate");
    expect(claude.stop().stdout).toBe("");
    repo.write("src/b.ts", "1");
    expect(claude.shell("git commit -am a").stdout).toBe("");
    repo.commit();
    expect(claude.stop().decision).toBe("deny");
  });

  test("with no prompt and no commit, every file counts", () => {
    const { claude } = hooked({ rules: [tested] }, { "src/a.ts": "" });
    expect(claude.stop({}, { env: { AGENTKIT_POLICY_BYPASS: "1" } }).stdout).toBe("");
    expect(claude.stop({ session_id: "two" }).decision).toBe("deny");
  });

  test("a check for commits alone is not asked for", () => {
    const { repo, claude } = working({ at: ["commit"] });
    repo.write("src/a.ts", "1");
    expect(claude.stop().stdout).toBe("");
  });
});

test("a run that has typed into an open shell answers for what changed", () => {
  const { repo, claude } = working();
  claude.prompt();
  claude.tool("write_bash", { input: "y" });
  repo.write("src/a.ts", "1");
  expect(claude.stop().decision).toBe("deny");
});

test("each prompt starts afresh in a worktree that the run only reaches", () => {
  const { repo, claude } = working();
  repo.git("worktree", "add", "-q", "../other");
  const stopAfterEdit = (text) => {
    claude.tool("Write", { file_path: repo.at("../other/src/a.ts"), content: text });
    repo.write("../other/src/a.ts", text);
    return claude.stop().decision;
  };
  claude.prompt();
  expect(["1", "2", "3", "4"].map(stopAfterEdit)).toEqual(["deny", "deny", "deny", "pass"]);
  claude.prompt();
  expect(stopAfterEdit("5")).toBe("deny");
});

test("a piped check in PowerShell gets advice that works there", () => {
  const { repo, claude } = working();
  repo.write("src/a.ts", "1");
  const piped = "pnpm test 2>&1 | Select-Object -Last 9";
  const [, guard] = /`(; if .*?)`/.exec(claude.tool("PowerShell", { command: piped }).said);
  expect(claude.tool("PowerShell", { command: `${piped}${guard}; git commit -am a` }).stdout).toBe("");
  claude.ran(piped + guard, { tool_name: "PowerShell" });
  expect(claude.shell("git commit -am a").stdout).toBe("");
});

test("a prompt's checkpoint is also the start of its run", () => {
  const { repo, claude } = hooked({ check_commands: { test: "pnpm test" }, rules: [tested] }, { "src/a.ts": "0" });
  expect(gitCommandsOf(repo, claude.prompt).filter((command) => command === "write-tree")).toHaveLength(1);
  claude.shell("make");
  expect(claude.stop().decision).toBe("pass");
  repo.write("src/a.ts", "1");
  expect(claude.stop().decision).toBe("deny");
});
