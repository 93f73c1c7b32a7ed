import { type HostSetup, type ImportResult, jsonText, jsonValue, settingsOf } from "../../src/backend/host-setup.ts";
import { commandRule, domainRule, entriesInJson, pathRule, textsIn } from "../../src/backend/native/foreign-rules.ts";

/** An entry is `Shell(program)`, `Shell(program:arguments)`, `Read(glob)`, `Write(glob)`, `WebFetch(domain)` or `Mcp(server:tool)`. */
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

export const setup: HostSetup = {
  foreignEntries: (files) =>
    entriesInJson(files, ".cursor/cli.json", (text) =>
      textsIn(jsonValue(text, "permissions", "deny")).map((entry) => ({ entry, result: ruleOf(entry) })),
    ),
  managed: {
    folders: { linux: "/etc/cursor", macos: "/Library/Application Support/Cursor", windows: "C:\\ProgramData\\Cursor" },
    files: ({ hooks }) => [{ path: "hooks.json", text: jsonText(settingsOf(hooks)) }],
  },
};
