// What a host's `host.ts` tells the hook, and the helpers with which it reads a message.
import { UserError } from "../base/errors.ts";
import type { ToolOperation, HookEvent, Reply, ToolCall, ToolResult } from "./events.ts";

/** With text on standard error, this exit code refuses a call on every host. Any other lets it go ahead. */
export const REFUSING_EXIT = 2;

export type MessageFields = Readonly<Record<string, unknown>>;

export interface Protocol {
  /** By `hook_event_name`. */
  readonly events: Readonly<Record<string, HookEvent["kind"]>>;
  /** What each of the host's own tools does, by `tool_name`. */
  readonly tools: Readonly<Record<string, (input: MessageFields) => readonly ToolOperation[]>>;
  /** The environment variable that names the folder where the host started, if its hooks run in another. */
  readonly startFolderVariable?: string;
  /** Whether a reply can put a question to the person. */
  readonly canAsk: boolean;
  /** The event whose reply can carry words to the agent about a call that goes ahead. */
  readonly tellsAgentAt: "before_tool" | "after_tool";
  mcpTool(name: string, message: MessageFields): McpTool | undefined;
  resultOf(message: MessageFields, call: ToolCall): ToolResult;
  /** With no key that the host does not know: on some hosts one would void the reply. Undefined values are left out. */
  render(event: HookEvent, reply: Reply): MessageFields;
}

export interface McpTool {
  readonly server: string;
  readonly tool: string;
}

/** Reads `mcp__server__tool` and its like. The first separator after the server's name ends that name. */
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

/** A tool that reads or writes the path in one of its arguments. */
export function touches(kind: "write" | "read", key: string): (input: MessageFields) => ToolOperation[] {
  return (input) => [{ kind, path: requiredText(input, key) }];
}

/** A search in `path`. Each glob is also judged as a name there, so that `*.pem` meets a rule on `*.pem`. */
export function searching(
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

/** Undefined in place of an object that would hold nothing but the event's name. */
export function specificOutput(hookEventName: string, fields: MessageFields): MessageFields | undefined {
  return Object.values(fields).some((value) => value !== undefined) ? { hookEventName, ...fields } : undefined;
}

/** The call's whole input with the reply's script in it, since each host replaces the input and merges nothing. */
export function rewrittenInput(input: MessageFields, { script }: Reply): MessageFields | undefined {
  return script === undefined ? undefined : { ...input, command: script };
}
