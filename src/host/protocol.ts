// What a host's `host.ts` tells the hook, and the helpers with which it reads a message.
import { isRecord, listOf } from "../base/collections.ts";
import { UserError } from "../base/errors.ts";
import { parseJson } from "../base/text.ts";
import type { HostName } from "../ir/settings.ts";
import type {
  FileOperation,
  HookEvent,
  McpTool,
  Reply,
  ShellCall,
  ToolCall,
  ToolOperation,
  ToolResult,
} from "./events.ts";

/** With text on standard error, this exit code refuses a call on every host. Most other codes let it run. */
export const REFUSING_EXIT = 2;

const MAX_MCP_SPLITS = 16;

export type MessageFields = Readonly<Record<string, unknown>>;

export interface Protocol {
  /**
   * For a host that also runs the hooks in other hosts' settings: those hosts, and how to tell its messages from
   * theirs.
   */
  readonly borrows?: { readonly from: readonly HostName[]; recognizes(message: MessageFields): boolean };
  /** Gives a message the fields of Claude Code's, such as `hook_event_name`, `session_id` and `tool_input`. */
  normalize?(message: MessageFields): MessageFields;
  /** The host is told of our own errors with exit 0, since it shows no standard error, or may lose exit 2 to PowerShell. */
  readonly refusesOnlyInJson?: boolean;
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
  /** Each MCP tool that the name may stand for, with the likeliest first. Empty for any other tool. */
  mcpTools(name: string, message: MessageFields): readonly McpTool[];
  resultOf(message: MessageFields, call: ToolCall): ToolResult;
  /** The JSON of a reply. It must have no key that the host does not know: some hosts would then ignore it. */
  render(event: HookEvent, reply: Reply): MessageFields;
}

/** Every way to split a name into a server and a tool at `separator`, with the shortest server first. */
export function splitMcpName(name: string, prefix: string, separator: string): McpTool[] {
  const parts = name.startsWith(prefix) ? name.slice(prefix.length).split(separator) : [];
  return parts.slice(1, MAX_MCP_SPLITS + 1).map((_, at) => ({
    server: parts.slice(0, at + 1).join(separator),
    tool: parts.slice(at + 1).join(separator),
  }));
}

/** A field that holds an object, or the JSON text of one. Empty for anything else. */
export function objectIn(value: unknown): MessageFields {
  const parsed = typeof value === "string" ? parseJson(value) : value;
  return isRecord(parsed) ? parsed : {};
}

export function resultOfExit(exitCode: unknown): ToolResult {
  return typeof exitCode === "number"
    ? { status: exitCode === 0 ? "succeeded" : "failed", exitCode }
    : { status: "unknown" };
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

/** The operations of a tool that runs its argument `command`, in the folder that its argument `folderKey` names. */
export function shellTool(shell?: ShellCall["shell"], folderKey?: string): (input: MessageFields) => ToolOperation[] {
  return (input) => [
    {
      kind: "shell",
      script: requiredText(input, "command"),
      folder: folderKey && optionalText(input, folderKey),
      shell,
    },
  ];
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

/**
 * A search tool with the arguments of Claude Code's `Grep`, which splits `glob` at spaces, and at commas outside
 * braces.
 */
export function grepOperations(input: MessageFields, paths: readonly string[]): ToolOperation[] {
  const words = optionalTexts(input, "glob").flatMap((glob) => glob.split(/\s+/));
  const globs = words.flatMap((word) => (word.includes("{") ? word : word.split(","))).filter(Boolean);
  const options = [
    ...(input.output_mode === "files_with_matches" || input.output_mode === "count" ? ["--count"] : []),
    ...(input["-i"] ? ["--ignore-case"] : []),
    ...(input.multiline ? ["--multiline", "--multiline-dotall"] : []),
    ...optionalTexts(input, "type").map((type) => `--type=${type}`),
  ];
  return (paths.length > 0 ? paths : ["."]).flatMap((path) => searchOperations(input, path, globs, options));
}

/** The operations of a tool that requests the URL, or the URLs, in its argument `key`. */
export function fetchTool(key: string): (input: MessageFields) => ToolOperation[] {
  return (input) => optionalTexts(input, key).map((url) => ({ kind: "fetch", url }));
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

/** A tool that writes, with other names for the path and for the arguments that `writtenText` reads. */
export function writeTool(
  key: string,
  names: Partial<Record<"content" | "old_string" | "new_string", string>>,
): (input: MessageFields) => ToolOperation[] {
  return (input) => {
    const renamed = Object.fromEntries(Object.entries(names).map(([name, own]) => [name, input[own]]));
    return [{ kind: "write", path: requiredText(input, key), ...writtenText(renamed) }];
  };
}
