// Some hosts join an MCP server's name to its tool's ambiguously, or leave it out. The rules' own names then decide.
import { unique } from "../base/collections.ts";
import type { LoadedPolicy } from "../engine/loaded-policy.ts";
import { MCP_RULES, rulesOf } from "../engine/index-keys.ts";
import type { McpTool } from "../host/events.ts";
import { canonicalCapability } from "../kinds/capability/rule.ts";

const capabilityOf = ({ server = "unknown", tool }: McpTool): string => `mcp.${server}.${tool}`;

/** The capabilities of a call that may be any of `candidates`: those whose server a rule names, or else the first. */
export function mcpCapabilities(candidates: readonly McpTool[], policies: readonly LoadedPolicy[]): string[] {
  const patterns = policies
    .flatMap(({ ruleIndex }) => rulesOf(ruleIndex, "capability", [MCP_RULES]))
    .flatMap(({ capabilities, except }) => [...capabilities, ...except])
    .map(({ text }) => canonicalCapability(text));
  const named = candidates.flatMap(({ server, tool }): McpTool[] => {
    if (server !== undefined) {
      const start = canonicalCapability(`mcp.${server}.`);
      return patterns.some((pattern) => pattern.startsWith(start)) ? [{ server, tool }] : [];
    }
    // Only a rule that names this very tool can suggest a server.
    return unique(patterns.map((pattern) => pattern.split(".")[1]))
      .map((each) => ({ server: each, tool }))
      .filter((each) => patterns.includes(canonicalCapability(capabilityOf(each))));
  });
  return (named.length > 0 ? named : candidates.slice(0, 1)).map(capabilityOf);
}
