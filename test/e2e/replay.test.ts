import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { policyMd, project } from "../support/project.ts";
import { claudeCall, codexCall, codexStart, geminiCall, jsonLines } from "../support/transcripts.ts";

const AGENTS = { "AGENTS.md": "- Never run `terraform destroy`.\n" };
const BANNED = "terraform destroy";

const claudeRun = (cwd, ...commands) =>
  jsonLines(...commands.map((command, index) => claudeCall(`${cwd}-${index}`, "Bash", { command }, { cwd })));
const codexRun = (cwd) => jsonLines(codexStart(cwd), codexCall(cwd, "exec_command", { cmd: BANNED }));
const claudeFolder = (cwd) => cwd.replace(/[^a-zA-Z0-9]/g, "-");

function stateOf(folder) {
  const names = fs.readdirSync(folder, { recursive: true, encoding: "utf8" });
  return names.map((name) => [name, fs.statSync(path.join(folder, name)).mtimeMs]);
}

test("shows what rules and candidates would have stopped, and neither writes nor runs anything", () => {
  const rules = [
    { id: "no-touch", command: "touch", action: "block" },
    { id: "idle", command: "wget" },
    { id: "tests", when_changed: "**", checks: "make test" },
  ];
  const repo = project({ ...AGENTS, "POLICY.md": policyMd({ rules }) });
  repo.write("past.jsonl", `${claudeRun(repo.dir, "touch marker", `cd a\n${BANNED} '\u001B[2J'`, "ls")}{"type":`);
  const before = stateOf(path.dirname(repo.dir));

  expect(repo.must("replay", "past.jsonl")).toMatchObject({
    calls: 3,
    unreadable_lines: 1,
    rules: [
      { rule: "no-touch", candidate: false, stopped: 1, examples: ["touch marker"] },
      { rule: "no-terraform-destroy", candidate: true, stopped: 1 },
      { rule: "idle", stopped: 0, judged: true },
      { rule: "tests", stopped: 0, judged: false },
    ],
  });
  const { stdout, stderr } = repo.run(["replay", "past.jsonl"]);
  expect(stdout).toContain("AGENTS.md:1  Never run `terraform destroy`.");
  expect(stdout).toContain("cd a ↵ terraform destroy '\\u001b[2J'");
  expect(stdout).toMatch(/\nNext: policy adopt ID.*\n$/);
  expect(stderr).toBe("warning: skipped 1 unreadable line\n");
  expect(stateOf(path.dirname(repo.dir))).toEqual(before);
});

test("judges proposed and doubtful candidates, and no dismissed one", () => {
  const repo = project({
    "AGENTS.md": "- Never run `terraform destroy`.\n- Never run `wget`.\n\nWe are wary of kubectl here.\n",
  });
  const proposal = {
    file: "AGENTS.md",
    quote: "We are wary of kubectl here.",
    rule: { command: "kubectl", action: "block" },
  };
  const reject = [{ id: "no-terraform-destroy", reason: "It is too wide." }];
  repo.write("answer.json", JSON.stringify({ proposals: [proposal], reject }));
  repo.must("propose", "--from", "answer.json");
  repo.must("drop", "no-wget");
  repo.write("past.jsonl", claudeRun(repo.dir, BANNED, BANNED, "kubectl get pods", "wget x"));
  expect(repo.must("replay", "past.jsonl").rules).toMatchObject([
    { candidate: true, stopped: 2, found: { reason: expect.stringContaining("too wide") } },
    { candidate: true, stopped: 1, found: { found_by: "agent" } },
  ]);
});

test("does not hold today's changes against a past commit", () => {
  const rules = [{ id: "no-env", paths: ".env", access: "commit", action: "block" }];
  const repo = project({ "POLICY.md": policyMd({ rules }), ".env": "" });
  repo.write("past.jsonl", claudeRun(repo.dir, "git add -A", "git add .env"));
  expect(repo.must("replay", "past.jsonl").rules).toMatchObject([{ examples: ["git add .env"] }]);
});

test.each([
  [{}, [".claude", ".codex", ".gemini"]],
  [{ CLAUDE_CONFIG_DIR: "a", CODEX_HOME: "b", GEMINI_CLI_HOME: "c" }, ["a", "b", "c/.gemini"]],
])("finds the transcripts of this project and of no other, with %j", (variables, folders) => {
  const repo = project({ ...AGENTS, "nested/.agentkit/policy.yaml": "" });
  const [claude, codex, gemini] = folders.map((folder) => path.join(repo.home, folder));
  const env = Object.fromEntries(Object.entries(variables).map(([name, at]) => [name, path.join(repo.home, at)]));
  const none = repo.run(["replay"], { env });
  expect(none.exit).toBe(0);
  for (const folder of [claude, codex, gemini]) expect(none.stdout).toContain(folder);

  const ours = [repo.dir, repo.at("web")];
  for (const [index, cwd] of [...ours, `${repo.dir}-web`, repo.at("nested")].entries()) {
    repo.write(`${claude}/projects/${claudeFolder(cwd)}/${index}.jsonl`, claudeRun(cwd, BANNED));
    repo.write(`${codex}/sessions/2026/01/01/rollout-${index}.jsonl`, codexRun(cwd));
    repo.write(`${gemini}/tmp/${index}/.project_root`, cwd);
    repo.write(
      `${gemini}/tmp/${index}/chats/s.jsonl`,
      jsonLines(geminiCall(cwd, "run_shell_command", { command: BANNED })),
    );
    repo.write(`${gemini}/tmp/${index}/chats/old.json`, "{\n}");
  }
  const { data } = repo.run(["replay", "--json"], { env });
  expect(data).toMatchObject({ calls: 6, rules: [{ stopped: 6, examples: [BANNED, `${BANNED} (in web)`] }] });
  expect(data.skipped).toHaveLength(2);
});

test("says when calls were made outside the project", () => {
  const repo = project({ ...AGENTS, "past.jsonl": codexRun("/elsewhere") });
  expect(repo.run(["replay", "past.jsonl"]).stderr).toContain("1 call was made in a folder outside this project");
});

test.each([
  ["AGENTS.md", "not_a_transcript"],
  ["data.jsonl", "not_a_transcript"],
  [".git", "not_a_transcript"],
  ["absent.jsonl", "no_such_file"],
])("%s is refused by name", (file, error_code) => {
  const repo = project({ ...AGENTS, "data.jsonl": jsonLines({ type: "user", name: "a" }) });
  const { exit, stderr } = repo.run(["replay", file, "--json"]);
  expect([exit, JSON.parse(stderr)]).toMatchObject([1, { error_code, error: expect.stringContaining(file) }]);
});

test("a policy with an error replays nothing", () => {
  const repo = project({ "POLICY.md": policyMd({ rules: [{ id: "a", action: "nonsense" }] }) });
  expect(repo.run(["replay"])).toMatchObject({ exit: 1, stderr: expect.stringContaining("POLICY.md") });
});
