import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { pastCalls } from "../../../src/hook/replay/past-calls.ts";
import { HOSTS } from "../../../targets/index.ts";
import { scratchFolder } from "../../support/project.ts";
import { claudeCall, codexCall, codexStart, geminiCall, jsonLines } from "../../support/transcripts.ts";

/** Reads transcripts of one host, each given as its records or as its text. */
function read(host, ...contents) {
  const folder = scratchFolder();
  const transcripts = contents.map((content, index) => {
    const file = path.join(folder, `${index}.jsonl`);
    fs.writeFileSync(file, typeof content === "string" ? content : jsonLines(...content));
    return { file, host, format: HOSTS[host].transcript() };
  });
  let unreadable = 0;
  const events = [...pastCalls(transcripts, "/p", () => (unreadable += 1))];
  return {
    calls: events.map(({ cwd, branch, call }) => ({ cwd, branch, ...call, ...call.operations[0] })),
    unreadable,
  };
}

const bash = (id, command, fields = {}) => claudeCall(id, "Bash", { command }, fields);
const completed = (item) => ({ type: "event_msg", payload: { type: "item_completed", item } });

test("a call has its own folder and branch", () => {
  const { calls } = read("claude", [bash("a", "ls", { cwd: "/p/web", gitBranch: "topic" }), bash("b", "pwd")]);
  expect(calls).toMatchObject([
    { script: "ls", cwd: "/p/web", branch: "topic" },
    { script: "pwd", cwd: "/p" },
  ]);
});

test("a resumed run's copy counts once, and a command that is run again counts again", () => {
  const { calls } = read("claude", [bash("a", "ls")], [bash("a", "ls"), bash("b", "ls")], [bash("a", "pwd")]);
  expect(calls.map(({ id, script }) => `${id} ${script}`)).toEqual(["a ls", "b ls", "a pwd"]);
});

test("torn and malformed lines are counted, and spoil no other", () => {
  const text = `\uFEFF${jsonLines(bash("a", "ls"), [], bash("b", 1), claudeCall("c", 2, {}))}\0\0\n\n${jsonLines(bash("d", "pwd"))}{"type":"assi`;
  expect(read("claude", text.replaceAll("\n", "\r\n"))).toMatchObject({
    calls: [{ id: "a" }, { id: "d" }],
    unreadable: 5,
  });
});

test.each([
  [codexCall("a", "exec_command", { cmd: "ls", workdir: "web" }), { script: "ls", cwd: "/q/web" }],
  [codexCall("a", "shell_command", { command: "ls" }), { script: "ls", cwd: "/q", branch: "topic" }],
  [codexCall("a", "shell", { command: ["bash", "-lc", "ls | wc"] }), { script: "ls | wc" }],
  [codexCall("a", "shell", { command: ["echo", "a; b"] }), { script: "echo 'a; b'" }],
  [codexCall("a", "apply_patch", { input: "text" }), { patch: "text" }],
  [codexCall("a", "send", {}, { namespace: "mcp__mail" }), { mcpTools: [{ server: "mail", tool: "send" }] }],
  [
    {
      type: "response_item",
      payload: { type: "local_shell_call", action: { command: ["ls"], working_directory: "/r" } },
    },
    { script: "ls", cwd: "/r" },
  ],
  [completed({ type: "CommandExecution", command: ["ls"], cwd: "file:///q/a%20b" }), { script: "ls", cwd: "/q/a b" }],
  [completed({ type: "McpToolCall", server: "mail", tool: "send" }), { mcpTools: [{ server: "mail", tool: "send" }] }],
  [
    completed({ type: "FileChange", changes: { "/q/a": { type: "update", move_path: "/q/b" } } }),
    { patch: expect.stringContaining("*** Update File: /q/a\n*** Move to: /q/b") },
  ],
])("Codex: reads %j", (record, call) => {
  expect(read("codex", [codexStart("/q", { git: { branch: "topic" } }), record]).calls).toMatchObject([call]);
});

test("Codex: neither the end of a call nor a person's own command is another call", () => {
  const { calls } = read("codex", [
    codexCall("a", "exec_command", { cmd: "npm i" }),
    completed({ type: "CommandExecution", id: "a", command: ["pnpm", "i"] }),
    completed({ type: "CommandExecution", id: "b", command: ["ls"], source: "user_shell" }),
  ]);
  expect(calls).toMatchObject([{ script: "npm i" }]);
});

test("Gemini CLI: a message that is written again gives its calls once, as the model made them", () => {
  const shell = (id, command) => geminiCall(id, "run_shell_command", { command });
  const records = [
    shell("a", "npm i"),
    shell("a", "pnpm i"),
    { $set: { messages: [shell("a", "pnpm i"), shell("b", "ls")] } },
  ];
  expect(read("gemini", records).calls).toMatchObject([{ script: "npm i" }, { script: "ls" }]);
});
