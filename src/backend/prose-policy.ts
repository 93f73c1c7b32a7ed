// What the two targets that a model reads have in common.
import { groupBy } from "../base/collections.ts";
import { folderOf, isLocalLayer } from "../ir/layer.ts";
import { activeRules, type Layer, type Policy } from "../ir/policy.ts";
import type { Rule } from "../ir/rule.ts";
import { describeRule } from "./describe.ts";
import { codeSpan, phrase, quotation } from "./markdown.ts";

/** The rules worth telling. An `allow` that outranks nothing is left out, since a model would take it for leave. */
export function rulesToTell(policy: Policy): Rule[] {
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
    ({ kind, action, layer, priority }) =>
      action !== "allow" || kind === "diff_class" || priority > (lowest.get(layer) ?? Infinity),
  );
}

/** The deed, and then the reason. `label` goes between them. A rule's sentence would only say the deed again. */
export function ruleLine(rule: Rule, label = ""): string {
  const { reason = "" } = rule;
  return `${describeRule(rule, codeSpan)}${label}${reason === "" ? "" : `: ${phrase(reason)}`}`;
}

export interface Guidance {
  /** As a code span. Empty for the whole project. */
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
