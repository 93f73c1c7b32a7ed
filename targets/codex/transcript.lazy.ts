// Codex calls a transcript a rollout. It uses the model's names for tools, which this file maps to the hook's names.
import { isRecord, listOf } from "../../src/base/collections.ts";
import { resolvePath } from "../../src/base/paths.ts";
import { fieldsOf } from "../../src/controls/budget/usage-format.ts";
import { type MessageFields, optionalText, requiredText } from "../../src/host/protocol.ts";
import type { RecordedCall } from "../../src/host/transcript.ts";
import { scriptOf } from "../../src/shell/quote.ts";
import type { TranscriptFormat } from "../host.ts";
import { codexUsage } from "./transcript-usage.ts";

type ToolUse = Pick<RecordedCall, "name" | "input" | "cwd">;

const RECORD_TYPES: readonly unknown[] = ["session_meta", "turn_context", "response_item", "event_msg"];
const SHELL_TOOLS = ["exec_command", "shell_command", "shell"];

/** A command is a script, or a list of words that is usually a shell with a script. */
function shellUse(command: unknown, cwd: string | undefined): ToolUse {
  if (!Array.isArray(command)) return { name: "Bash", input: { command }, cwd };
  const words = command.map(String);
  const isWrapper = words.length === 3 && /(?:^|\/)(?:ba|z)?sh -l?c$/.test(words.slice(0, 2).join(" "));
  return { name: "Bash", input: { command: isWrapper ? words[2] : scriptOf(words) }, cwd };
}

function patchUse(patch: unknown): ToolUse {
  return { name: "apply_patch", input: { command: patch } };
}

function functionUse(call: MessageFields): ToolUse {
  const name = requiredText(call, "name");
  const parsed: unknown = JSON.parse(optionalText(call, "arguments") ?? "{}");
  const input = isRecord(parsed) ? parsed : {};
  const namespace = optionalText(call, "namespace");
  if (namespace?.startsWith("mcp__")) return { name: `${namespace.replace(/__$/, "")}__${name}`, input };
  if (SHELL_TOOLS.includes(name)) return shellUse(input.cmd ?? input.command, optionalText(input, "workdir"));
  return name === "apply_patch" ? patchUse(input.input) : { name, input };
}

/**
 * A call that the model made directly. Its `exec` tool is skipped: the hook sees only the calls that its JavaScript
 * makes.
 */
function requestedUse(item: MessageFields): ToolUse | undefined {
  if (item.type === "function_call") return functionUse(item);
  if (item.type === "custom_tool_call" && item.name === "apply_patch") return patchUse(item.input);
  if (item.type !== "local_shell_call") return undefined;
  const action = fieldsOf(item.action);
  return shellUse(action.command, optionalText(action, "working_directory"));
}

/** A patch with only the headers that name the changed files. */
function patchOf(changes: MessageFields): string {
  const headers = Object.keys(changes).flatMap((file) => {
    const change = fieldsOf(changes[file]);
    const verb = change.type === "add" ? "Add" : change.type === "delete" ? "Delete" : "Update";
    return [
      `*** ${verb} File: ${file}`,
      ...listOf(optionalText(change, "move_path")).map((to) => `*** Move to: ${to}`),
    ];
  });
  return ["*** Begin Patch", ...headers, "*** End Patch"].join("\n");
}

/** A call that has ended. For a call made from JavaScript, this is the only record. */
function completedUse(item: MessageFields): ToolUse | undefined {
  if (item.type === "FileChange") return patchUse(patchOf(fieldsOf(item.changes)));
  if (item.type === "McpToolCall") {
    return { name: `mcp__${requiredText(item, "server")}__${requiredText(item, "tool")}`, input: item.arguments };
  }
  // `user_shell` marks a command that the person ran from the prompt.
  if (item.type !== "CommandExecution" || item.source === "user_shell") return undefined;
  const cwd = optionalText(item, "cwd");
  return shellUse(item.command, cwd?.startsWith("file:") ? decodeURIComponent(new URL(cwd).pathname) : cwd);
}

function folderIn(record: MessageFields): string | undefined {
  const { cwd } = fieldsOf(record.payload);
  return (record.type === "session_meta" || record.type === "turn_context") && typeof cwd === "string"
    ? cwd
    : undefined;
}

function createReader(): (record: MessageFields) => RecordedCall[] {
  let folder: string | undefined;
  let branch: string | undefined;
  /** The ids of the model's own calls, each of which is recorded again when it ends. */
  const requested = new Set<string | undefined>();

  const located = (id: string | undefined, use: ToolUse | undefined): RecordedCall[] =>
    listOf(use).map(({ cwd, ...rest }) => {
      const absolute = folder === undefined ? cwd : resolvePath(resolvePath("/", folder), cwd ?? ".");
      return { ...rest, id, branch, cwd: absolute };
    });

  return (record) => {
    const payload = fieldsOf(record.payload);
    folder = folderIn(record) ?? folder;
    if (record.type === "session_meta") branch = optionalText(fieldsOf(payload.git), "branch");
    if (record.type === "response_item") {
      const [id, use] = [optionalText(payload, "call_id"), requestedUse(payload)];
      if (use) requested.add(id);
      return located(id, use);
    }
    if (payload.type !== "item_completed") return [];
    const item = fieldsOf(payload.item);
    const id = optionalText(item, "id");
    return requested.delete(id) ? [] : located(id, completedUse(item));
  };
}

export const transcript = (): TranscriptFormat => ({
  storeFolders: (env, home) =>
    ["sessions", "archived_sessions"].map((name) => `${env.CODEX_HOME || `${home}/.codex`}/${name}`),
  // Compressed files are listed so that they are reported as unread.
  filePattern: /\.jsonl(?:\.zst)?$/,
  recognizes: ({ type, payload }) => RECORD_TYPES.includes(type) && isRecord(payload),
  folderIn,
  createReader,
  ...codexUsage,
});
