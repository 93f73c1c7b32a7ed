import { groupBy, sortedBy, unique, uniqueBy } from "../../base/collections.ts";
import { quoted } from "../../base/text.ts";
import { rewriteLoop } from "../../diagnostics/catalogue/analysis.ts";
import { shownCommand } from "../../engine/commands.ts";
import { type RuleIndex, ruleIndexOf } from "../../engine/rule-index.ts";
import { rewrittenArgv } from "../../engine/scripts.ts";
import type { Match } from "../../engine/verdict.ts";
import type { Request } from "../../ir/request.ts";
import type { Rule } from "../../ir/rule.ts";
import { viewOf } from "../../patterns/command-view.ts";
import { conflictOf, type Finding, findingsOf, labelsOf, namesOf } from "../finding.ts";
import { all, type Model } from "../solver/logic/formula.ts";
import { matchedBy, patternOf } from "../solver/sets/commands.ts";
import type { AnalysisContext } from "../context.ts";
import { replay, REPLAY_COST, requestOf } from "../witness.ts";
import { type RewriteRule, rewritesIn } from "./rewrites.ts";

interface Cycle {
  /** Sorted by id. */
  readonly rules: readonly Rule[];
  readonly witness: Request;
  /** The commands that it passes through, in words. */
  readonly trail: string;
}

/** Leaves out the steps that only lead into the cycle. */
function cycleIn(steps: readonly Match[], { context }: Request): Cycle {
  const results = steps.map((step) => shownCommand(rewrittenArgv(step)));
  const start = steps.findIndex(({ command }) => shownCommand(command?.invocation.argv ?? []) === results.at(-1));
  const from = Math.max(0, start);
  const argv = steps[from]?.command?.invocation.argv ?? [];
  const shown = [shownCommand(argv), ...results.slice(from, start < 0 ? 3 : undefined)].map(quoted);
  return {
    rules: sortedBy(unique(steps.slice(from).map(({ rule }) => rule)), ({ id }) => id),
    witness: { argv, ...(context && { context }) },
    trail: `${shown[0]} becomes ${shown.slice(1).join(", then ")}${start < 0 ? ", and so on" : " again"}`,
  };
}

/**
 * Follows the rewrites from a rule's example. With `widen`, where they stop it adds to the command what another rewrite
 * needs: `a -p` to `b -p` and `b -q` to `a -q` form a cycle only for `a -p -q`.
 */
function cycleFrom(
  analysis: AnalysisContext,
  rule: Rule,
  example: Model,
  ruleIndex: RuleIndex,
  widen: boolean,
): Cycle | undefined {
  const requests = [requestOf("command", example)];
  const tried = new Set([rule]);
  for (const request of requests) {
    analysis.fuel.spend(REPLAY_COST);
    const { endless, rewritten } = replay(ruleIndex, request);
    const last = rewritten?.steps.at(-1);
    if (endless) return cycleIn(rewritten?.steps ?? [], request);
    if (!last || !widen) continue;
    const end = patternOf(viewOf(rewrittenArgv(last)));
    const reached: Rule = { ...(rule as RewriteRule), commands: [end], except: [], rewrite: undefined };
    for (const next of analysis.neighboursOf(reached).filter((each) => each.action === "rewrite" && !tried.has(each))) {
      const goal = all([matchedBy(end, true), analysis.exact(next)]);
      const longer = analysis.find({ goal, inside: [next] });
      if (!longer) continue;
      tried.add(next);
      requests.push(longer.request);
    }
  }
  return undefined;
}

/** Whether a rewrite removes a word that some rewrite adds. Every cycle has such a rule. */
function isUndone({ commands, rewrite }: RewriteRule, putIn: ReadonlySet<string>): boolean {
  const named = commands.flatMap(({ program, operands, flags }) => [
    program,
    ...operands,
    ...flags.map(({ name }) => name),
  ]);
  return named.flat(2).some((word) => putIn.has(word) && !rewrite.words.includes(word));
}

function cyclesAmong(
  analysis: AnalysisContext,
  rules: readonly RewriteRule[],
  report: (cycle: Cycle) => Finding | undefined,
): Finding[] {
  const ruleIndex = ruleIndexOf({ layers: [], rules });
  const views = rules.map(({ rewrite }) => viewOf(rewrite.words));
  const putIn = new Set(
    views.flatMap(({ program, operands, flags }) => [
      program,
      ...[...operands, ...flags].flatMap(({ spellings }) => spellings),
    ]),
  );
  const findings = rules.flatMap((rule) => {
    const example = analysis.exampleOf(rule);
    if (!example || example === "undecided") return [];
    const answer = analysis.fuel.ask(() => {
      const cycle = cycleFrom(analysis, rule, example, ruleIndex, isUndone(rule, putIn));
      return cycle && report(cycle);
    });
    return findingsOf(answer, `the rewrites that follow ${quoted(rule.id)} come to an end`, rule);
  });
  return uniqueBy(findings, ({ rule }) => rule);
}

/** Reports rewrite cycles within a layer, as conflicts. */
export function rewriteCycles(analysis: AnalysisContext): Finding[] {
  const report = ({ rules: [first, ...others], witness, trail }: Cycle): Finding | undefined =>
    first &&
    conflictOf({
      rules: [first, ...others],
      witness,
      detail: `the rewrites of ${namesOf([first, ...others])} never come to an end`,
      evidence: () => trail,
      fix: "settle on one form of the command, and rewrite only towards it",
    });
  const layers = [...groupBy(rewritesIn(analysis), ({ layer }) => layer).values()];
  return layers.flatMap((rules) => cyclesAmong(analysis, rules, report));
}

/** Reports rewrite cycles across layers. They are not conflicts, since layers have different authors. */
export function rewriteLoops(analysis: AnalysisContext): Finding[] {
  const spansLayers = (rules: readonly Rule[]): boolean => rules.some(({ layer }) => layer !== rules[0]?.layer);
  const report = ({ rules, trail }: Cycle): Finding | undefined =>
    rules[0] && spansLayers(rules)
      ? { rule: rules[0], diagnostic: rewriteLoop({ names: namesOf(rules), trail }, ...labelsOf(rules)) }
      : undefined;
  const rewrites = rewritesIn(analysis);
  return spansLayers(rewrites) ? cyclesAmong(analysis, rewrites, report) : [];
}
