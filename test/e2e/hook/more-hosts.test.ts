// Copilot CLI, VS Code, Cursor and OpenCode. The messages of VS Code and Cursor are those of their documentation.
import { describe, expect, test } from "vitest";
import { approveCall } from "../../../src/hook/approvals/approvals.ts";
import { useEnvironment } from "../../support/environment.ts";
import { hostIn } from "../../support/hook.ts";
import { compiled } from "../../support/project.ts";

const rules = [
  { id: "force", command: "git push --force", action: "block", reason: "History is shared." },
  { id: "apply", command: "terraform apply", action: "require_approval" },
  { id: "pnpm", command: "npm", rewrite_to: "pnpm" },
  { id: "secret", paths: ["secret/"], access: ["read", "write"], action: "block" },
  { id: "net", capability: "net.fetch", condition: 'input.host == "secret.example"', action: "block" },
  { id: "db", capability: "mcp.*", except: ["mcp.my-open.*", "mcp.my-secret.list-rows"], action: "block" },
  { id: "todo", in: ["lib/"], forbid: ["TODO"], action: "block" },
  { id: "tested", when_changed: ["lib/"], checks: ["vitest"], action: "block" },
];

const time = { timestamp: "2026-12-01T10:00:00Z", session_id: "one" };
const PASCAL = { before: "PreToolUse", after: "PostToolUse", prompt: "UserPromptSubmit", stop: "Stop" };
const patch = (file) => `*** Begin Patch\n*** Add File: ${file}\n+text\n*** End Patch\n`;

/** `calls` gives each of a host's tools, aimed at a folder, a host name and an MCP server that contain `name`. */
const SENDERS = {
  "Copilot CLI": {
    host: "copilot",
    fields: () => time,
    events: PASCAL,
    shell: "Bash",
    ended: (code) => ({ tool_result: { text_result_for_llm: `ok\n<shellId: 1 completed with exit code ${code}>` } }),
    refusal: (json) => json.permissionDecision === "deny" && json.permissionDecisionReason,
    command: (json) => json.modifiedArgs.command,
    sentBack: (json) => json.reason,
    calls: (name) => [
      ["Write", { path: `${name}/a`, file_text: "" }],
      ["Edit", { path: `${name}/a`, old_str: "a", new_str: "b" }],
      ["Edit", patch(`${name}/a`)],
      ["Read", { path: `${name}/a` }],
      ["write_bash", { shellId: "1", input: `cat ${name}/a{enter}` }],
      ["write_powershell", { shellId: "1", input: `Get-Content ${name}/a{enter}` }],
      ["Grep", { pattern: "a", paths: ["lib", name] }],
      ["WebFetch", { url: `https://${name}.example/` }],
      [`my-${name}-drop-rows`, {}],
    ],
  },
  "VS Code": {
    host: "copilot",
    fields: () => ({ ...time, tool_use_id: "t1" }),
    events: PASCAL,
    shell: "run_in_terminal",
    refusal: ({ hookSpecificOutput: own }) => own?.permissionDecision === "deny" && own.permissionDecisionReason,
    command: (json) => json.hookSpecificOutput.updatedInput.command,
    sentBack: (json) => json.hookSpecificOutput?.reason,
    calls: (name) => [
      ["send_to_terminal", { command: `cat ${name}/a` }],
      ["create_file", { filePath: `${name}/a`, content: "" }],
      ["replace_string_in_file", { filePath: `${name}/a`, oldString: "a", newString: "b" }],
      [
        "multi_replace_string_in_file",
        { replacements: ["b", `${name}/a`].map((filePath) => ({ filePath, oldString: "a", newString: "b" })) },
      ],
      ["insert_edit_into_file", { filePath: `${name}/a`, code: "" }],
      ["edit_notebook_file", { filePath: `${name}/a`, newCode: "" }],
      ["apply_patch", { input: patch(`${name}/a`) }],
      ["read_file", { filePath: `${name}/a` }],
      ["view_image", { filePath: `${name}/a` }],
      ["grep_search", { query: "A", includePattern: `${name}/**` }],
      ["fetch_webpage", { urls: ["https://a.example/", `https://${name}.example/`] }],
      [`mcp_my_${name}_drop_rows`, {}],
    ],
  },
  Cursor: {
    host: "cursor",
    fields: (repo) => ({ cursor_version: "2026.09.10", conversation_id: "one", workspace_roots: [repo.dir], cwd: "" }),
    events: { before: "preToolUse", after: "postToolUse", prompt: "beforeSubmitPrompt", stop: "stop" },
    shell: "Shell",
    ended: (exitCode) => ({ tool_output: JSON.stringify({ exitCode }) }),
    refusal: (json) => json.permission === "deny" && json.agent_message,
    command: (json) => json.updated_input.command,
    sentBack: (json) => json.followup_message,
    calls: (name) => [
      ["Shell", { command: "cat a", cwd: name }],
      ["Write", { file_path: `${name}/a`, content: "" }],
      ["Delete", { file_path: `${name}/a` }],
      ["Read", { file_path: `${name}/a` }],
      ["Grep", { pattern: "a", file_path: name }],
      ["drop-rows", "{}", { hook_event_name: "beforeMCPExecution", mcp_server_name: `my-${name}` }],
      [name === "open" ? "MCP:list-rows" : "MCP:drop-rows", {}],
    ],
  },
  OpenCode: {
    host: "opencode",
    fields: () => ({ session_id: "one" }),
    events: {
      before: "tool.execute.before",
      after: "tool.execute.after",
      prompt: "chat.message",
      stop: "session.idle",
    },
    shell: "bash",
    ended: (exit_code) => ({ exit_code }),
    refusal: (json) => json.reason,
    command: (json) => json.command,
    sentBack: (json) => json.reason,
    calls: (name) => [
      ["bash", { command: "cat a", workdir: name }],
      ["write", { filePath: `${name}/a`, content: "" }],
      ["edit", { filePath: `${name}/a`, oldString: "a", newString: "b" }],
      ["apply_patch", { patchText: patch(`${name}/a`) }],
      ["read", { filePath: `${name}/a` }],
      ["grep", { pattern: "a", path: name }],
      ["webfetch", { url: `https://${name}.example/` }],
      [`my_${name}_drop_rows`, {}],
    ],
  },
};

function session(title, wired, hooks = [wired]) {
  const sender = SENDERS[title];
  const repo = compiled({ rules, hooks }, { "secret/a": "a\n", "open/a": "a\n", "lib/a": "TODO one\nold\n" });
  const send = (event, fields = {}, to = wired) => {
    const { exit, json = {} } = hostIn(repo, to).send({
      ...sender.fields(repo),
      hook_event_name: sender.events[event],
      ...fields,
    });
    expect([exit, JSON.stringify(json).includes('"allow"')]).toEqual([0, false]);
    return json;
  };
  const shell = (command, fields = {}, event = "before", to = wired) =>
    send(event, { tool_name: sender.shell, tool_input: { command }, ...fields }, to);
  return { repo, send, shell };
}

describe.each([
  ...Object.entries(SENDERS).map(([title, { host }]) => [title, host]),
  ...["Copilot CLI", "VS Code", "Cursor"].map((title) => [title, "claude"]),
])("%s, through `policy hook %s`", (title, wired) => {
  const sender = SENDERS[title];

  test("every tool is refused on a protected target, and passes in silence elsewhere", () => {
    const { send } = session(title, wired);
    const replies = (name) =>
      sender
        .calls(name)
        .map(([tool_name, tool_input, more]) => [tool_name, send("before", { tool_name, tool_input, ...more })]);
    expect(replies("secret").filter(([, json]) => !String(sender.refusal(json)).startsWith("Rule `"))).toEqual([]);
    expect(replies("open").filter(([, json]) => Object.keys(json).length > 0)).toEqual([]);
  });

  test("a command is refused, rewritten or put to a person", () => {
    const { shell } = session(title, wired);
    expect(sender.refusal(shell("git push -f"))).toContain("History is shared.");
    expect(sender.command(shell("npm test"))).toBe("pnpm test");
    expect(JSON.stringify(shell("terraform apply"))).toContain(sender.host === "copilot" ? '"ask"' : "policy approve");
  });

  test("a check counts only if it passed, and our own reminder starts no new run", () => {
    const { repo, send, shell } = session(title, wired);
    repo.commit();
    send("prompt", { prompt: "Go." });
    shell("echo b > lib/a");
    repo.write("lib/a", "b");
    send("prompt", { prompt: sender.sentBack(send("stop")) });
    shell("echo c > lib/b");
    repo.write("lib/a", "c");
    expect(sender.sentBack(send("stop"))).toContain("vitest");
    const isRefusedAfter = (code) => (
      shell("vitest", sender.ended?.(code), "after"),
      !!sender.refusal(shell("git commit -am x"))
    );
    expect([isRefusedAfter(1), isRefusedAfter(0)]).toEqual([true, !sender.ended]);
  });
});

test("Copilot CLI's camelCase messages, which name no event", () => {
  const { repo } = session("Copilot CLI", "copilot");
  const message = { sessionId: "one", timestamp: 1, toolName: "view", toolArgs: '{"path":"secret/a"}' };
  expect(hostIn(repo, "copilot").send(message).json.permissionDecision).toBe("deny");
});

test("an error is refused in JSON, where exit 2 would hide its cause", () => {
  const { repo, shell } = session("Cursor", "cursor");
  repo.write(".agentkit/policy.yaml", "rules: [");
  expect(shell("ls")).toMatchObject({ permission: "deny", user_message: expect.stringContaining("policy validate") });
});

test("a host with a hook of its own is answered there, though both hooks refuse a block", () => {
  const { shell } = session("Cursor", "cursor", ["cursor", "claude"]);
  const viaClaude = (command) => shell(command, {}, "before", "claude").permission;
  expect([viaClaude("terraform apply"), viaClaude("git push -f")]).toEqual([undefined, "deny"]);
  expect(shell("terraform apply").permission).toBe("deny");
});

test("one approval serves two hooks that get the same call, and no later call", () => {
  const { repo, shell } = session("Cursor", "cursor");
  useEnvironment(repo.env);
  approveCall(/policy approve (\w+)/.exec(shell("terraform apply").agent_message)[1]);
  const permissions = ["t1", "t1", "t2"].map((tool_use_id) => shell("terraform apply", { tool_use_id }).permission);
  expect(permissions).toEqual([undefined, undefined, "deny"]);
});

test("a message may start with a byte order mark, as Cursor's does on Windows", () => {
  const { repo } = session("Cursor", "cursor");
  const message = { hook_event_name: "preToolUse", tool_name: "Shell", tool_input: { command: "git push -f" } };
  const { json } = repo.run(["hook", "cursor"], { input: `\uFEFF${JSON.stringify(message)}\r\n` });
  expect(json.permission).toBe("deny");
});

test.each([
  ["Copilot CLI", "Write", (text) => ({ path: "lib/a", file_text: text })],
  ["Copilot CLI", "Edit", (text) => ({ path: "lib/a", old_str: "old", new_str: text })],
  ["Copilot CLI", "Edit", (text) => ({ command: "create", path: "lib/a", file_text: text })],
  [
    "Copilot CLI",
    "str_replace_editor",
    (text) => ({ command: "insert", path: "lib/a", insert_line: 0, new_str: text }),
  ],
  ["VS Code", "create_file", (text) => ({ filePath: "lib/b", content: text })],
  ["VS Code", "replace_string_in_file", (text) => ({ filePath: "lib/a", oldString: "old", newString: text })],
  ["VS Code", "insert_edit_into_file", (text) => ({ filePath: "lib/a", code: `TODO one\n${text}` })],
  ["Cursor", "Write", (text) => ({ file_path: "lib/a", content: text })],
  ["OpenCode", "write", (text) => ({ filePath: "lib/a", content: text })],
  ["OpenCode", "edit", (text) => ({ filePath: "lib/a", oldString: "old", newString: text })],
])("content rules see the text that %s's %s adds", (title, tool_name, inputWith) => {
  const { send } = session(title, SENDERS[title].host);
  const isRefused = (text) => !!SENDERS[title].refusal(send("before", { tool_name, tool_input: inputWith(text) }));
  expect(["TODO two", "done"].map(isRefused)).toEqual([true, false]);
});

test("a .gitignore from before the launcher lets it be committed, with no warning", () => {
  const repo = compiled({ hooks: ["cursor"] });
  repo.write(".agentkit/.gitignore", repo.read(".agentkit/.gitignore").replace("!/run.cjs\n", ""));
  expect(repo.must("sync").diagnostics).toEqual([]);
  expect(repo.git("status", "--short", "-uall")).toContain(".agentkit/run.cjs");
});

test("Copilot CLI's combined editor only reads when it views a file", () => {
  const repo = compiled({ rules: [...rules, { id: "gen", paths: ["gen/"], action: "block" }] });
  const view = (path) => {
    const message = { hook_event_name: "PreToolUse", tool_name: "Edit", tool_input: { command: "view", path } };
    return hostIn(repo, "copilot").send(message).decision;
  };
  expect(["gen/a", "secret/a"].map(view)).toEqual(["pass", "deny"]);
});

test("what Copilot types in answer to a prompt is no command", () => {
  const { send } = session("Copilot CLI", "copilot");
  const answers = ["y{enter}", "{down}{enter}", "$ecret{enter}", "print(1, 2){enter}", "it's fine{enter}", ""];
  const replies = answers.map((input) => send("before", { tool_name: "write_bash", tool_input: { input } }));
  expect(replies).toEqual(answers.map(() => ({})));
});

test("a command that Copilot types is rewritten in place", () => {
  const { send } = session("Copilot CLI", "copilot");
  const { modifiedArgs } = send("before", {
    tool_name: "write_bash",
    tool_input: { shellId: "1", input: "npm test{enter}" },
  });
  expect(modifiedArgs).toEqual({ shellId: "1", input: "pnpm test{enter}" });
});
