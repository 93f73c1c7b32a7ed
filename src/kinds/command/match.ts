import { maxBy } from "../../base/collections.ts";
import { type EvalContext, governs, holds } from "../../engine/context.ts";
import { type KeyChoice, rulesOf } from "../../engine/index-keys.ts";
import type { CommandSubject, KindMatcher } from "../../engine/matchers.ts";
import type { Match } from "../../engine/verdict.ts";
import type { CommandEffect } from "../../ir/effect.ts";
import type { Invocation } from "../../ir/invocation.ts";
import type { CommandPattern } from "../../ir/patterns.ts";
import { commandView } from "../../patterns/command-view.ts";
import { matchCommand, wordCount } from "../../patterns/command.ts";
import { isInNewForm, isWrappedAsAsked, rewriteEdits } from "../../patterns/rewrite.ts";
import { literalsOf } from "../../patterns/wildcard.ts";
import type { CommandRule } from "./rule.ts";

type PatternMatch = Pick<Match, "certain" | "pattern" | "rewrite">;

// Keys are in lower case, so that the same index serves a file system that ignores case.
function commandChoices({ program, operands, flags }: CommandPattern): KeyChoice[] {
  const programs = literalsOf(program)?.map((name) => name.toLowerCase());
  if (!programs) return [["run"]];
  const firstMayBeValue = flags.some(({ beforeOperand }) => beforeOperand === 0);
  const firsts = operands[0] && !firstMayBeValue ? literalsOf(operands[0]) : undefined;
  return programs.flatMap((name) => firsts?.map((first) => [`run ${name} ${first}`]) ?? [[`run ${name}`]]);
}

function commandKeys({ program, operands }: Invocation): string[] {
  const firstCertain = operands.findIndex(({ uncertain }) => !uncertain);
  const firsts = operands
    .slice(0, firstCertain < 0 ? undefined : firstCertain + 1)
    .flatMap(({ spellings }) => spellings);
  const run = `run ${program.toLowerCase()}`;
  return ["run", run, ...firsts.map((first) => `${run} ${first}`)];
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

/** Matches a rule's patterns and exceptions against a command, ignoring the rule's condition and folder. */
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

/** A command is a subject once for each capability that it carries, and its patterns are matched only once. */
const matchesByView = new WeakMap<Invocation, Match[]>();

function matchPatterns(context: EvalContext, { command, view, location, description }: CommandSubject): Match[] {
  return rulesOf(context.ruleIndex, "command", commandKeys(view)).flatMap((rule) => {
    const match = governs(rule, location) ? matchInAnyCase(context, rule, view, command) : undefined;
    return match ? { rule, subject: description, command, ...match } : [];
  });
}

export const commandMatcher: KindMatcher<CommandRule> = {
  indexKeys: (rule) => rule.commands.flatMap(commandChoices),
  match(context, subject) {
    if (subject.kind !== "command") return [];
    const matches = matchesByView.get(subject.view) ?? matchPatterns(context, subject);
    matchesByView.set(subject.view, matches);
    return matches.flatMap((match) => {
      const truth = holds(match.rule.condition, context, subject.input, subject.command);
      return truth === false ? [] : { ...match, certain: match.certain && truth === true };
    });
  },
};
