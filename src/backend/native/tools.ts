import { uniqueBy } from "../../base/collections.ts";
import type { CapabilityPattern } from "../../ir/patterns.ts";
import type { CapabilityRule } from "../../kinds/capability/rule.ts";
import type { CommandRule } from "../../kinds/command/rule.ts";
import { matchesWildcard } from "../../patterns/wildcard.ts";
import { commandsPossiblyWith } from "./capability-commands.ts";
import { wildcardsOverlap } from "./overlap.ts";
import type { Overrides } from "./overrides.ts";
import { type Dialect, type Prefix, prefixesOf } from "./prefixes.ts";
import { mergeTranslations, NO_SUCH_RULE, OVERLAPS_EXCEPTION, type Translation, untranslated } from "./translate.ts";

/** One of the host's tools, whatever its arguments. An MCP server with no `tool` stands for all its tools. */
type Tool =
  | { readonly kind: "shell" | "fetch" }
  | { readonly kind: "named"; readonly name: string }
  | { readonly kind: "mcp"; readonly server: string; readonly tool?: string };

export type ToolMatcher = Tool | ({ readonly kind: "command" } & Prefix);

const PLAIN_WORD = /^[\p{L}\p{N}_@%+=:,./~-]+$/u;
const NAMED_TOOL = /^tool\.([\w-]+)$/;
/** Hosts separate a server from its tool with `__`, so a server's name must not hold that. */
const MCP_TOOL = /^mcp\.((?:_?[A-Za-z\d-])+)\.(?:([\w-]+)|\*)$/;

/** The dialect of the hosts that match a command as text, and have an end anchor. */
const AS_TEXT: Dialect = {
  hasEndAnchor: true,
  whyUnsupported: (words) =>
    words.every((word) => PLAIN_WORD.test(word)) ? undefined : "a native rule cannot have a word that needs quotes",
};

function toolsOf({ text, name }: CapabilityPattern): Translation<Tool> {
  const [, named] = NAMED_TOOL.exec(text) ?? [];
  const [, server, tool] = MCP_TOOL.exec(text) ?? [];
  if (named) return { nativeRules: [{ kind: "named", name: named }] };
  if (server) return { nativeRules: [{ kind: "mcp", server, tool }] };
  if (text === "shell.run") return { nativeRules: [{ kind: "shell" }] };
  if (!matchesWildcard(name, "net.fetch")) return untranslated(NO_SUCH_RULE);
  return { nativeRules: [{ kind: "fetch" }], gap: "a native rule stops the fetch tool, and no command that fetches" };
}

function translateCapability(
  rule: CapabilityRule,
  pattern: CapabilityPattern,
  overrides: Overrides,
): Translation<Tool> {
  const { nativeRules, gap } = toolsOf(pattern);
  const overlapsException = ({ kind }: Tool): boolean => {
    if (kind === "shell") return rule.except.flatMap(commandsPossiblyWith).length > 0 || overrides.anyCommand();
    const name = kind === "fetch" ? ["net.fetch"] : pattern.name;
    return rule.except.some((exception) => wildcardsOverlap(exception.name, name)) || overrides.capability(name);
  };
  return nativeRules.some(overlapsException) ? untranslated(OVERLAPS_EXCEPTION) : { nativeRules, gap };
}

/** The commands and the whole tools that a rule objects to, for a host that has rules for both. */
export function toolMatchersOf(rule: CommandRule | CapabilityRule, overrides: Overrides): Translation<ToolMatcher> {
  const commands = (part: CommandRule | CapabilityRule): Translation<ToolMatcher> => {
    const { nativeRules, ...limits } = prefixesOf(part, overrides, AS_TEXT);
    return { nativeRules: nativeRules.map((prefix) => ({ kind: "command", ...prefix })), ...limits };
  };
  if (rule.kind === "command") return commands(rule);

  const parts = rule.capabilities.flatMap((pattern): Translation<ToolMatcher>[] => {
    const tools = translateCapability(rule, pattern, overrides);
    const both = [tools, commands({ ...rule, capabilities: [pattern] })].filter(
      ({ nativeRules }) => nativeRules.length > 0,
    );
    return both.length > 0 ? both : [tools];
  });
  const { nativeRules, gap } = mergeTranslations(parts);
  return { nativeRules: uniqueBy(nativeRules, (use) => JSON.stringify(use)), gap };
}
