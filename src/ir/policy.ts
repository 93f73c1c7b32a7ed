import { POLICY_FILE, TEAM_FILE } from "./files.ts";
import { BUILTIN, isOrgLayer, isLocalLayer, isPackLayer, isPresetLayer } from "./layer.ts";
import type { Rule } from "./rule.ts";
import { type LayerSettings, mergeSettings } from "./settings.ts";

export interface Layer {
  readonly name: string;
  /** The POLICY.md or TOML file that declares it. */
  readonly file?: string;
  readonly settings: LayerSettings;
  /** The Markdown under the frontmatter. */
  readonly guidance?: string;
}

/** `rules` holds those of every layer, the ones that settings stand for and the waived ones included. */
export interface Policy {
  readonly layers: readonly Layer[];
  readonly rules: readonly Rule[];
}

/** The one rule that neither a waiver nor the bypass switches off. */
export const EMAIL_RULE = `${BUILTIN}:email`;

/** Whether a rule binds under the bypass, and cannot be approved in advance. */
export function isNeverLifted({ id, layer }: Rule): boolean {
  return id === EMAIL_RULE || isOrgLayer(layer);
}

export function isWaivable({ id, layer }: Rule): boolean {
  return (layer === BUILTIN && id !== EMAIL_RULE) || isPackLayer(layer) || isPresetLayer(layer);
}

/** The rules that are in force. */
export function activeRules(policy: Policy): Rule[] {
  const waived = new Set(mergeSettings(policy.layers).waive.map(({ rule }) => rule));
  return policy.rules.filter((rule) => !(waived.has(rule.id) && isWaivable(rule)));
}

/** The lowest and the highest priority among the rules of each layer. */
export function priorityRanges(rules: readonly Rule[]): Map<string, { readonly low: number; readonly high: number }> {
  return rules.reduce((ranges, { layer, priority }) => {
    const { low, high } = ranges.get(layer) ?? { low: priority, high: priority };
    return ranges.set(layer, { low: Math.min(low, priority), high: Math.max(high, priority) });
  }, new Map<string, { low: number; high: number }>());
}

/** The files that declare a policy's layers, and the two that would if they were added. */
export function declaringFiles({ layers }: Policy): string[] {
  return [
    ...new Set([
      POLICY_FILE,
      TEAM_FILE,
      ...layers.flatMap(({ name, file }) => (isLocalLayer(name) ? [] : (file ?? []))),
    ]),
  ];
}
