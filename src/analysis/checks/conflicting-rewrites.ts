import { groupBy, once } from "../../base/collections.ts";
import { quoted } from "../../base/text.ts";
import { shownCommand } from "../../engine/commands.ts";
import { type RuleIndex, ruleIndexOf } from "../../engine/rule-index.ts";
import type { Request } from "../../ir/request.ts";
import type { Rule } from "../../ir/rule.ts";
import { looksLikeFlag } from "../../patterns/command-view.ts";
import { wordCount } from "../../patterns/command.ts";
import type { AnalysisContext } from "../context.ts";
import { conflictOf, type Finding, findingsOf } from "../finding.ts";
import { outranks, samePriority } from "../precedence.ts";
import { FormulaIndex } from "../solver/logic/formula-index.ts";
import { all, type Formula, holds, type Model, not } from "../solver/logic/formula.ts";
import { replay, REPLAY_COST } from "../witness.ts";
import { type RewriteRule, rewritesIn, rewrittenBy } from "./rewrites.ts";

/** A rewrite with one of its patterns. */
type Atom = RewriteRule & { readonly words: number };

/** The final form of a command if `first` is applied first, with its flags sorted. */
function endOf(first: Rule & Atom, { argv = [], context }: Request, ruleIndex: RuleIndex): string {
  const next = rewrittenBy(first, argv);
  const words = (replay(ruleIndex, { argv: next, context }).rewritten?.script ?? shownCommand(next)).split(" ");
  return [...words.filter((word) => !looksLikeFlag(word)), ...words.filter(looksLikeFlag).toSorted()].join(" ");
}

function peersIn(analysis: AnalysisContext, rules: readonly RewriteRule[]): Finding[] {
  const { fuel } = analysis;
  const atoms = rules.flatMap((rule) =>
    rule.commands.map((each): Atom => ({ ...rule, commands: [each], words: wordCount(each) })),
  );
  const index = new FormulaIndex<Atom>(atoms, analysis.exact);
  const ruleIndex = once(() => ruleIndexOf({ layers: [], rules }));

  const conflictBetween = (a: Atom, b: Atom): Finding | undefined => {
    const goesFirst = (other: Atom): boolean => outranks(other, a) || (samePriority(other, a) && other.words > a.words);
    const refine = (model: Model): Formula | undefined => {
      const winner = [...index.at(model, fuel)].find(
        (other) => goesFirst(other) && holds(analysis.exact(other), model, fuel),
      );
      return winner && not(analysis.exact(winner));
    };
    const goal = all([analysis.exact(a), analysis.exact(b)]);
    const witness = analysis.find({ goal, refine, inside: [a, b] })?.request;
    if (!witness) return undefined;
    fuel.spend(2 * REPLAY_COST);
    if (endOf(a, witness, ruleIndex()) === endOf(b, witness, ruleIndex())) return undefined;
    const [one, other] = [a, b].map((rule) => quoted(shownCommand(rewrittenBy(rule, witness.argv ?? []))));
    return conflictOf({
      rules: [a, b],
      witness,
      detail: `${quoted(a.id)} and ${quoted(b.id)} rewrite one command in two ways`,
      evidence: (shown) => `${shown} would become both ${one} and ${other}`,
      fix: "remove one of the two, or give the one that should decide a higher `priority`",
    });
  };

  return atoms.flatMap((atom) => {
    const answer = fuel.askMany(() => {
      for (const other of index.around(analysis.exact(atom), fuel)) {
        const isPeer = other.id < atom.id && samePriority(other, atom) && other.words === atom.words;
        const found = isPeer ? fuel.ask(() => conflictBetween(atom, other)) : undefined;
        if (found) return found;
      }
      return undefined;
    });
    return findingsOf(answer, `another rewrite contradicts ${quoted(atom.id)}`, atom);
  });
}

/** Reports two rewrites of equal precedence that give one command different results. */
export function conflictingRewrites(analysis: AnalysisContext): Finding[] {
  const layers = [...groupBy(rewritesIn(analysis), ({ layer }) => layer).values()];
  return layers.flatMap((rules) => (rules.length > 1 ? peersIn(analysis, rules) : []));
}
