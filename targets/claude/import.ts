// https://code.claude.com/docs/en/permissions
import { type ForeignEntry, type ImportResult, jsonValue } from "../../src/backend/host-setup.ts";
import {
  commandRule,
  domainRule,
  entriesInJson,
  type ImportedAction,
  pathRule,
  textsIn,
} from "../../src/backend/native/foreign-rules.ts";
import type { ProjectFiles } from "../../src/base/project-files.ts";
import { CLAUDE_SETTINGS } from "./info.ts";

const LISTS = { deny: "block", ask: "require_approval" } as const;

function wholeTool(tool: string, action: ImportedAction): ImportResult {
  const [, server, name = "*"] = /^mcp__(.+?)(?:__(.+))?$/.exec(tool) ?? [];
  if (server) return { capability: `mcp.${server}.${name}`, action };
  return { capability: { Bash: "shell.run", WebFetch: "net.fetch" }[tool] ?? `tool.${tool}`, action };
}

function ruleOf(entry: string, action: ImportedAction): ImportResult {
  const [, tool, argument = "*"] = /^([\w*-]+)(?:\((.+)\))?$/s.exec(entry.trim()) ?? [];
  if (tool === undefined) return "it is not a permission rule";
  if (argument === "*" && !/^(?:Read|Edit|Write)\(/.test(entry)) return wholeTool(tool, action);
  switch (tool) {
    case "Bash":
    case "PowerShell":
      return commandRule(argument.replace(/:\*$/, " *"), action);
    case "Read":
      // Claude Code refuses to write what it may not read.
      return pathRule(argument, action === "block" ? ["read", "write"] : ["read"], action);
    case "Edit":
    case "MultiEdit":
    case "Write":
      return pathRule(argument, ["write"], action);
    case "WebFetch":
      return argument.startsWith("domain:")
        ? domainRule(argument.slice("domain:".length), action)
        : "it names no domain";
    default:
      return `no rule can test the argument of \`${tool}\``;
  }
}

export function foreignEntries(files: ProjectFiles): ForeignEntry[] {
  return entriesInJson(files, CLAUDE_SETTINGS, (text) =>
    Object.entries(LISTS).flatMap(([list, action]) =>
      textsIn(jsonValue(text, "permissions", list)).map((entry) => ({ entry, result: ruleOf(entry, action) })),
    ),
  );
}
