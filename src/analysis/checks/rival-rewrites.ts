import { groupBy, once } from "../../base/collections.ts";
import { quoted } from "../../base/text.ts";
import { shownCommand } from "../../engine/commands.ts";
import { type RuleIndex, ruleIndexOf } from "../../engine/rule-index.ts";
import type { Request } from "../../ir/request.ts";
import type { Rule } from "../../ir/rule.ts";
import { looksLikeFlag } from "../../patterns/command-view.ts";
import { wordCount } from "../../patterns/command.ts";
import type { AnalysisContext } from "../context.ts";
import { conflictOf, type Finding, settled } from "../finding.ts";
import { outranks, samePriority } from "../precedence.ts";
import { FormulaIndex } from "../solver/logic/formula-index.ts";
import { all, type Formula, holds, type Model, not } from "../solver/logic/formula.ts";
import { replay, REPLAY_COST } from "../witness.ts";
import { type RewriteRule, rewritesIn, rewrittenBy } from "./rewrites.ts";

/** A rewrite with one of its patterns. */
type Piece = RewriteRule & { readonly words: number };

/** Where a command ends up if `first` goes first. The order of flags makes no difference. */
function endOf(first: Rule & Piece, { argv = [], context }: Request, ruleIndex: RuleIndex): string {
  const next = rewrittenBy(first, argv);
  const words = (replay(ruleIndex, { argv: next, context }).rewritten?.script ?? shownCommand(next)).split(" ");
  return [...words.filter((word) => !looksLikeFlag(word)), ...words.filter(looksLikeFlag).toSorted()].join(" ");
}

function rivalsIn(survey: AnalysisContext, rules: readonly RewriteRule[]): Finding[] {
  const { fuel } = survey;
  const pieces = rules.flatMap((rule) =>
    rule.commands.map((each): Piece => ({ ...rule, commands: [each], words: wordCount(each) })),
  );
  const index = new FormulaIndex<Piece>(pieces, survey.exact);
  const ruleIndex = once(() => ruleIndexOf({ layers: [], rules }));

  const conflictBetween = (a: Piece, b: Piece): Finding | undefined => {
    const goesFirst = (other: Piece): boolean =>
      outranks(other, a) || (samePriority(other, a) && other.words > a.words);
    const refine = (model: Model): Formula | undefined => {
      const winner = [...index.at(model, fuel)].find(
        (other) => goesFirst(other) && holds(survey.exact(other), model, fuel),
      );
      return winner && not(survey.exact(winner));
    };
    const witness = survey.find({ goal: all([survey.exact(a), survey.exact(b)]), refine, inside: [a, b] })?.request;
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

  return pieces.flatMap((piece) => {
    const answer = fuel.askMany(() => {
      for (const other of index.around(survey.exact(piece), fuel)) {
        const isRival = other.id < piece.id && samePriority(other, piece) && other.words === piece.words;
        const found = isRival ? fuel.ask(() => conflictBetween(piece, other)) : undefined;
        if (found) return found;
      }
      return undefined;
    });
    return settled(answer, `another rewrite contradicts ${quoted(piece.id)}`, piece);
  });
}

/** Two rewrites with equally long patterns may share a command only if it ends up the same whichever goes first. */
export function rivalRewrites(survey: AnalysisContext): Finding[] {
  const layers = [...groupBy(rewritesIn(survey), ({ layer }) => layer).values()];
  return layers.flatMap((rules) => (rules.length > 1 ? rivalsIn(survey, rules) : []));
}
