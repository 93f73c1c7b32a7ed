// https://code.claude.com/docs/en/hooks
import { isRecord } from "../../src/base/collections.ts";
import type { BeforeTool, Reply, ToolOperation, ToolResult } from "../../src/host/events.ts";
import {
  commonReply,
  fetchTool,
  fileTool,
  grepOperations,
  type MessageFields,
  optionalText,
  optionalTexts,
  requiredText,
  rewrittenInput,
  shellTool,
  specificOutput,
  splitMcpName,
} from "../../src/host/protocol.ts";
import type { Host } from "../host.ts";
import { backEnd } from "./backend.lazy.ts";
import { headless } from "./headless.lazy.ts";
import { claudeInfo } from "./info.ts";
import { transcript } from "./transcript.lazy.ts";

/** The Monitor tool watches either a command or a WebSocket. */
function monitorOperations(input: MessageFields): ToolOperation[] {
  const socket: ToolOperation[] = isRecord(input.ws) ? [{ kind: "fetch", url: requiredText(input.ws, "url") }] : [];
  return optionalText(input, "command") === undefined ? socket : [...shellTool()(input), ...socket];
}

/** The reads of an optional argument that names one local file, or several. */
function readsOf(input: MessageFields, key: string): ToolOperation[] {
  return optionalTexts(input, key).map((path) => ({ kind: "read", path }));
}

/** The Artifact tool uploads local files, and saves an asset in `out_dir` under the asset's id. */
function artifactOperations(input: MessageFields): ToolOperation[] {
  const asset = optionalText(input, "asset_id") ?? "asset";
  const writes = optionalTexts(input, "out_dir").map((folder): ToolOperation => ({
    kind: "write",
    path: `${folder}/${asset}`,
  }));
  return [...readsOf(input, "file_path"), ...readsOf(input, "file_paths"), ...writes];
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
  // Claude Code reports an exit code that it considers harmless, such as 1 from `grep` or `diff`, as a success.
  return { status: response.returnCodeInterpretation ? "failed" : "succeeded" };
}

function renderBeforeTool({ call }: BeforeTool, reply: Reply): MessageFields {
  const { answer, message } = reply;
  const decision = { pass: undefined, ask: "ask", refuse: "deny", halt: "deny" }[answer];
  // With `ask`, Claude Code shows the reason only to the person.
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
  tools: {
    Bash: shellTool(),
    PowerShell: shellTool("powershell"),
    Monitor: monitorOperations,
    Edit: fileTool("write", "file_path"),
    MultiEdit: fileTool("write", "file_path"),
    Write: fileTool("write", "file_path"),
    NotebookEdit: fileTool("write", "notebook_path"),
    Read: fileTool("read", "file_path"),
    Grep: (input) => grepOperations(input, optionalTexts(input, "path")),
    Artifact: artifactOperations,
    Projects: (input) => readsOf(input, "local_path"),
    Workflow: (input) => readsOf(input, "scriptPath"),
    WebFetch: fetchTool("url"),
  },
  // Claude Code runs a hook in the folder of the agent's last `cd`.
  startFolderVariable: "CLAUDE_PROJECT_DIR",
  canAsk: true,
  tellsAgentAt: "before_tool",
  mcpTools: (name) => splitMcpName(name, "mcp__", "__"),
  resultOf,
  render(event, reply) {
    if (event.kind === "before_tool") return { ...renderBeforeTool(event, reply), systemMessage: reply.notice };
    return commonReply(event, reply);
  },
};
