import { memoised, unique } from "../../base/collections.ts";
import type { CheckMoment, Rule } from "../../ir/rule.ts";
import type { Check } from "../../kinds/required-check/rule.ts";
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

/** A command that passes `check` and not `old`. Undefined if whatever passes `check` passes `old` too. */
function easierCommand(check: Check, old: Check, fuel: Fuel): string | undefined {
  const commandsOf = ({ commands }: Check): Formula => any(commands.map((pattern) => matchedBy(pattern, true)));
  if (check.commands.length === 0) return check.name === old.name ? undefined : check.name;
  const goal = all([commandsOf(check), not(commandsOf(old))]);
  return search({ goal, accept: (model) => scriptOf(valueOf(model, COMMAND).argv) }, fuel);
}

function lossesOf(pair: DiffPair, requirement: Requirement): Change[] {
  const { lax, fuel } = pair;
  const easierCommandBy = memoised((check: Check) => easierCommand(check, requirement.checks[0], fuel));
  // A successor is a requirement of the new policy that is at least as strict as the old one.
  const isSuccessor = (other: Requirement): boolean =>
    !isStricter(requirement, other) && easierCommandBy(other.checks[0]) === undefined;
  const found = diffWithout(pair, requirement, isSuccessor);
  if (!found) {
    const isLost = (moment: CheckMoment): boolean =>
      diffWithout(pair, requirement, (other) => other.at.includes(moment) && isSuccessor(other)) !== undefined;
    return requirement.at.filter(isLost).map((moment) => settingChange(`${requirement.id}.at`, moment, null));
  }

  // The witness passes every other check that it requires, so that only the lost one decides its outcome.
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

/**
 * The requirements that a new rule may weaken: for a class, those that share a path with it, and otherwise those that
 * it outranks.
 */
function threatenedBy({ strict }: DiffPair, newcomer: DiffRule): readonly Rule[] {
  if (newcomer.kind === "diff_class") return strict.diffRulesAround(newcomer);
  return strict.isOutrankedBy(newcomer) ? strict.atoms.filter((each) => outranks(newcomer, each)) : [];
}

/** The checks that some diff no longer requires, or can pass more easily. */
export function lostChecks(pair: DiffPair): Losses {
  const { strict, lax, fuel } = pair;
  const threatened = fuel.askMany(() =>
    lax
      .atomsMissingFrom(strict)
      .filter(isAboutDiffs)
      .flatMap((each) => threatenedBy(pair, each)),
  );
  const possibleLosses =
    threatened === "undecided" ? strict.atoms : unique([...strict.atomsMissingFrom(lax), ...threatened]);
  return lossesAmong(possibleLosses.filter(isRequirement), fuel, (each) => lossesOf(pair, each));
}
