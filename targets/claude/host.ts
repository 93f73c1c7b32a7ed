// https://code.claude.com/docs/en/hooks
import { isRecord } from "../../src/base/collections.ts";
import type { BeforeTool, ToolOperation, Reply, ToolResult } from "../../src/host/events.ts";
import {
  type MessageFields,
  optionalText,
  requiredText,
  rewrittenInput,
  searching,
  specificOutput,
  splitMcpName,
  touches,
} from "../../src/host/protocol.ts";
import type { Host } from "../host.ts";
import { backEnd } from "./backend.lazy.ts";
import { headless } from "./headless.lazy.ts";
import { claudeInfo } from "./info.ts";
import { transcript } from "./transcript.lazy.ts";

function runs(input: MessageFields): ToolOperation[] {
  return [{ kind: "shell", script: requiredText(input, "command") }];
}

/** Watches either a command or a WebSocket. */
function monitors(input: MessageFields): ToolOperation[] {
  const socket: ToolOperation[] = isRecord(input.ws) ? [{ kind: "fetch", url: requiredText(input.ws, "url") }] : [];
  return optionalText(input, "command") === undefined ? socket : [...runs(input), ...socket];
}

/** The tool splits its `glob` at spaces, and at commas where there are no braces. */
function greps(input: MessageFields): ToolOperation[] {
  const words = (optionalText(input, "glob") ?? "").split(/\s+/);
  const globs = words.flatMap((word) => (word.includes("{") ? word : word.split(","))).filter(Boolean);
  const type = optionalText(input, "type");
  return searching(input, optionalText(input, "path") ?? ".", globs, [
    ...(input.output_mode === "files_with_matches" || input.output_mode === "count" ? ["--count"] : []),
    ...(input["-i"] ? ["--ignore-case"] : []),
    ...(input.multiline ? ["--multiline", "--multiline-dotall"] : []),
    ...(type === undefined ? [] : [`--type=${type}`]),
  ]);
}

function resultOf(message: MessageFields): ToolResult {
  if (message.hook_event_name === "PostToolUseFailure") {
    const exitCode = /^Exit code (\d+)/.exec(optionalText(message, "error") ?? "")?.[1];
    return { status: "failed", exitCode: exitCode === undefined ? undefined : Number(exitCode) };
  }
  const input = isRecord(message.tool_input) ? message.tool_input : {};
  const response = isRecord(message.tool_response) ? message.tool_response : {};
  const goesOn = message.tool_name === "Monitor" || input.run_in_background || response.backgroundTaskId;
  if (goesOn || response.interrupted) return { status: "unfinished" };
  // An exit code that Claude Code takes for harmless, such as the 1 of `grep` or `diff`, comes as a success.
  return { status: response.returnCodeInterpretation ? "failed" : "succeeded" };
}

function renderBeforeTool({ call }: BeforeTool, reply: Reply): MessageFields {
  const { answer, message } = reply;
  const decision = { pass: undefined, ask: "ask", refuse: "deny", halt: "deny" }[answer];
  // The reason for a question is shown to the person alone.
  const tellsAgent = answer === "pass" || reply.script !== undefined;
  return {
    ...(answer === "halt" && { continue: false, stopReason: message }),
    hookSpecificOutput: specificOutput("PreToolUse", {
      permissionDecision: decision,
      permissionDecisionReason: decision && message,
      updatedInput: rewrittenInput(call.input, reply),
      additionalContext: (tellsAgent && message) || undefined,
    }),
  };
}

export const claude: Host = {
  ...claudeInfo,
  backEnd,
  transcript,
  headless,
  events: {
    PreToolUse: "before_tool",
    PostToolUse: "after_tool",
    PostToolUseFailure: "after_tool",
    UserPromptSubmit: "prompt",
    Stop: "stop",
  },
  tools: {
    Bash: runs,
    PowerShell: runs,
    Monitor: monitors,
    Edit: touches("write", "file_path"),
    MultiEdit: touches("write", "file_path"),
    Write: touches("write", "file_path"),
    NotebookEdit: touches("write", "notebook_path"),
    Read: touches("read", "file_path"),
    Grep: greps,
    WebFetch: (input) => [{ kind: "fetch", url: requiredText(input, "url") }],
  },
  // Claude Code runs a hook in the folder of the agent's last `cd`.
  startFolderVariable: "CLAUDE_PROJECT_DIR",
  canAsk: true,
  tellsAgentAt: "before_tool",
  mcpTool: (name) => splitMcpName(name, "__"),
  resultOf,
  render(event, reply) {
    if (event.kind === "before_tool") return { ...renderBeforeTool(event, reply), systemMessage: reply.notice };
    return {
      ...(reply.answer !== "pass" && { decision: "block", reason: reply.message }),
      systemMessage: reply.notice,
    };
  },
};
