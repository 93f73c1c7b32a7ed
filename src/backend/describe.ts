// A rule in words, for the targets that a model reads and for the terminal.
import { alternatives, type Quote } from "../ir/kind.ts";
import { folderOf } from "../ir/layer.ts";
import { definitionOf } from "../ir/rule-spec.ts";
import type { Rule } from "../ir/rule.ts";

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
