// Shared by the two targets that a model reads: the AGENTS.md block and the Guardian prompt.
import { groupBy } from "../base/collections.ts";
import { folderOf, isLocalLayer } from "../ir/layer.ts";
import { activeRules, type Layer, type Policy } from "../ir/policy.ts";
import { definitionOf } from "../ir/rule-spec.ts";
import type { Rule } from "../ir/rule.ts";
import { describeRule } from "./describe.ts";
import { codeSpan, phrase, quotation } from "./markdown.ts";

/**
 * The rules to tell a model. An `allow` that outranks nothing is left out, since a model would read it as a permission.
 */
export function rulesForModel(policy: Policy): Rule[] {
  const rules = activeRules(policy).filter(({ layer }) => !isLocalLayer(layer));
  const objections = groupBy(
    rules.filter(({ action }) => action !== "allow"),
    ({ layer }) => layer,
  );
  const lowest = new Map(
    Array.from(objections, ([layer, own]) => [
      layer,
      own.reduce((least, { priority }) => Math.min(least, priority), Infinity),
    ]),
  );
  return rules.filter(
    (rule) =>
      rule.action !== "allow" || definitionOf(rule).label || rule.priority > (lowest.get(rule.layer) ?? Infinity),
  );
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
