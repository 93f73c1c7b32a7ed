import { sortedBy, unique } from "../../base/collections.ts";
import { quoted } from "../../base/text.ts";
import { reasonOf } from "../../engine/explain.ts";
import { folderOf, isLocalLayer, isPresetLayer } from "../../ir/layer.ts";
import { activeRules, type Policy } from "../../ir/policy.ts";
import { definitionOf } from "../../ir/rule-spec.ts";
import type { Rule } from "../../ir/rule.ts";
import { type HostName, mergeSettings } from "../../ir/settings.ts";
import type { CapabilityRule } from "../../kinds/capability/rule.ts";
import type { CommandRule } from "../../kinds/command/rule.ts";
import type { PathRule } from "../../kinds/protected-path/rule.ts";
import { type Enforcement, OBSERVED } from "../target.ts";
import { type Overrides, withOverrides } from "./overrides.ts";

/** A rule that blocks, asks or rewrites, with no condition that a native rule has to keep. */
export type TranslatableRule = CommandRule | PathRule | CapabilityRule;

/** The native rules for one rule of the policy. */
export interface Translation<Native> {
  readonly nativeRules: readonly Native[];
  /** Why the native rules match less than the rule does. Several causes are separated by "; ". */
  readonly gap?: string;
  /** How the native rules are stricter than the rule. */
  readonly stricter?: string;
}

export type Translator<Native> = (rule: TranslatableRule, overrides: Overrides) => Translation<Native>;

export interface Translated<Native> {
  /** The rules that have a native form, in the order of their ids. */
  readonly rules: readonly { readonly rule: Rule; readonly nativeRules: readonly Native[] }[];
  readonly enforcementOf: (rule: Rule) => Enforcement;
}

export const OVERLAPS_EXCEPTION = "a native rule would also stop what an exception or a higher priority lets through";
const IGNORES_CONDITION = "a native rule also asks about the harmless uses that the condition spares";
export const NO_SUCH_RULE = "no native rule stands for this capability";
export const REFUSES_REWRITE = "a native rule can only refuse the command, and name its replacement";

export function untranslated(gap: string): Translation<never> {
  return { nativeRules: [], gap };
}

/** Concatenates the parts' native rules, and lists each of their gaps once. */
export function mergeTranslations<Native>(parts: readonly Translation<Native>[]): Translation<Native> {
  const gaps = unique(parts.flatMap(({ gap }) => gap?.split("; ") ?? []));
  return {
    nativeRules: parts.flatMap(({ nativeRules }) => nativeRules),
    gap: gaps.length > 0 ? gaps.join("; ") : undefined,
  };
}

/** Whether a preset asks about a thing apart from its harmless uses. Asking about those too is better than never asking. */
export function sparesHarmlessUses({ layer, action, condition }: Rule): boolean {
  const isSparing = /^not exists input\.(?:only|temporary)(?: or input\.only != "\w+")?$/.test(condition?.text ?? "");
  return isSparing && isPresetLayer(layer) && action === "require_approval";
}

function translateRule<Native>(rule: Rule, overrides: Overrides, translator: Translator<Native>): Translation<Native> {
  if (rule.kind !== "command" && rule.kind !== "protected_path" && rule.kind !== "capability") {
    return untranslated(`a native rule sees no ${definitionOf(rule).reads}`);
  }
  if (rule.action === "allow") return { nativeRules: [] };
  if (rule.action === "warn") return untranslated("a native rule cannot warn");
  if (rule.condition && !sparesHarmlessUses(rule)) return untranslated("a native rule cannot have a condition");
  // A path rule's patterns already include the folder.
  if (folderOf(rule.layer) !== "" && rule.kind !== "protected_path") {
    return untranslated("a native rule cannot be kept to one folder");
  }
  const translation = translator(rule, overrides);
  if (!rule.condition) return translation;
  return { ...translation, stricter: [translation.stricter, IGNORES_CONDITION].filter(Boolean).join("; ") };
}

function enforcement(
  { nativeRules, gap, stricter }: Translation<unknown>,
  host: HostName,
  isWired: boolean,
): Enforcement {
  if (nativeRules.length > 0 && gap) return { level: "partial", reason: stricter ? `${gap}; ${stricter}` : gap };
  if (nativeRules.length > 0) {
    return stricter
      ? { level: "stricter", reason: stricter }
      : { level: "exact", reason: "a native rule says the same" };
  }
  if (!gap) return { level: "exact", reason: "it objects to nothing, and nothing is granted for it" };
  if (isWired) return { level: "hook", reason: gap };
  return { level: "advisory", reason: `${gap}, and ${quoted(host)} is not in \`hooks\`` };
}

/** Translates the active rules, apart from the built-in and personal ones, which a project does not commit. */
export function translate<Native>(policy: Policy, host: HostName, translator: Translator<Native>): Translated<Native> {
  if (mergeSettings(policy.layers).mode === "observe") return { rules: [], enforcementOf: () => OBSERVED };
  const committed = activeRules(policy).filter(({ layer }) => !isLocalLayer(layer));
  const translations = withOverrides(committed).map(([rule, overrides]) => ({
    rule,
    ...translateRule(rule, overrides, translator),
  }));
  const byId = new Map(translations.map((translation) => [translation.rule.id, translation]));
  const isWired = mergeSettings(policy.layers).hooks.includes(host);
  const native = translations.filter(({ nativeRules }) => nativeRules.length > 0);
  return {
    rules: sortedBy(native, ({ rule }) => rule.id),
    enforcementOf: ({ id }) =>
      enforcement(byId.get(id) ?? untranslated("it is no part of the project's files"), host, isWired),
  };
}

/** What the agent is told when a native rule stops it. */
export function justificationOf(rule: Rule): string {
  const reason = reasonOf(rule).replace(/(?<=[^.!?])$/, ".");
  const replacement = rule.kind === "command" && rule.rewrite ? `Use ${quoted(rule.rewrite.text)} instead.` : "";
  const advice = `${reason} ${replacement}`.trim();
  return `Policy rule ${rule.id}${advice ? `: ${advice}` : "."}`;
}

/** A string literal that is valid in both Starlark and TOML. Neither accepts a lone surrogate. */
export function stringLiteral(text: string): string {
  return JSON.stringify(text.replace(/\p{Cs}/gu, "\uFFFD")).replaceAll("\x7f", "\\u007f");
}
