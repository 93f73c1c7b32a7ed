// Copilot CLI and VS Code's agent. Both run the same hook file, and one reply serves both.
// https://docs.github.com/en/copilot/reference/hooks-configuration
// https://code.visualstudio.com/docs/copilot/customization/hooks
import type { HookEvent, Reply, ToolCall, ToolResult } from "../../src/host/events.ts";
import {
  type MessageFields,
  objectIn,
  resultOfExit,
  rewrittenInput,
  specificOutput,
  splitMcpName,
} from "../../src/host/protocol.ts";
import type { Host } from "../host.ts";
import { backEnd } from "./backend.lazy.ts";
import { copilotInfo } from "./info.ts";
import { CLI_TOOLS, VS_CODE_TOOLS } from "./tools.ts";

/** A hook that is wired in camelCase gets no event name, so the event is told by the first of these fields that it has. */
const EVENTS_BY_FIELD = {
  toolResult: "PostToolUse",
  error: "PostToolUseFailure",
  toolName: "PreToolUse",
  stopReason: "Stop",
  prompt: "UserPromptSubmit",
};

function normalize(message: MessageFields): MessageFields {
  const input = message.tool_input ?? message.toolArgs;
  const isPatch = typeof input === "string" && !input.trimStart().startsWith("{");
  return {
    hook_event_name: Object.entries(EVENTS_BY_FIELD).find(([field]) => field in message)?.[1],
    session_id: message.sessionId,
    tool_name: message.toolName,
    ...message,
    tool_input: isPatch ? { input } : objectIn(input),
  };
}

/** The CLI reports a failed command as a success, with the exit code in the last line. VS Code reports none. */
function resultOf(message: MessageFields, { operations }: ToolCall): ToolResult {
  if (message.hook_event_name === "PostToolUseFailure") return { status: "failed" };
  if (operations[0]?.kind !== "shell") return { status: "succeeded" };
  const result = objectIn(message.tool_result ?? message.toolResult);
  const text = result.text_result_for_llm ?? result.textResultForLlm;
  const lastLine = typeof text === "string" ? (text.trimEnd().split("\n").at(-1) ?? "") : "";
  if (/^<command .*(?:background|still running)/.test(lastLine)) return { status: "unfinished" };
  const exitCode = /<shellId: \S+ completed with exit code (-?\d+)>$/.exec(lastLine)?.[1];
  return resultOfExit(exitCode && Number(exitCode));
}

/** A tool that types into a session has its script in `input`. */
function rewrittenKeys({ input }: ToolCall, { script }: Reply): MessageFields | undefined {
  if (script === undefined || typeof input.input !== "string") return undefined;
  return { ...input, input: script + (/(?:\{enter\}|\n)$/.exec(input.input)?.[0] ?? "") };
}

/** The CLI reads a reply at the top level, and VS Code inside `hookSpecificOutput`. `allow` would grant, in both. */
function render(event: HookEvent, reply: Reply): MessageFields {
  const { answer, message, notice: systemMessage } = reply;
  const atBothLevels = (name: string, fields: MessageFields): MessageFields => ({
    ...fields,
    hookSpecificOutput: specificOutput(name, fields),
    systemMessage,
  });
  const additionalContext = (answer === "pass" && message) || undefined;
  const refusal = answer === "pass" ? {} : { decision: "block", reason: message };
  switch (event.kind) {
    case "before_tool": {
      const permissionDecision = { pass: undefined, ask: "ask", refuse: "deny", halt: "deny" }[answer];
      const fields = { permissionDecision, permissionDecisionReason: permissionDecision && message, additionalContext };
      const updatedInput = rewrittenKeys(event.call, reply) ?? rewrittenInput(event.call.input, reply);
      const hookSpecificOutput = specificOutput("PreToolUse", { ...fields, updatedInput });
      return { ...fields, modifiedArgs: updatedInput, hookSpecificOutput, systemMessage };
    }
    case "after_tool":
      return atBothLevels("PostToolUse", { additionalContext });
    case "prompt":
      return { ...refusal, systemMessage };
    case "stop":
      return atBothLevels("Stop", refusal);
  }
}

export const copilot: Host = {
  ...copilotInfo,
  backEnd,
  borrows: {
    from: ["claude"],
    // Claude Code always sends its permission mode, and never a time.
    recognizes: (message) => "timestamp" in message && !("permission_mode" in message),
  },
  normalize,
  tools: { ...CLI_TOOLS, ...VS_CODE_TOOLS },
  refusesOnlyInJson: true,
  canAsk: true,
  tellsAgentAt: "before_tool",
  // VS Code sends `mcp_server_tool`, and the CLI `server-tool`. None of their own tools has a `-` in its name.
  mcpTools: (name) => (name.startsWith("mcp_") ? splitMcpName(name, "mcp_", "_") : splitMcpName(name, "", "-")),
  resultOf,
  render,
};
