// A hook's events and replies, in a form that is the same for every host.
import type { HostName } from "../ir/settings.ts";
import type { System } from "../ir/system.ts";
import type { Replacement } from "../ir/written.ts";

/** A search of a file or a folder. */
export interface TextSearch {
  readonly kind: "search";
  readonly path: string;
  readonly pattern: string;
  /** The options that would make ripgrep search the same files, and print the same. */
  readonly options: readonly string[];
}

export interface FileOperation {
  readonly kind: "write" | "read";
  readonly path: string;
  /** The whole new text of the file. */
  readonly text?: string;
  /** In place of `text`, the parts of the file that are replaced. */
  readonly replacements?: readonly Replacement[];
  readonly deletes?: boolean;
  /** The files that the host may open for `path`, where the host does not take the path literally. */
  readonly resolve?: (cwd: string, system: System) => readonly string[];
}

export interface ShellCall {
  readonly kind: "shell";
  readonly script: string;
  readonly folder?: string;
  /** Undefined for Bash. A host's `system` shell is PowerShell on Windows, and Bash elsewhere. */
  readonly shell?: "powershell" | "system";
}

/** What one of a host's own tools does. A relative path starts at the event's `cwd`. */
export type ToolOperation =
  | ShellCall
  | { readonly kind: "patch"; readonly patch: string }
  | FileOperation
  | { readonly kind: "read_glob"; readonly glob: string; readonly exclude?: readonly string[] }
  | TextSearch
  | { readonly kind: "fetch"; readonly url: string };

export interface McpTool {
  /** Absent where the host does not say. */
  readonly server?: string;
  readonly tool: string;
}

export interface ToolCall {
  /** The host's id for this use of the tool, where it gives one. */
  readonly id?: string;
  readonly name: string;
  /** The arguments as the host sent them. They may hold a file's content. */
  readonly input: Readonly<Record<string, unknown>>;
  /** The MCP tools that `name` may stand for. Empty for any other tool. */
  readonly mcpTools: readonly McpTool[];
  /** Empty for a tool that we know only by its name. */
  readonly operations: readonly ToolOperation[];
}

export interface ToolResult {
  /**
   * `unfinished`: the command runs in the background, or was interrupted. `unknown`: it ended, but the host does not
   * say how.
   */
  readonly status: "succeeded" | "failed" | "unfinished" | "unknown";
  readonly exitCode?: number;
}

export interface EventOrigin {
  /** The host that sent the message, which may have run another host's hook. */
  readonly host: HostName;
  /** The host's session id. */
  readonly conversation: string;
  readonly transcript?: string;
  readonly model?: string;
  /** The call's folder, native and absolute. */
  readonly cwd: string;
}

export type BeforeTool = EventOrigin & { readonly kind: "before_tool"; readonly call: ToolCall };
export type AfterTool = EventOrigin & {
  readonly kind: "after_tool";
  readonly call: ToolCall;
  readonly result: ToolResult;
};
export type PromptEvent = EventOrigin & { readonly kind: "prompt"; readonly prompt: string };
export type StopEvent = EventOrigin & {
  readonly kind: "stop";
  /** A hook has already sent the agent back to work from a stop. */
  readonly resumed: boolean;
};

export type HookEvent = BeforeTool | AfterTool | PromptEvent | StopEvent;

export interface Reply {
  /**
   * `pass` grants nothing: the host's own permissions still apply. `refuse` rejects a call or a prompt, or sends a
   * stopping agent back to work. `halt` refuses, and also ends the run where the host can.
   */
  readonly answer: "pass" | "ask" | "refuse" | "halt";
  /** For the agent, or for the person who is asked. Only `pass` may leave it empty. */
  readonly message: string;
  /** The script that a shell call is to run in place of its own. */
  readonly script?: string;
  /** Shown to the person, and not to the agent. */
  readonly notice?: string;
}

/** In a reply, the rewritten script follows these words. */
export const REWRITE_NOTICE = "The command was changed to: ";
