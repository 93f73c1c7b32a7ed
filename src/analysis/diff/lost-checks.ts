import { memoised, unique } from "../../base/collections.ts";
import type { Check, CheckMoment, Rule } from "../../ir/rule.ts";
import { scriptOf } from "../../shell/quote.ts";
import { isStricter, outranks } from "../precedence.ts";
import { all, any, type Formula, not, valueOf } from "../solver/logic/formula.ts";
import { type Fuel, Undecided } from "../solver/logic/fuel.ts";
import { search } from "../solver/logic/search.ts";
import { matchedBy } from "../solver/sets/commands.ts";
import { COMMAND } from "../solver/variables/command.ts";
import { requestOf } from "../witness.ts";
import { type Change, type Losses, lossesAmong, settingChange } from "./change.ts";
import { diffWithout, isRequirement, type Requirement } from "./requiring-diffs.ts";
import { type DiffPair, type DiffRule, isAboutDiffs, lossOn } from "./side.ts";

/** What `--ran` could be given that passes `check` and not `old`. Undefined if to pass the one is to pass the other. */
function easierCommand(check: Check, old: Check, fuel: Fuel): string | undefined {
  const commandsOf = ({ commands }: Check): Formula => any(commands.map((pattern) => matchedBy(pattern, true)));
  if (check.commands.length === 0) return check.name === old.name ? undefined : check.name;
  const goal = all([commandsOf(check), not(commandsOf(old))]);
  return search({ goal, accept: (model) => scriptOf(valueOf(model, COMMAND).argv) }, fuel);
}

function lossesOf(pair: DiffPair, requirement: Requirement): Change[] {
  const { lax, fuel } = pair;
  const easierCommandBy = memoised((check: Check) => easierCommand(check, requirement.checks[0], fuel));
  // An heir demands as much as the requirement did.
  const isSuccessor = (other: Requirement): boolean =>
    !isStricter(requirement, other) && easierCommandBy(other.checks[0]) === undefined;
  const found = diffWithout(pair, requirement, isSuccessor);
  if (!found) {
    const isLost = (moment: CheckMoment): boolean =>
      diffWithout(pair, requirement, (other) => other.at.includes(moment) && isSuccessor(other)) !== undefined;
    return requirement.at.filter(isLost).map((moment) => settingChange(`${requirement.id}.at`, moment, null));
  }

  // The witness has passed every other check that it owes now, so that only the loss decides.
  const diff = { ...requestOf("required_check", found.model), changed: found.changed };
  const others = lax.decide(diff).required_checks.flatMap(({ check, rule: id }) => {
    const rule = lax.ruleNamed(id);
    const own = rule?.kind === "required_check" ? rule.checks.find(({ name }) => name === check) : undefined;
    return (own && easierCommandBy(own)) ?? [];
  });
  const loss = lossOn(pair, requirement, others.length > 0 ? { ...diff, ran: unique(others) } : diff);
  if (!loss) throw new Undecided();
  return [loss];
}

/** A new class can lift the requirements that it shares a path with. A higher priority can override any of its layer. */
function threatenedBy({ strict }: DiffPair, newcomer: DiffRule): readonly Rule[] {
  if (newcomer.kind === "diff_class") return strict.diffRulesAround(newcomer);
  return strict.isOutrankedBy(newcomer) ? strict.atoms.filter((each) => outranks(newcomer, each)) : [];
}

/** The checks that some diff no longer owes, or can pass in an easier way. */
export function lostChecks(pair: DiffPair): Losses {
  const { strict, lax, fuel } = pair;
  const threatened = fuel.askMany(() =>
    lax
      .beyond(strict)
      .filter(isAboutDiffs)
      .flatMap((each) => threatenedBy(pair, each)),
  );
  const possibleLosses = threatened === "undecided" ? strict.atoms : unique([...strict.beyond(lax), ...threatened]);
  return lossesAmong(possibleLosses.filter(isRequirement), fuel, (each) => lossesOf(pair, each));
}
