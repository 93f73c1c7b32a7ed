import fs from "node:fs";
import { expect, test } from "vitest";
import { hooked, hostIn } from "../../support/hook.ts";
import { policyMd, project } from "../../support/project.ts";

const rules = [{ id: "force-push", command: "git push --force", action: "block" }];
const DOCUMENT = ".agentkit/policy.yaml";
const call = (fields) => JSON.stringify({ hook_event_name: "PreToolUse", tool_name: "Bash", ...fields });

test.each([
  ["nothing", "", /empty/],
  ["broken JSON", "{not json", /not JSON/],
  ["a list", "[]", /not a JSON object/],
  ["no event", "{}", /`hook_event_name` is missing/],
  ["no command", call({ tool_input: {} }), /`command` is missing/],
  ["a command that is no text", call({ tool_input: { command: ["ls"] } }), /`command` is not text/],
  ["another host's event", call({ hook_event_name: "BeforeTool" }), /`BeforeTool` is no tool event/],
  ["too much", call({ tool_input: { command: "a".repeat(32 * 1024 * 1024) } }), /limit of 32 MB/],
])("a message with %s is refused", (_, input, cause) => {
  const { exit, stdout, stderr } = project().run(["hook", "claude"], { input });
  expect([exit, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(cause);
  expect(stderr).toMatch(/A person/);
});

test("a byte order mark, and an event with nothing to judge, are not errors", () => {
  const repo = project();
  const inputs = [`\uFEFF${call({ tool_input: { command: "ls" } })}\r\n`, '{"hook_event_name":"SessionStart"}'];
  for (const input of inputs) expect(repo.run(["hook", "claude"], { input })).toMatchObject({ exit: 0, stdout: "" });
});

test("the hook answers alike through commander, and names the hosts that it knows", () => {
  const { repo } = hooked({ rules });
  const input = call({ cwd: repo.home, tool_input: { command: "git push -f" } });
  const reply = repo.run(["hook", "claude", "--dir", repo.dir], { input, cwd: repo.home });
  expect(reply.json.hookSpecificOutput.permissionDecision).toBe("deny");
  expect(repo.run(["hook", "claude", "--quiet"], { input: "{" }).exit).toBe(2);
  expect(repo.run(["hook", "other"])).toMatchObject({ exit: 2, stderr: expect.stringMatching(/`codex`, `claude`/) });
});

test("an agent that has left the project stays under the policy of where its host started", () => {
  const { repo, claude, codex } = hooked({ rules });
  const away = { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command: "git push -f" } };
  expect(codex.send({ ...away, cwd: repo.home }).decision).toBe("deny");
  expect(claude.send(away, { cwd: repo.home, env: { CLAUDE_PROJECT_DIR: repo.dir } }).decision).toBe("deny");
  expect(claude.send(away, { cwd: repo.home }).decision).toBe("pass");
});

test("a project in a subfolder of its repository is found from the call's folder, and sees its own files", () => {
  const tested = { id: "tested", when_changed: ["src/*.ts"], checks: ["make"], action: "block" };
  const repo = project({ "web/POLICY.md": policyMd({ rules: [...rules, tested] }), "src/a.ts": "" });
  repo.must("compile", "--dir", "web");
  const gemini = hostIn(repo, "gemini");
  expect(gemini.tool("run_shell_command", { command: "git push -f", dir_path: "web" }).decision).toBe("deny");
  expect(gemini.stop({}, { cwd: "web" }).decision).toBe("pass");
  repo.write("web/src/a.ts", "");
  expect(gemini.stop({}, { cwd: "web" }).decision).toBe("deny");
});

test("with no policy.yaml, the built-in and personal layers apply", () => {
  const repo = project();
  const claude = hostIn(repo, "claude");
  repo.write(`${repo.home}/.agentkit/POLICY.md`, "---\nblocked_commands: [telnet]\n---\n");
  const decisions = ["ls", "mkfs.ext4 /dev/sda1", "telnet a"].map((command) => claude.shell(command).decision);
  expect(decisions).toEqual(["pass", "deny", "deny"]);
});

const CONFLICTING = `schema_version: 1
rules:
  - { id: a, kind: command, command: make, action: block }
  - { id: b, kind: command, command: make, action: allow }
`;

test.each([
  ["in the middle of a merge", "<<<<<<< HEAD\nrules: ["],
  ["in conflict", CONFLICTING],
  ["from a newer version", "schema_version: 2\n"],
])("a policy.yaml that is %s gives way to git's, or else refuses all", (_, text) => {
  const { repo, claude } = hooked({ rules });
  const sound = repo.read(DOCUMENT);
  repo.write(DOCUMENT, text);
  expect(claude.shell("ls")).toMatchObject({ exit: 2, said: expect.stringMatching(/`policy validate`/) });
  expect(claude.shell("ls", { env: { AGENTKIT_POLICY_BYPASS: "1" } }).exit).toBe(2);

  repo.write(DOCUMENT, sound);
  repo.commit();
  repo.write(DOCUMENT, text);
  const passed = claude.shell("git merge --abort");
  expect([passed.decision, claude.shell("git push -f").decision]).toEqual(["pass", "deny"]);
  for (const words of [passed.said, passed.json.systemMessage]) expect(words).toMatch(/at git's HEAD is in force/);
});

test("an error hides no tool's result, and keeps an agent from stopping only once", () => {
  const { repo, gemini } = hooked({ rules });
  repo.write(DOCUMENT, "[");
  expect(gemini.ran("ls")).toMatchObject({ exit: 0, decision: "pass" });
  expect([gemini.stop().decision, gemini.stop({ stop_hook_active: true }).decision]).toEqual(["deny", "pass"]);
});

test("where nothing can be stored, verdicts stand and a question without a code is a refusal", () => {
  const { repo, claude, codex } = hooked({ rules });
  fs.writeFileSync(repo.at("../file"), "");
  const env = { AGENTKIT_HOME: repo.at("../file/home") };
  expect([claude.shell("ls", { env }).stdout, claude.shell("git push -f", { env }).decision]).toEqual(["", "deny"]);
  expect(codex.shell("touch POLICY.md", { env }).exit).toBe(2);
});
