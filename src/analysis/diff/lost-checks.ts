// Finds the required checks that a change of the policy loses or weakens, each with a diff that shows it.
import { memoised, unique } from "../../base/collections.ts";
import { folderOf } from "../../ir/layer.ts";
import type { CheckMoment, Rule } from "../../ir/rule.ts";
import { type DiffClassRule, skips } from "../../kinds/diff-class/rule.ts";
import type { Check, RequiredCheckRule } from "../../kinds/required-check/rule.ts";
import { scriptOf } from "../../shell/quote.ts";
import { isStricter, outranks } from "../precedence.ts";
import { all, any, type Formula, holds, type Model, NEVER, not, valueOf } from "../solver/logic/formula.ts";
import { type Fuel, Undecided } from "../solver/logic/fuel.ts";
import { search } from "../solver/logic/search.ts";
import { matchedBy } from "../solver/sets/commands.ts";
import { changeIn, EXACT, type MatchMode, toleratedBy } from "../solver/sets/rules.ts";
import { COMMAND } from "../solver/variables/command.ts";
import { PATH, pathVariable, type TextVariable } from "../solver/variables/text.ts";
import { requestOf } from "../witness.ts";
import { keyOf } from "./atoms.ts";
import { type Change, type Losses, lossesAmong, settingChange } from "./change.ts";
import { notBelowFile } from "./file-names.ts";
import { type DiffPair, type DiffRule, type DiffSide, isAboutDiffs, lossOn, POSSIBLE } from "./side.ts";

/** A required check with one pattern and one check. */
export type Requirement = RequiredCheckRule & { readonly checks: readonly [Check] };

function isRequirement(atom: Rule): atom is Requirement {
  return atom.kind === "required_check";
}

interface Diff {
  readonly model: Model;
  readonly changed: readonly string[];
}

/**
 * The classes that may hold for a diff with a path that `subject` names. Another folder's class need not name that
 * path.
 */
function classesFor(side: DiffSide, subject: Requirement, { layer }: Requirement): DiffClassRule[] {
  const isOfOtherFolder = folderOf(layer) !== "" && layer !== subject.layer;
  return (isOfOtherFolder ? side.atoms : side.diffRulesAround(subject)).filter((each) => each.kind === "diff_class");
}

function classesSkipping(side: DiffSide, subject: Requirement, requirement: Requirement): DiffClassRule[] {
  return classesFor(side, subject, requirement).filter((each) => skips(each, requirement, requirement.checks[0]));
}

function reachOf(diffClass: DiffClassRule): string {
  return keyOf({ ...diffClass, priority: 0, skipChecks: [] });
}

/** Formulas over the diffs that consist of `paths`. `subject` names the first path, and no class of `failing` holds. */
class Diffs {
  private readonly failing: ReadonlySet<string>;

  constructor(
    private readonly subject: Requirement,
    private readonly paths: readonly TextVariable[],
    failing: readonly DiffClassRule[],
  ) {
    this.failing = new Set(failing.map(reachOf));
  }

  private touching(rule: Requirement | DiffClassRule, mode: MatchMode): Formula {
    return any(this.paths.map((path) => changeIn(rule, path, mode)));
  }

  private inClass(diffClass: DiffClassRule): Formula {
    if (this.failing.has(reachOf(diffClass))) return NEVER;
    return all([...this.paths.map((path) => toleratedBy(diffClass, path)), this.touching(diffClass, EXACT)]);
  }

  private unskipped(side: DiffSide, requirement: Requirement, mode: MatchMode): Formula {
    const skipped = classesSkipping(side, this.subject, requirement).map((each) => this.inClass(each));
    return all([this.touching(requirement, mode), not(any(skipped))]);
  }

  notOverriding(side: DiffSide, requirement: Requirement): Formula {
    const above = (side.hasHighestPriority(requirement) ? [] : side.atoms)
      .filter(isRequirement)
      .filter((other) => outranks(other, requirement) && isStricter(requirement, other))
      .filter((other) => other.checks[0].name === requirement.checks[0].name);
    return not(any(above.map((other) => this.unskipped(side, other, EXACT))));
  }

  pending(side: DiffSide, requirement: Requirement): Formula {
    return all([this.unskipped(side, requirement, POSSIBLE), this.notOverriding(side, requirement)]);
  }
}

/**
 * A diff that requires the check under `strict`, and none of its successors under `lax`. It has a path that requires
 * the check and, for each class that could skip it, a path outside that class. A single path is tried first.
 */
function diffWithout(
  pair: DiffPair,
  requirement: Requirement,
  isSuccessor: (other: Requirement) => boolean,
): Diff | undefined {
  const { strict, lax, fuel, fileNames } = pair;
  const classes = classesSkipping(strict, requirement, requirement);
  const find = (paths: readonly TextVariable[], outsideClasses: Formula): Diff | undefined => {
    const diffs = new Diffs(requirement, paths, classes);
    const goal = all([changeIn(requirement, PATH, POSSIBLE), diffs.notOverriding(strict, requirement), outsideClasses]);
    const refine = (model: Model): Formula | undefined => {
      const near = paths.flatMap((path) => lax.diffRulesAt(valueOf(model, path), model));
      const pending = near
        .filter(isRequirement)
        .filter(isSuccessor)
        .map((successor) => diffs.pending(lax, successor));
      const stillPending = pending.find((each) => holds(each, model, fuel));
      return stillPending ? not(stillPending) : notBelowFile(model, paths, fileNames);
    };
    const accept = (model: Model): Diff => ({ model, changed: unique(paths.map((path) => valueOf(model, path))) });
    return search({ goal, refine, accept }, fuel);
  };

  const outsiders = classes.map((diffClass, place) => ({ diffClass, path: pathVariable(place + 1) }));
  const single = find([PATH], not(any(classes.map((each) => toleratedBy(each, PATH)))));
  if (single || classes.length === 0) return single;
  return find(
    [PATH, ...outsiders.map(({ path }) => path)],
    not(any(outsiders.map(({ diffClass, path }) => toleratedBy(diffClass, path)))),
  );
}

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
