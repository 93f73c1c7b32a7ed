// What the checks on rewrites have in common.
import { matchCommandRule } from "../../engine/commands.ts";
import type { CommandRule, Rewrite, Rule } from "../../ir/rule.ts";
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

/** What this rule alone makes of a command. */
export function rewrittenBy(rule: CommandRule, argv: readonly string[]): string[] {
  return applyEdits(argv, matchCommandRule(rule, viewOf(argv))?.rewrite?.edits ?? []);
}
