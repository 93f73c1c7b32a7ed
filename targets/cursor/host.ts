// https://cursor.com/docs/hooks
// Cursor cannot be run in our tests, so this file follows its documentation and its users' reports.
import type { HookEvent, McpTool, Reply, ToolCall, ToolOperation, ToolResult } from "../../src/host/events.ts";
import {
  fetchTool,
  fileTool,
  grepOperations,
  type MessageFields,
  objectIn,
  optionalText,
  optionalTexts,
  requiredText,
  resultOfExit,
  rewrittenInput,
} from "../../src/host/protocol.ts";
import type { Host } from "../host.ts";
import { backEnd } from "./backend.lazy.ts";
import { cursorInfo } from "./info.ts";

const MCP_PREFIX = "MCP:";

function normalize(message: MessageFields): MessageFields {
  // An agent that the person stopped, or that failed, is not sent back to work.
  const wasCutShort = message.status === "aborted" || message.status === "error";
  const isShell = message.hook_event_name === "beforeShellExecution";
  return {
    ...message,
    ...(wasCutShort && message.hook_event_name === "stop" && { hook_event_name: "abort" }),
    ...(isShell && { tool_name: "Shell" }),
    session_id: message.conversation_id,
    cwd: optionalText(message, "cwd") ?? optionalTexts(message, "workspace_roots")[0],
    tool_input: isShell ? { command: message.command } : objectIn(message.tool_input),
    stop_hook_active: Number(message.loop_count) > 0,
  };
}

/** The documentation names the folder `working_directory`, and real messages name it `cwd`. */
function shellOperations(input: MessageFields): ToolOperation[] {
  const folder = optionalText(input, "working_directory") ?? optionalText(input, "cwd");
  return [{ kind: "shell", script: requiredText(input, "command"), folder, shell: "system" }];
}

/** Only `beforeMCPExecution` names the server. */
function mcpTools(name: string, message: MessageFields): McpTool[] {
  if (name.startsWith(MCP_PREFIX)) return [{ tool: name.slice(MCP_PREFIX.length) }];
  const isMcp = message.hook_event_name === "beforeMCPExecution";
  return isMcp ? [{ server: optionalText(message, "mcp_server_name"), tool: name }] : [];
}

function resultOf(message: MessageFields, { operations }: ToolCall): ToolResult {
  if (message.hook_event_name === "postToolUseFailure") return { status: "failed" };
  return operations[0]?.kind === "shell"
    ? resultOfExit(objectIn(message.tool_output).exitCode)
    : { status: "succeeded" };
}

/** A pass is silence, since `permission: "allow"` may skip Cursor's own question. */
function render(event: HookEvent, reply: Reply): MessageFields {
  const { answer, message } = reply;
  const isPass = answer === "pass";
  switch (event.kind) {
    case "before_tool":
      if (isPass) return { updated_input: rewrittenInput(event.call.input, reply) };
      // Cursor's CLI shows the model only `user_message`.
      return { permission: "deny", user_message: message, agent_message: message };
    case "after_tool":
      return { additional_context: message || undefined };
    case "prompt":
      return isPass ? {} : { continue: false, user_message: message };
    case "stop":
      return isPass ? {} : { followup_message: message };
  }
}

export const cursor: Host = {
  ...cursorInfo,
  backEnd,
  borrows: { from: ["claude"], recognizes: (message) => "cursor_version" in message },
  normalize,
  tools: {
    Shell: shellOperations,
    Write: fileTool("write", "file_path"),
    Delete: (input) => [{ kind: "write", path: requiredText(input, "file_path"), deletes: true }],
    Read: fileTool("read", "file_path"),
    Grep: (input) => grepOperations(input, [...optionalTexts(input, "file_path"), ...optionalTexts(input, "path")]),
    WebFetch: fetchTool("url"),
  },
  refusesOnlyInJson: true,
  // `preToolUse` accepts `ask`, but does not enforce it.
  canAsk: false,
  tellsAgentAt: "after_tool",
  mcpTools,
  resultOf,
  render,
};
