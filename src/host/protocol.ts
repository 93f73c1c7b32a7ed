// What a host's `host.ts` tells the hook, and the helpers with which it reads a message.
import { isRecord, listOf } from "../base/collections.ts";
import { UserError } from "../base/errors.ts";
import type { FileOperation, HookEvent, Reply, ToolCall, ToolOperation, ToolResult } from "./events.ts";

/** With text on standard error, this exit code refuses a call on every host. Most other codes let it run. */
export const REFUSING_EXIT = 2;

export type MessageFields = Readonly<Record<string, unknown>>;

export interface Protocol {
  /** The kind of each event, by `hook_event_name`. */
  readonly events: Readonly<Record<string, HookEvent["kind"]>>;
  /** What each of the host's own tools does, by `tool_name`. */
  readonly tools: Readonly<Record<string, (input: MessageFields) => readonly ToolOperation[]>>;
  /** The environment variable that names the folder where the host started, if its hooks run in another. */
  readonly startFolderVariable?: string;
  /** Whether a reply can put a question to the person. */
  readonly canAsk: boolean;
  /** The event whose reply can give the agent a message about a call that is allowed to run. */
  readonly tellsAgentAt: "before_tool" | "after_tool";
  mcpTool(name: string, message: MessageFields): McpTool | undefined;
  resultOf(message: MessageFields, call: ToolCall): ToolResult;
  /** The JSON of a reply. It must have no key that the host does not know: some hosts would then ignore it. */
  render(event: HookEvent, reply: Reply): MessageFields;
}

export interface McpTool {
  readonly server: string;
  readonly tool: string;
}

/** Splits a name such as `mcp__server__tool`. The server's name ends at the first separator. */
export function splitMcpName(name: string, separator: string): McpTool | undefined {
  const [prefix, server, ...tool] = name.split(separator);
  return prefix === "mcp" && server && tool.length > 0 ? { server, tool: tool.join(separator) } : undefined;
}

export function unreadableMessage(cause: string): UserError {
  return new UserError("unreadable_message", `the host's message cannot be read: ${cause}`);
}

export function requiredText(fields: MessageFields, key: string): string {
  const value = fields[key];
  if (typeof value !== "string")
    throw unreadableMessage(`\`${key}\` is ${value === undefined ? "missing" : "not text"}`);
  return value;
}

/** Null and empty text count as absent. */
export function optionalText(fields: MessageFields, key: string): string | undefined {
  return (fields[key] ?? "") === "" ? undefined : requiredText(fields, key);
}

/** An argument that may be absent, one text, or a list of texts. */
export function optionalTexts(fields: MessageFields, key: string): string[] {
  return listOf(fields[key]).flatMap((value) => optionalText({ [key]: value }, key) ?? []);
}

/** The operations of a tool that reads or writes the path in its argument `key`. */
export function fileTool(kind: "write" | "read", key: string): (input: MessageFields) => ToolOperation[] {
  return (input) => [{ kind, path: requiredText(input, key), ...(kind === "write" && writtenText(input)) }];
}

/**
 * The operations of a search in `path`. Each glob also counts as a read of that name, so `*.pem` matches a rule on
 * `*.pem`.
 */
export function searchOperations(
  input: MessageFields,
  path: string,
  globs: readonly string[],
  options: readonly string[],
): ToolOperation[] {
  const pattern = optionalText(input, "pattern") ?? "";
  const named = globs.filter((glob) => !glob.startsWith("!"));
  return [
    { kind: "search", path, pattern, options: ["--hidden", ...globs.map((glob) => `--glob=${glob}`), ...options] },
    ...named.map((glob): ToolOperation => ({ kind: "read", path: `${path}/${glob}` })),
  ];
}

/** The `hookSpecificOutput` of a reply, or undefined if all its fields are. */
export function specificOutput(hookEventName: string, fields: MessageFields): MessageFields | undefined {
  return Object.values(fields).some((value) => value !== undefined) ? { hookEventName, ...fields } : undefined;
}

/** The call's whole input with the rewritten script, since hosts replace the input and do not merge it. */
export function rewrittenInput(input: MessageFields, { script }: Reply): MessageFields | undefined {
  return script === undefined ? undefined : { ...input, command: script };
}

/** The reply to a prompt, a tool's result or a stop, in the form that Claude Code introduced. */
export function commonReply(event: HookEvent, { answer, message, notice }: Reply): MessageFields {
  if (answer !== "pass") return { decision: "block", reason: message, systemMessage: notice };
  const additionalContext = (event.kind === "after_tool" && message) || undefined;
  return { hookSpecificOutput: specificOutput("PostToolUse", { additionalContext }), systemMessage: notice };
}

/** The text that an edit tool writes, from `content`, or from `old_string` and `new_string` alone or under `edits`. */
export function writtenText(input: MessageFields): Pick<FileOperation, "text" | "replacements"> {
  if (typeof input.content === "string") return { text: input.content };
  const edits = Array.isArray(input.edits) ? input.edits.filter(isRecord) : [input];
  // Unless every occurrence is asked for, a host refuses an `old_string` that occurs twice.
  const replacements = edits.flatMap(({ old_string: old, new_string }) =>
    typeof old === "string" && typeof new_string === "string" ? { old, new: new_string, all: true } : [],
  );
  return replacements.length > 0 ? { replacements } : {};
}
