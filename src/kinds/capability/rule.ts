import type { Action } from "../../ir/action.ts";
import { alternatives, type KindDefinition, textsOf } from "../../ir/kind.ts";
import type { CapabilityPattern } from "../../ir/patterns.ts";
import type { RuleBase } from "../../ir/rule.ts";

export interface CapabilityRule extends RuleBase {
  readonly kind: "capability";
  readonly action: Exclude<Action, "rewrite">;
  readonly capabilities: readonly CapabilityPattern[];
  readonly except: readonly CapabilityPattern[];
}

export const capabilityDefinition: KindDefinition<CapabilityRule> = {
  reads: "call",
  toSpec: (rule) => ({ capability: textsOf(rule.capabilities), except: textsOf(rule.except) }),
  describe: (rule, quote) => `use ${alternatives(rule.capabilities, quote)}`,
};

/** Codex sends `_` for each `-` in the name of an MCP server or tool, so in those names the two are the same. */
export function canonicalCapability(name: string): string {
  return name.startsWith("mcp.") ? name.replaceAll("-", "_") : name;
}
