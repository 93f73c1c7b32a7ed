// What the checks on rewrites have in common.
import type { Rule } from "../../ir/rule.ts";
import { matchCommandRule } from "../../kinds/command/match.ts";
import type { CommandRule, Rewrite } from "../../kinds/command/rule.ts";
import { viewOf } from "../../patterns/command-view.ts";
import { applyEdits } from "../../patterns/rewrite.ts";
import type { AnalysisContext } from "../context.ts";

export type RewriteRule = CommandRule & { readonly rewrite: Rewrite };

export function isRewrite(rule: Rule): rule is RewriteRule {
  return rule.action === "rewrite" && rule.rewrite !== undefined;
}

export function rewritesIn(analysis: AnalysisContext): RewriteRule[] {
  return analysis.rules.filter(isRewrite);
}

/** A command as this rule alone would rewrite it. */
export function rewrittenBy(rule: CommandRule, argv: readonly string[]): string[] {
  return applyEdits(argv, matchCommandRule(rule, viewOf(argv))?.rewrite?.edits ?? []);
}
