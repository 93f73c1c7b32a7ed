import type { Request } from "../../ir/request.ts";
import type { Rule } from "../../ir/rule.ts";
import { isRewrite, type RewriteRule } from "../checks/rewrites.ts";
import { all, type Formula } from "../solver/logic/formula.ts";
import { search } from "../solver/logic/search.ts";
import { matchedBy } from "../solver/sets/commands.ts";
import { EXACT, requestsOf } from "../solver/sets/rules.ts";
import { isStricter } from "../precedence.ts";
import { requestOf } from "../witness.ts";
import { type Losses, lossesAmong, type Redirection, type RuleChange } from "./change.ts";
import { type DiffPair, lossOn, type DiffSide } from "./side.ts";

function commandIn(goal: Formula, { fuel }: DiffPair): Request | undefined {
  return search({ goal, accept: (model) => requestOf("command", model) }, fuel);
}

function rewritesAround(side: DiffSide, rule: Rule): RewriteRule[] {
  return side.around("command", requestsOf(rule, EXACT)).filter(isRewrite);
}

/**
 * A rewritten command is evaluated again, so a ban on the old result no longer stops a command that is rewritten
 * elsewhere.
 */
function bansMissed(pair: DiffPair, old: RewriteRule, shared: Request): RuleChange[] {
  const results = matchedBy(old.rewrite.pattern, true);
  const bans = pair.strict
    .around("command", results)
    .filter((each) => each.kind === "command" && isStricter(each, old));
  return bans.flatMap((ban) => {
    const banned = commandIn(all([results, requestsOf(ban, EXACT)]), pair);
    const kept = banned?.argv?.filter((word) => !old.rewrite.words.includes(word)) ?? [];
    return lossOn(pair, ban, { ...shared, ...banned, argv: [...(shared.argv ?? []), ...kept] }) ?? [];
  });
}

function redirectionsOf(pair: DiffPair, old: RewriteRule, now: RewriteRule): (Redirection | RuleChange)[] {
  const witness = commandIn(all([requestsOf(old, EXACT), requestsOf(now, EXACT)]), pair);
  if (!witness) return [];
  const [before, after] = [pair.strict.decide(witness).rewrite, pair.lax.decide(witness).rewrite];
  if (before === after) return [];
  const missed = bansMissed(pair, old, witness);
  return before === undefined || after === undefined ? missed : [{ rule: now.id, witness, before, after }, ...missed];
}

/** The commands that are rewritten to another command than they were, and the objections that are lost by it. */
export function redirections(pair: DiffPair): Losses & { readonly redirected: readonly Redirection[] } {
  const { strict, lax, fuel } = pair;
  const gone = new Set(strict.atomsMissingFrom(lax));
  const { changes, undecided } = lossesAmong(
    [...gone, ...lax.atomsMissingFrom(strict)].filter(isRewrite),
    fuel,
    (atom) =>
      gone.has(atom)
        ? rewritesAround(lax, atom).flatMap((now) => redirectionsOf(pair, atom, now))
        : rewritesAround(strict, atom).flatMap((old) => redirectionsOf(pair, old, atom)),
  );
  return {
    changes: changes.filter((each): each is RuleChange => "setting" in each),
    redirected: changes.filter((each) => !("setting" in each)),
    undecided,
  };
}
