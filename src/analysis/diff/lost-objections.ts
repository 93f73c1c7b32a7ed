// A request gets a milder answer only if a rule that objected to it has changed, or a new rule overrides that one. So
// the work grows with the change, and not with the policy.
import { unique } from "../../base/collections.ts";
import type { Rule, RuleKind } from "../../ir/rule.ts";
import { isStricter, outranks } from "../precedence.ts";
import { all, ALWAYS, type Formula, type Model, not } from "../solver/logic/formula.ts";
import { Undecided } from "../solver/logic/fuel.ts";
import { search } from "../solver/logic/search.ts";
import { effectKindsOf, effectOf, effectsOf } from "../solver/sets/effects.ts";
import { EXACT } from "../solver/sets/rules.ts";
import { PATH } from "../solver/variables/text.ts";
import { newExceptions } from "./atoms.ts";
import type { Losses, RuleChange } from "./change.ts";
import { notBelowFile } from "./file-names.ts";
import { type DiffPair, lossOn, POSSIBLE } from "./side.ts";

/** An objection that may be lost. `under` is a new rule or exception, to which the search is restricted. */
interface PossibleLoss {
  readonly atom: Rule;
  readonly under?: Rule;
}

function lossIn(
  pair: DiffPair,
  { atom, under }: PossibleLoss,
  kind: RuleKind,
  certain: boolean,
): RuleChange | undefined {
  const { strict, lax, fuel, fileNames } = pair;
  const focus = under ? effectsOf(under, kind, EXACT) : ALWAYS;
  const refine = (model: Model): Formula | undefined => {
    const stillObjected = lax.coverageAtLeastAsStrict(atom, kind, model);
    return stillObjected ? not(stillObjected) : notBelowFile(model, [PATH], fileNames);
  };
  const accept = (model: Model): RuleChange | undefined => {
    const request = effectOf(kind, model);
    const loss = request && lossOn(pair, atom, request);
    if (request && !loss) throw new Undecided();
    return loss;
  };
  const goal = all([effectsOf(atom, kind, certain ? EXACT : POSSIBLE), focus, strict.notOverridden(atom, kind)]);
  return search({ goal, refine, accept }, fuel);
}

/** Certain matches are tried first, since they make better witnesses. */
function lossOf(pair: DiffPair, possibleLoss: PossibleLoss): RuleChange | "undecided" | undefined {
  let isOpen = false;
  for (const certain of [true, false]) {
    for (const kind of effectKindsOf(possibleLoss.atom)) {
      const answer = pair.fuel.ask(() => lossIn(pair, possibleLoss, kind, certain));
      if (answer === "undecided") isOpen = true;
      else if (answer) return answer;
    }
  }
  return isOpen ? "undecided" : undefined;
}

function overriddenBy({ strict }: DiffPair, under: Rule): PossibleLoss[] {
  const near = effectKindsOf(under).flatMap((kind) => strict.around(kind, effectsOf(under, kind, EXACT)));
  return unique(near).flatMap((atom) => (outranks(under, atom) && isStricter(atom, under) ? { atom, under } : []));
}

/** One witness for each pattern that no longer holds in full, and for each new exception to it. */
export function lostObjections(pair: DiffPair): Losses {
  const { strict, lax, fuel } = pair;
  const changes: RuleChange[] = [];
  const undecided: string[] = [];
  const examine = (possibleLoss: PossibleLoss): boolean => {
    const loss = lossOf(pair, possibleLoss);
    if (loss === "undecided") undecided.push(possibleLoss.atom.id);
    else if (loss) changes.push(loss);
    return loss !== undefined && loss !== "undecided";
  };

  for (const atom of strict.atomsMissingFrom(lax).filter(({ action }) => action !== "allow")) {
    const now = examine({ atom }) ? lax.ruleNamed(atom.id) : undefined;
    for (const under of now ? newExceptions(atom, now) : []) examine({ atom, under });
  }
  for (const under of lax.atomsMissingFrom(strict).filter((atom) => strict.isOutrankedBy(atom))) {
    const possibleLosses = fuel.ask(() => overriddenBy(pair, under));
    if (possibleLosses === "undecided") undecided.push(under.id);
    else for (const possibleLoss of possibleLosses) examine(possibleLoss);
  }
  return { changes, undecided };
}
