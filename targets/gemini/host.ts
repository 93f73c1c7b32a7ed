// https://geminicli.com/docs/hooks/reference
import { isRecord } from "../../src/base/collections.ts";
import type { HookEvent, McpTool, Reply, ToolCall, ToolOperation, ToolResult } from "../../src/host/events.ts";
import {
  type MessageFields,
  optionalText,
  optionalTexts,
  requiredText,
  rewrittenInput,
  searchOperations,
  shellTool,
  specificOutput,
  splitMcpName,
  writtenText,
} from "../../src/host/protocol.ts";
import type { Host } from "../host.ts";
import { backEnd } from "./backend.lazy.ts";
import { headless } from "./headless.lazy.ts";
import { geminiInfo } from "./info.ts";
import { decodedPath, fileOperation } from "./paths.ts";
import { transcript } from "./transcript.lazy.ts";

/** The web_fetch tool requests every URL in its prompt. */
function fetchOperations(input: MessageFields): ToolOperation[] {
  const words = (optionalText(input, "prompt") ?? "").split(/\s+/).filter((word) => word.includes("://"));
  return [...optionalTexts(input, "url"), ...words].map((url) => ({ kind: "fetch", url }));
}

function readManyOperations(input: MessageFields): ToolOperation[] {
  const exclude = optionalTexts(input, "exclude");
  return optionalTexts(input, "include").map((glob) => ({ kind: "read_glob", glob, exclude }));
}

function grepOperations(input: MessageFields): ToolOperation[] {
  const folder = decodedPath(optionalText(input, "dir_path") ?? ".");
  return searchOperations(input, folder, optionalTexts(input, "include_pattern"), [
    ...(input.names_only ? ["--count"] : []),
    ...(input.case_sensitive ? [] : ["--ignore-case"]),
    ...(input.fixed_strings ? ["--fixed-strings"] : []),
    ...(input.no_ignore ? ["--no-ignore"] : []),
  ]);
}

/** `mcp_context` is preferred, since the tool's name is ambiguous if the server's name has an underscore. */
function mcpTools(name: string, { mcp_context: context }: MessageFields): McpTool[] {
  if (!isRecord(context)) return splitMcpName(name, "mcp_", "_");
  return [{ server: requiredText(context, "server_name"), tool: requiredText(context, "tool_name") }];
}

/** Gemini reports a command's exit code only in the text for the model, after the output, and only if it is not 0. */
function shellResult(text: string): ToolResult {
  if (/^(?:<untrusted_context.*\n)?Command (?:was|moved) /.test(text)) return { status: "unfinished" };
  const [, exitCode] = [...text.matchAll(/^Exit Code: (-?[1-9]\d*)$/gm)].at(-1) ?? [];
  if (exitCode !== undefined) return { status: "failed", exitCode: Number(exitCode) };
  if (/^Signal: \w+$/m.test(text)) return { status: "failed" };
  // With `summarizeToolOutput` set, a summary stands in place of those lines.
  return { status: /^Output: /m.test(text) ? "succeeded" : "unknown" };
}

function resultOf({ tool_response: response }: MessageFields, { operations }: ToolCall): ToolResult {
  if (!isRecord(response)) return { status: "unknown" };
  if (response.error) return { status: "failed" };
  if (operations[0]?.kind !== "shell") return { status: "succeeded" };
  return shellResult(typeof response.llmContent === "string" ? response.llmContent : "");
}

function render(event: HookEvent, reply: Reply): MessageFields {
  const { answer, message, notice } = reply;
  if (answer === "refuse") return { decision: "deny", reason: message, systemMessage: notice };
  if (answer === "halt") {
    return { decision: "deny", reason: message, continue: false, stopReason: message, systemMessage: notice };
  }
  if (event.kind !== "before_tool") {
    const additionalContext = message || undefined;
    return { hookSpecificOutput: specificOutput("AfterTool", { additionalContext }), systemMessage: notice };
  }
  return {
    // The question that the person sees is the system message.
    ...(answer === "ask" ? { decision: "ask", reason: message, systemMessage: message } : { systemMessage: notice }),
    hookSpecificOutput: specificOutput("BeforeTool", { tool_input: rewrittenInput(event.call.input, reply) }),
  };
}

export const gemini: Host = {
  ...geminiInfo,
  backEnd,
  transcript,
  headless,
  tools: {
    run_shell_command: shellTool("system", "dir_path"),
    write_file: (input) => [{ ...fileOperation("write", requiredText(input, "file_path")), ...writtenText(input) }],
    replace: (input) => [
      { ...fileOperation("write", requiredText(input, "file_path"), input.old_string !== ""), ...writtenText(input) },
    ],
    read_file: (input) => [fileOperation("read", requiredText(input, "file_path"))],
    read_many_files: readManyOperations,
    grep_search: grepOperations,
    search_file_content: grepOperations,
    web_fetch: fetchOperations,
  },
  canAsk: true,
  tellsAgentAt: "after_tool",
  mcpTools,
  resultOf,
  render,
};
