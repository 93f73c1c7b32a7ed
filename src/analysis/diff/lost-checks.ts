import { unique } from "../../base/collections.ts";
import type { Check, CheckMoment } from "../../ir/rule.ts";
import { scriptOf } from "../../shell/quote.ts";
import { type Effort, TooHard } from "../logic/effort.ts";
import { all, any, type Formula, not, valueOf } from "../logic/formula.ts";
import { search } from "../logic/search.ts";
import { memoised } from "../memoised.ts";
import { matchedBy } from "../sets/commands.ts";
import { isStricter } from "../survey.ts";
import { COMMAND } from "../variables/command.ts";
import { requestOf } from "../witness.ts";
import { type Change, type Losses, settingChange } from "./change.ts";
import { diffWithout, isRequirement, type Requirement } from "./owing-diffs.ts";
import { type Comparison, lossOn } from "./version.ts";

/** What `--ran` could be given that passes `check` and not `old`. Undefined if to pass the one is to pass the other. */
function wayRound(check: Check, old: Check, effort: Effort): string | undefined {
  const commandsOf = ({ commands }: Check): Formula => any(commands.map((pattern) => matchedBy(pattern, true)));
  if (check.commands.length === 0) return check.name === old.name ? undefined : check.name;
  const goal = all([commandsOf(check), not(commandsOf(old))]);
  return search({ goal, accept: (model) => scriptOf(valueOf(model, COMMAND).argv) }, effort);
}

function lossesOf(comparison: Comparison, requirement: Requirement): Change[] {
  const { lax, effort } = comparison;
  const requirements = lax.pieces.filter(isRequirement);
  const wayRoundBy = memoised((check: Check) => wayRound(check, requirement.checks[0], effort));
  // An heir demands as much as the requirement did.
  const heirs = requirements.filter(
    (each) => wayRoundBy(each.checks[0]) === undefined && !isStricter(requirement, each),
  );
  const found = diffWithout(comparison, requirement, heirs);
  if (!found) {
    const isLost = (moment: CheckMoment): boolean =>
      diffWithout(
        comparison,
        requirement,
        heirs.filter(({ at }) => at.includes(moment)),
      ) !== undefined;
    return requirement.at.filter(isLost).map((moment) => settingChange(`${requirement.id}.at`, moment, null));
  }

  // The witness has passed every other check that it owes now, so that only the loss decides.
  const diff = { ...requestOf("required_check", found.model), changed: found.changed };
  const others = lax.decide(diff).required_checks.flatMap(({ check, rule }) => {
    const own = requirements.find(({ id, checks: [{ name }] }) => id === rule && name === check);
    return (own && wayRoundBy(own.checks[0])) ?? [];
  });
  const loss = lossOn(comparison, requirement, others.length > 0 ? { ...diff, ran: unique(others) } : diff);
  if (!loss) throw new TooHard();
  return [loss];
}

/** The checks that some diff no longer owes, or can pass in an easier way. */
export function lostChecks(comparison: Comparison): Losses {
  const { strict, lax, effort } = comparison;
  const gone = new Set(strict.beyond(lax));
  const threats = lax
    .beyond(strict)
    .filter((each) => each.kind === "diff_class" || (isRequirement(each) && strict.isOutrankedBy(each)));
  const unsettled = new Set(threats.map(({ layer }) => layer));
  const suspects = strict.pieces.filter(isRequirement).filter((each) => gone.has(each) || unsettled.has(each.layer));
  const answers = suspects.map((each) => ({ id: each.id, answer: effort.ask(() => lossesOf(comparison, each)) }));
  return {
    changes: answers.flatMap(({ answer }) => (answer === "undecided" ? [] : answer)),
    undecided: answers.flatMap(({ id, answer }) => (answer === "undecided" ? id : [])),
  };
}
