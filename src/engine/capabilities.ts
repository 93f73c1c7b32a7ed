import type { CapabilityUse } from "../ir/effect.ts";
import type { CapabilityPattern } from "../ir/patterns.ts";
import type { CapabilityRule } from "../ir/rule.ts";
import type { Place } from "../patterns/glob.ts";
import { matchesWildcard } from "../patterns/wildcard.ts";
import { capabilityKeys } from "./index-keys.ts";
import { rulesOf } from "./rulebook.ts";
import { governs, holds, type Scene } from "./scene.ts";
import type { Match } from "./verdict.ts";

/** What carries a capability: a command, a path or a call. */
export interface Carrier extends Pick<Match, "subject" | "command"> {
  /** Where it happens, for the sake of folder layers. */
  readonly place: Place;
  /** Everything that it carries. A rule's exception for one of them spares the whole. */
  readonly uses: readonly CapabilityUse[];
}

function naming(patterns: readonly CapabilityPattern[], { name }: CapabilityUse): CapabilityPattern | undefined {
  return patterns.find((pattern) => matchesWildcard(pattern.name, name));
}

function matchRule(scene: Scene, rule: CapabilityRule, use: CapabilityUse, carrier: Carrier): Match[] {
  const { place, uses, subject, command } = carrier;
  const pattern = naming(rule.capabilities, use);
  if (!pattern || !governs(rule, place) || uses.some((each) => naming(rule.except, each))) return [];
  const truth = holds(rule.condition, scene, use.input, command);
  return truth === false ? [] : [{ rule, sure: truth === true, pattern: pattern.text, subject, command }];
}

export function matchCapabilities(scene: Scene, carrier: Carrier): Match[] {
  return carrier.uses.flatMap((use) =>
    rulesOf(scene.rulebook, "capability", capabilityKeys(use.name)).flatMap((rule) =>
      matchRule(scene, rule, use, carrier),
    ),
  );
}
