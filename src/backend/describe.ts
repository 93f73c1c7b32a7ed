// The policy in words, for the terminal and for the targets that a model reads.
import { alternatives, type Quote } from "../ir/kind.ts";
import { folderOf, isLocalLayer } from "../ir/layer.ts";
import { activeRules, type Layer, type Policy, priorityRanges } from "../ir/policy.ts";
import { definitionOf } from "../ir/rule-spec.ts";
import type { Rule } from "../ir/rule.ts";
import { codeSpan, phrase, quotation } from "./markdown.ts";

/** What a rule is about, as a verb phrase: "run `npm` in `web/`". */
export function describeRule(rule: Rule, quote: Quote): string {
  const folder = folderOf(rule.layer);
  return [
    definitionOf(rule).describe(rule, quote),
    folder !== "" && ` in ${quote(`${folder}/`)}`,
    rule.condition && ` when ${quote(rule.condition.text)}`,
    "except" in rule && rule.except.length > 0 && `, except ${alternatives(rule.except, quote)}`,
    rule.kind === "command" && rule.rewrite && `; use ${quote(rule.rewrite.text)} instead`,
  ]
    .filter((part) => typeof part === "string")
    .join("");
}

/**
 * The rules to tell a model. An `allow` that outranks nothing is left out, since a model would read it as a permission.
 */
export function rulesForModel(policy: Policy): Rule[] {
  const rules = activeRules(policy).filter(({ layer }) => !isLocalLayer(layer));
  const ofObjections = priorityRanges(rules.filter(({ action }) => action !== "allow"));
  const outranksOne = ({ layer, priority }: Rule): boolean => priority > (ofObjections.get(layer)?.low ?? Infinity);
  return rules.filter((rule) => rule.action !== "allow" || definitionOf(rule).label || outranksOne(rule));
}

/**
 * The rule in words, then `label`, then its reason. An adopted rule's sentence is left out, since it repeats the rule.
 */
export function ruleLine(rule: Rule, label = ""): string {
  const { reason = "" } = rule;
  return `${describeRule(rule, codeSpan)}${label}${reason === "" ? "" : `: ${phrase(reason)}`}`;
}

export interface Guidance {
  /** The folder as a code span, or empty for the whole project. */
  readonly folder: string;
  readonly quotation: string;
}

export function guidanceOf(layers: readonly Layer[]): Guidance[] {
  return layers.flatMap(({ name, guidance }) => {
    const folder = folderOf(name);
    if (!guidance || isLocalLayer(name)) return [];
    return { folder: folder && codeSpan(`${folder}/`), quotation: quotation(guidance) };
  });
}
