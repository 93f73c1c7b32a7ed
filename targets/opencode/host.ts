// OpenCode has no command hooks. Our plugin (plugin.hbs) sends these messages, and acts on these replies.
// https://opencode.ai/docs/plugins
import {
  fetchTool,
  fileTool,
  optionalText,
  optionalTexts,
  requiredText,
  resultOfExit,
  searchOperations,
  shellTool,
  splitMcpName,
  writeTool,
} from "../../src/host/protocol.ts";
import type { Host } from "../host.ts";
import { backEnd } from "./backend.lazy.ts";
import { opencodeInfo } from "./info.ts";

/** An MCP tool is named `server_tool`. These are OpenCode's own tools with a `_` in their names. */
const NOT_MCP = ["apply_patch", "plan_enter", "plan_exit"];

export const opencode: Host = {
  ...opencodeInfo,
  backEnd,
  tools: {
    bash: shellTool("system", "workdir"),
    write: fileTool("write", "filePath"),
    edit: writeTool("filePath", { old_string: "oldString", new_string: "newString" }),
    apply_patch: (input) => [{ kind: "patch", patch: requiredText(input, "patchText") }],
    read: fileTool("read", "filePath"),
    grep: (input) => searchOperations(input, optionalText(input, "path") ?? ".", optionalTexts(input, "include"), []),
    webfetch: fetchTool("url"),
  },
  canAsk: false,
  tellsAgentAt: "after_tool",
  mcpTools: (name) => (NOT_MCP.includes(name) ? [] : splitMcpName(name, "", "_")),
  // A tool that throws fires no event afterwards.
  resultOf: (message, { operations }) =>
    operations[0]?.kind === "shell" ? resultOfExit(message.exit_code) : { status: "succeeded" },
  render: (_, { answer, message, script, notice }) => ({
    ...(answer === "pass"
      ? { context: message || undefined, command: script }
      : { decision: "block", reason: message }),
    systemMessage: notice,
  }),
};
