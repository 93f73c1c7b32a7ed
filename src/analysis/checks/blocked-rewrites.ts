import { quoted } from "../../base/text.ts";
import { shownCommand } from "../../engine/commands.ts";
import type { CommandPattern } from "../../ir/patterns.ts";
import type { Rule } from "../../ir/rule.ts";
import { EMPTY_SYSTEM } from "../../ir/system.ts";
import { commandView } from "../../patterns/command-view.ts";
import { literalsOf, matchesWord } from "../../patterns/wildcard.ts";
import { effectsOfScript } from "../../shell/effects.ts";
import { scriptOf } from "../../shell/quote.ts";
import { conflictOf, deadRuleOf, type Finding, findingsOf, namesOf } from "../finding.ts";
import { Undecided } from "../solver/logic/fuel.ts";
import type { Model } from "../solver/logic/formula.ts";
import { patternOf } from "../solver/sets/commands.ts";
import { samePriority } from "../precedence.ts";
import type { AnalysisContext } from "../context.ts";
import { replay, requestOf, ruleIndexFor } from "../witness.ts";
import { type RewriteRule, rewritesIn, rewrittenBy } from "./rewrites.ts";

/**
 * The pattern of a rewrite's results: the replacement, with the old pattern's constraints on the words that are kept.
 */
function resultOf(
  { operands, flags, closed }: CommandPattern,
  { rewrite: { pattern, words } }: RewriteRule,
): CommandPattern {
  const firstKept = operands.findIndex((word) => !literalsOf(word));
  const kept = firstKept < 0 ? [] : operands.slice(firstKept);
  const staysInPlace = kept.every((word) => word.every((alternative) => alternative.length > 1));
  const absent = flags.filter((flag) => flag.absent && !words.some((word) => matchesWord(flag.name, word)));
  return {
    ...pattern,
    operands: [...pattern.operands, ...(staysInPlace ? kept : [])],
    flags: [...pattern.flags, ...absent],
    closed: closed && staysInPlace && flags.every((flag) => flag.absent),
  };
}

/**
 * The commands that a rewrite's result runs: the result itself, and any that it wraps, as `npx vitest` wraps `vitest`.
 */
function resultsOf(rule: RewriteRule): CommandPattern[][] {
  const wrapped = effectsOfScript(scriptOf(rule.rewrite.words), EMPTY_SYSTEM.root, EMPTY_SYSTEM).flatMap((effect) =>
    effect.kind === "command" && effect.wrappers.length > 0 ? [[patternOf(commandView(effect.invocation))]] : [],
  );
  return [rule.commands.map((pattern) => resultOf(pattern, rule)), ...wrapped];
}

function bansOn(analysis: AnalysisContext, rule: RewriteRule, counts: (ban: Rule) => boolean): Rule[] | undefined {
  for (const commands of resultsOf(rule)) {
    const goal = analysis.exact({ ...rule, commands, except: [], rewrite: undefined });
    const bans = analysis.coverOf("command", goal, (ban) =>
      ban.action === "block" && counts(ban) ? () => analysis.inForce(ban) : undefined,
    );
    if (bans) return bans;
  }
  return undefined;
}

function blockedRewrite(analysis: AnalysisContext, rule: RewriteRule, example: Model): Finding | undefined {
  const anyBans = bansOn(analysis, rule, () => true);
  if (!anyBans) return undefined;
  const peerBans = bansOn(analysis, rule, (ban) => samePriority(ban, rule));
  const bans = peerBans ?? anyBans;
  const witness = requestOf("command", example);
  if (!replay(ruleIndexFor([rule, ...bans]), witness).matches.some((match) => match.rule !== rule))
    throw new Undecided();

  const detail = `every command that ${quoted(rule.id)} gives is blocked by ${namesOf(bans)}`;
  const result = quoted(shownCommand(rewrittenBy(rule, witness.argv ?? [])));
  const evidence = (shown: string): string => `${shown} becomes ${result}, which is blocked`;
  const fix = `rewrite to a command that is allowed, or make ${quoted(rule.id)} a \`block\``;
  return (peerBans ? conflictOf : deadRuleOf)({ rules: [rule, ...bans], witness, detail, evidence, fix });
}

/** Reports a rewrite whose results are all blocked. */
export function blockedRewrites(analysis: AnalysisContext): Finding[] {
  return rewritesIn(analysis).flatMap((rule) => {
    const example = analysis.exampleOf(rule);
    if (!example || example === "undecided") return [];
    const answer = analysis.fuel.ask(() => blockedRewrite(analysis, rule, example));
    return findingsOf(answer, `every command that ${quoted(rule.id)} gives is blocked`, rule);
  });
}
