import { type HostSetup, type ImportResult, jsonValue, managedJson } from "../../src/backend/host-setup.ts";
import { commandRule, domainRule, entriesInJson, pathRule, textsIn } from "../../src/backend/native/foreign-rules.ts";
import {
  HOOK_SECONDS,
  hookCommand,
  hookOutputs,
  VERSION_1,
  wiredEvents,
} from "../../src/backend/native/hook-command.ts";
import type { HookWiring, HostBackEnd } from "../../src/backend/target.ts";
import { CURSOR_HOOKS, cursorInfo } from "./info.ts";

/** `preToolUse` gets shell calls too. */
const EVENTS = wiredEvents(cursorInfo).filter(({ name }) => name !== "beforeShellExecution");
/** MCP tools are left to `beforeMCPExecution`, which names their server. */
const MATCHERS: Readonly<Record<string, object>> = { preToolUse: { matcher: "^(?!MCP:)" } };

const wiring: HookWiring = {
  host: "cursor",
  trustStep: "Open the project's root in Cursor, and trust the workspace.",
  caveat:
    "Spend is not counted, and an approval takes a code. A fetch may reach no hook. A call goes ahead if the hook times out, or if there is no `node`.",
  emit(policy) {
    // Cursor appends its message to the command, so nothing may follow it. `failClosed` is not set: it refuses on silence.
    const hooks = EVENTS.map((event) => ({
      at: ["hooks", event.name],
      value: { command: hookCommand("cursor", event), ...MATCHERS[event.name], timeout: HOOK_SECONDS },
    }));
    return hookOutputs(policy, CURSOR_HOOKS, [...hooks, VERSION_1]);
  },
};

/**
 * An entry is `Shell(program)`, `Shell(program:arguments)`, `Read(glob)`, `Write(glob)`, `WebFetch(domain)` or
 * `Mcp(server:tool)`.
 */
function ruleOf(entry: string): ImportResult {
  const [, kind, argument = ""] = /^(\w+)\((.+)\)$/s.exec(entry.trim()) ?? [];
  const [first, rest = "*"] = argument.split(/:(.*)/s);
  switch (kind) {
    case "Shell":
      return commandRule(`${first} ${rest}`, "block");
    case "Read":
    case "Write":
      return pathRule(argument.replace(/^\/(?!\/)/, "//"), [kind === "Read" ? "read" : "write"], "block");
    case "WebFetch":
      return domainRule(argument, "block");
    case "Mcp":
      return { capability: `mcp.${first}.${rest}`, action: "block" };
    default:
      return "it is not a permission rule";
  }
}

const setup: HostSetup = {
  foreignEntries: (files) =>
    entriesInJson(files, ".cursor/cli.json", (text) =>
      textsIn(jsonValue(text, "permissions", "deny")).map((entry) => ({ entry, result: ruleOf(entry) })),
    ),
  managed: {
    folders: { linux: "/etc/cursor", macos: "/Library/Application Support/Cursor", windows: "C:\\ProgramData\\Cursor" },
    files: ({ hooks }) => [managedJson("hooks.json", hooks)],
  },
};

export const backEnd = (): HostBackEnd => ({ wiring, setup });
