// What the checks on rewrites have in common.
import { matchCommandRule } from "../../engine/commands.ts";
import type { CommandRule, Rewrite } from "../../ir/rule.ts";
import { viewOf } from "../../patterns/command-view.ts";
import { applyEdits } from "../../patterns/rewrite.ts";
import type { Survey } from "../survey.ts";

export type RewriteRule = CommandRule & { readonly rewrite: Rewrite };

export function rewritesIn(survey: Survey): RewriteRule[] {
  return survey.ofKind("command").filter((rule): rule is RewriteRule => rule.action === "rewrite" && !!rule.rewrite);
}

/** What this rule alone makes of a command. */
export function rewrittenBy(rule: CommandRule, argv: readonly string[]): string[] {
  return applyEdits(argv, matchCommandRule(rule, viewOf(argv))?.rewrite?.edits ?? []);
}
