import { unique } from "../../base/collections.ts";
import { folderOf } from "../../ir/layer.ts";
import type { Rule } from "../../ir/rule.ts";
import { type DiffClassRule, skips } from "../../kinds/diff-class/rule.ts";
import type { Check, RequiredCheckRule } from "../../kinds/required-check/rule.ts";
import { isStricter, outranks } from "../precedence.ts";
import { all, any, type Formula, holds, type Model, NEVER, not, valueOf } from "../solver/logic/formula.ts";
import { search } from "../solver/logic/search.ts";
import { changeIn, EXACT, type MatchMode, toleratedBy } from "../solver/sets/rules.ts";
import { PATH, pathVariable, type TextVariable } from "../solver/variables/text.ts";
import { keyOf } from "./atoms.ts";
import { notBelowFile } from "./file-names.ts";
import { type DiffPair, type DiffSide, POSSIBLE } from "./side.ts";

/** A required check with one pattern and one check. */
export type Requirement = RequiredCheckRule & { readonly checks: readonly [Check] };

export function isRequirement(atom: Rule): atom is Requirement {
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
export function diffWithout(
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
