// https://geminicli.com/docs/hooks/reference
import { isRecord, listOf } from "../../src/base/collections.ts";
import type { ToolOperation, HookEvent, Reply, ToolCall, ToolResult } from "../../src/host/events.ts";
import {
  type MessageFields,
  type McpTool,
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
import { geminiInfo } from "./info.ts";
import { transcript } from "./transcript.lazy.ts";

/** The tool requests every word of its prompt that is a URL. */
function fetches(input: MessageFields): ToolOperation[] {
  const words = (optionalText(input, "prompt") ?? "").split(/\s+/).filter((word) => word.includes("://"));
  return [...listOf(optionalText(input, "url")), ...words].map((url) => ({ kind: "fetch", url }));
}

function readsMany(input: MessageFields): ToolOperation[] {
  const exclude = listOf(input.exclude).filter((glob) => typeof glob === "string");
  return listOf(input.include).map((include) => ({
    kind: "read_glob",
    glob: requiredText({ include }, "include"),
    exclude,
  }));
}

function greps(input: MessageFields): ToolOperation[] {
  return searching(input, optionalText(input, "dir_path") ?? ".", listOf(optionalText(input, "include_pattern")), [
    ...(input.names_only ? ["--count"] : []),
    ...(input.case_sensitive ? [] : ["--ignore-case"]),
    ...(input.fixed_strings ? ["--fixed-strings"] : []),
    ...(input.no_ignore ? ["--no-ignore"] : []),
  ]);
}

/** The name alone is ambiguous where the server's own has an underscore. */
function mcpTool(name: string, { mcp_context: context }: MessageFields): McpTool | undefined {
  if (!isRecord(context)) return splitMcpName(name, "_");
  return { server: requiredText(context, "server_name"), tool: requiredText(context, "tool_name") };
}

/** How a command ended is only in the text for the model: the lines after its output name an exit code other than 0. */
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
  events: { BeforeTool: "before_tool", AfterTool: "after_tool", BeforeAgent: "prompt", AfterAgent: "stop" },
  tools: {
    run_shell_command: (input) => [
      { kind: "shell", script: requiredText(input, "command"), folder: optionalText(input, "dir_path") },
    ],
    write_file: touches("write", "file_path"),
    replace: touches("write", "file_path"),
    read_file: touches("read", "file_path"),
    read_many_files: readsMany,
    grep_search: greps,
    web_fetch: fetches,
  },
  canAsk: true,
  tellsAgentAt: "after_tool",
  mcpTool,
  resultOf,
  render,
};
