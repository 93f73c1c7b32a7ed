import { governs, holds } from "../../engine/context.ts";
import { capabilityKeys, type KeyChoice, MCP_RULES, rulesOf } from "../../engine/index-keys.ts";
import type { KindMatcher } from "../../engine/matchers.ts";
import type { CapabilityUse } from "../../ir/effect.ts";
import type { CapabilityPattern } from "../../ir/patterns.ts";
import { matchesWildcard } from "../../patterns/wildcard.ts";
import { canonicalCapability, type CapabilityRule } from "./rule.ts";

function capabilityChoice({ name: [start = "", ...rest] }: CapabilityPattern): KeyChoice {
  return [`use ${rest.length === 0 ? start : start.slice(0, start.lastIndexOf(".") + 1)}`];
}

function patternFor(patterns: readonly CapabilityPattern[], { name }: CapabilityUse): CapabilityPattern | undefined {
  // A pattern that starts with `*` keeps its hyphens, so the name is also tried as it was sent.
  return patterns.find((pattern) =>
    [name, canonicalCapability(name)].some((each) => matchesWildcard(pattern.name, each)),
  );
}

export const capabilityMatcher: KindMatcher<CapabilityRule> = {
  indexKeys({ capabilities, except }) {
    const namesMcp = [...capabilities, ...except].some(({ text }) => text.startsWith("mcp."));
    return [...capabilities.map(capabilityChoice), ...(namesMcp ? [[MCP_RULES]] : [])];
  },
  match(context, subject) {
    if (!("uses" in subject)) return [];
    const { location, uses, description } = subject;
    const command = subject.kind === "command" ? subject.command : undefined;
    return uses.flatMap((use) =>
      rulesOf(context.ruleIndex, "capability", capabilityKeys(canonicalCapability(use.name))).flatMap((rule) => {
        const pattern = patternFor(rule.capabilities, use)?.text;
        if (!pattern || !governs(rule, location) || uses.some((each) => patternFor(rule.except, each))) return [];
        const truth = holds(rule.condition, context, use.input, command);
        return truth === false ? [] : { rule, certain: truth === true, pattern, subject: description, command };
      }),
    );
  },
};
