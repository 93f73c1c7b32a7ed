import { uniqueBy } from "../../base/collections.ts";
import type { CapabilityPattern } from "../../ir/patterns.ts";
import type { CapabilityRule } from "../../kinds/capability/rule.ts";
import type { CommandRule } from "../../kinds/command/rule.ts";
import { matchesWildcard } from "../../patterns/wildcard.ts";
import { possibleCarriers } from "./capability-commands.ts";
import { wildcardsOverlap } from "./overlap.ts";
import type { Overrides } from "./overrides.ts";
import { type Dialect, type Prefix, prefixesOf } from "./prefixes.ts";
import { NO_SUCH_RULE, SPARED, together, type Translation, untranslated } from "./translate.ts";

/** Every use of one of the host's tools. An MCP server with no `tool` stands for all of its own. */
type Tool =
  | { readonly kind: "shell" | "fetch" }
  | { readonly kind: "named"; readonly name: string }
  | { readonly kind: "mcp"; readonly server: string; readonly tool?: string };

export type Use = Tool | ({ readonly kind: "command" } & Prefix);

const PLAIN_WORD = /^[\p{L}\p{N}_@%+=:,./~-]+$/u;
const NAMED_TOOL = /^tool\.([\w-]+)$/;
/** Hosts join a server's name to its tool's with underscores, so a doubled one would be read as the joint. */
const MCP_TOOL = /^mcp\.((?:_?[A-Za-z\d-])+)\.(?:([\w-]+)|\*)$/;

/** For the hosts that match a command as text, and can tell where it ends. */
const AS_TEXT: Dialect = {
  hasEndAnchor: true,
  misreads: (words) =>
    words.every((word) => PLAIN_WORD.test(word)) ? undefined : "a native rule cannot have a word that needs quotes",
};

function toolsOf({ text, name }: CapabilityPattern): Translation<Tool> {
  const [, named] = NAMED_TOOL.exec(text) ?? [];
  const [, server, tool] = MCP_TOOL.exec(text) ?? [];
  if (named) return { natives: [{ kind: "named", name: named }] };
  if (server) return { natives: [{ kind: "mcp", server, tool }] };
  if (text === "shell.run") return { natives: [{ kind: "shell" }] };
  if (!matchesWildcard(name, "net.fetch")) return untranslated(NO_SUCH_RULE);
  return { natives: [{ kind: "fetch" }], gap: "a native rule stops the fetch tool, and no command that fetches" };
}

function translateCapability(
  rule: CapabilityRule,
  pattern: CapabilityPattern,
  overrides: Overrides,
): Translation<Tool> {
  const { natives, gap } = toolsOf(pattern);
  const isSpared = ({ kind }: Tool): boolean => {
    if (kind === "shell") return rule.except.flatMap(possibleCarriers).length > 0 || overrides.anyCommand();
    const name = kind === "fetch" ? ["net.fetch"] : pattern.name;
    return rule.except.some((exception) => wildcardsOverlap(exception.name, name)) || overrides.capability(name);
  };
  return natives.some(isSpared) ? untranslated(SPARED) : { natives, gap };
}

/** The commands and the whole tools that a rule objects to, for a host that has rules for both. */
export function usesOf(rule: CommandRule | CapabilityRule, overrides: Overrides): Translation<Use> {
  const commands = (part: CommandRule | CapabilityRule): Translation<Use> => {
    const { natives, gap } = prefixesOf(part, overrides, AS_TEXT);
    return { natives: natives.map((prefix) => ({ kind: "command", ...prefix })), gap };
  };
  if (rule.kind === "command") return commands(rule);

  const parts = rule.capabilities.flatMap((pattern): Translation<Use>[] => {
    const tools = translateCapability(rule, pattern, overrides);
    const both = [tools, commands({ ...rule, capabilities: [pattern] })].filter(({ natives }) => natives.length > 0);
    return both.length > 0 ? both : [tools];
  });
  const { natives, gap } = together(parts);
  return { natives: uniqueBy(natives, (use) => JSON.stringify(use)), gap };
}
