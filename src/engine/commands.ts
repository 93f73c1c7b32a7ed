import { maxBy } from "../base/collections.ts";
import { clipped, quoted } from "../base/text.ts";
import type { CommandEffect } from "../ir/effect.ts";
import { type Invocation, UNKNOWN } from "../ir/invocation.ts";
import type { CommandPattern } from "../ir/patterns.ts";
import type { CommandRule } from "../ir/rule.ts";
import { matchCommand, wordCount } from "../patterns/command.ts";
import { commandView } from "../patterns/command-view.ts";
import { isInNewForm, isWrappedAsAsked, rewriteEdits } from "../patterns/rewrite.ts";
import { scriptOf } from "../shell/quote.ts";
import { matchCapabilities } from "./capabilities.ts";
import { commandKeys } from "./index-keys.ts";
import { rulesOf } from "./rule-index.ts";
import { governs, holds, type EvalContext } from "./context.ts";
import { combine, type Match, type Verdict, verdictOf } from "./verdict.ts";

export type PatternMatch = Pick<Match, "certain" | "pattern" | "rewrite">;

/** A command as text, with a mark for what is known only when it runs. */
export function shownCommand(argv: readonly string[]): string {
  return scriptOf(argv.map((word) => word.replaceAll(UNKNOWN, "…")));
}

function matchPattern(
  { rewrite }: CommandRule,
  pattern: CommandPattern,
  view: Invocation,
  wrappers: readonly Invocation[],
): PatternMatch[] {
  const match = matchCommand(pattern, view);
  if (!match) return [];
  if (!rewrite) return [{ certain: match.certain, pattern: pattern.text }];
  const isWrapped = wrappers.some((wrapper) => isWrappedAsAsked(rewrite, pattern, view, commandView(wrapper)));
  if (isWrapped || isInNewForm(rewrite, match, view)) return [];
  const edits = rewriteEdits(rewrite, pattern, match, view);
  return [{ certain: match.certain, pattern: pattern.text, rewrite: { edits, words: wordCount(pattern) } }];
}

/** Holds a rule's patterns and exceptions against a command's view, whatever its condition and folder. */
export function matchCommandRule(
  rule: CommandRule,
  view: Invocation,
  wrappers: readonly Invocation[] = [],
): PatternMatch | undefined {
  const matches = rule.commands.flatMap((pattern) => matchPattern(rule, pattern, view, wrappers));
  const certainOnes = matches.filter(({ certain }) => certain);
  const best = maxBy(certainOnes.length > 0 ? certainOnes : matches, ({ rewrite }) => rewrite?.words ?? 0);
  if (!best) return undefined;
  const exceptions = rule.except.flatMap((pattern) => matchCommand(pattern, view) ?? []);
  return exceptions.some(({ certain }) => certain)
    ? undefined
    : { ...best, certain: best.certain && exceptions.length === 0 };
}

function inLowerCase(pattern: CommandPattern): CommandPattern {
  return { ...pattern, program: pattern.program.map((pieces) => pieces.map((piece) => piece.toLowerCase())) };
}

/** Where the file system ignores case, `Git` starts `git`. */
function matchInAnyCase(
  context: EvalContext,
  rule: CommandRule,
  view: Invocation,
  { wrappers }: CommandEffect,
): PatternMatch | undefined {
  const match = matchCommandRule(rule, view, wrappers);
  const names = [view.program, ...rule.commands.flatMap(({ program }) => program.flat())].join();
  if (match || names === names.toLowerCase() || !context.system.ignoresCase()) return match;
  const rewrite = rule.rewrite && { ...rule.rewrite, pattern: inLowerCase(rule.rewrite.pattern) };
  const folded = { ...rule, commands: rule.commands.map(inLowerCase), except: rule.except.map(inLowerCase), rewrite };
  return matchCommandRule(folded, { ...view, program: view.program.toLowerCase() }, wrappers);
}

/** Judges a command once with each capability that it carries, so that leave for one URL is no leave for the next. */
export function evaluateCommand(context: EvalContext, command: CommandEffect): Verdict {
  const { argv } = command.invocation;
  const view = commandView(command.invocation, context.system.home);
  const place = context.resolvedPath(command.cwd);
  const subject = quoted(clipped(shownCommand(argv.slice(0, 40)), 120));
  const matched = rulesOf(context.ruleIndex, "command", commandKeys(view)).flatMap((rule) => {
    const match = governs(rule, place) ? matchInAnyCase(context, rule, view, command) : undefined;
    return match ? [{ ...match, rule, subject, command }] : [];
  });

  const run = { name: "shell.run", input: { argv } };
  const carried = command.capabilities.length > 0 ? command.capabilities.map((use) => [run, use]) : [[run]];
  return combine(
    carried.map((uses) => {
      const input = { argv, ...uses[1]?.input };
      const byCommand = matched.flatMap((match) => {
        const truth = holds(match.rule.condition, context, input, command);
        return truth === false ? [] : { ...match, certain: match.certain && truth === true };
      });
      return verdictOf([...byCommand, ...matchCapabilities(context, { place, uses, subject, command })]);
    }),
  );
}
