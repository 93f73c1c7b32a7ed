import type { CapabilityUse } from "../ir/effect.ts";
import type { CapabilityPattern } from "../ir/patterns.ts";
import type { CapabilityRule } from "../ir/rule.ts";
import type { ResolvedPath } from "../patterns/glob.ts";
import { matchesWildcard } from "../patterns/wildcard.ts";
import { capabilityKeys } from "./index-keys.ts";
import { rulesOf } from "./rule-index.ts";
import { governs, holds, type EvalContext } from "./context.ts";
import type { Match } from "./verdict.ts";

/** What carries a capability: a command, a path or a call. */
export interface CapabilitySource extends Pick<Match, "subject" | "command"> {
  /** Where it happens, for the sake of folder layers. */
  readonly place: ResolvedPath;
  /** Everything that it carries. A rule's exception for one of them spares the whole. */
  readonly uses: readonly CapabilityUse[];
}

function naming(patterns: readonly CapabilityPattern[], { name }: CapabilityUse): CapabilityPattern | undefined {
  return patterns.find((pattern) => matchesWildcard(pattern.name, name));
}

function matchRule(context: EvalContext, rule: CapabilityRule, use: CapabilityUse, carrier: CapabilitySource): Match[] {
  const { place, uses, subject, command } = carrier;
  const pattern = naming(rule.capabilities, use);
  if (!pattern || !governs(rule, place) || uses.some((each) => naming(rule.except, each))) return [];
  const truth = holds(rule.condition, context, use.input, command);
  return truth === false ? [] : [{ rule, certain: truth === true, pattern: pattern.text, subject, command }];
}

export function matchCapabilities(context: EvalContext, carrier: CapabilitySource): Match[] {
  return carrier.uses.flatMap((use) =>
    rulesOf(context.ruleIndex, "capability", capabilityKeys(use.name)).flatMap((rule) =>
      matchRule(context, rule, use, carrier),
    ),
  );
}
