import { groupBy, maxBy } from "../../../base/collections.ts";
import { type Fuel, Undecided } from "./fuel.ts";
import { ALWAYS, type Formula, holds, type Literal, type Model } from "./formula.ts";

const BRANCH_COST = 5;

interface Branch {
  /** Satisfies all of `constraints`. */
  readonly model: Model;
  readonly constraints: readonly Literal[];
  /** The other formulas that must hold. One is split only when the model fails it. */
  readonly goals: readonly Formula[];
  /** The goal that sets this branch apart from its siblings. */
  readonly newest: Formula;
}

export interface Search<Found> {
  readonly goal: Formula;
  /**
   * Returns a further goal that the model fails, if any. This adds constraints lazily, as in counterexample-guided
   * refinement.
   */
  readonly refine?: (model: Model) => Formula | undefined;
  /** Returns undefined to reject a model. Throws `Undecided` if rejecting it would make the search incomplete. */
  readonly accept: (model: Model) => Found | undefined;
}

function goalsOf({ goals, newest }: Branch): Formula[] {
  return [...(newest.kind === "all" ? newest.parts : [newest]), ...goals];
}

/** Adds the literals to the constraints, and chooses a new value for each of their variables. */
function assign(branch: Branch, literals: readonly Literal[], fuel: Fuel): Branch[] {
  const constraints = [...branch.constraints, ...literals];
  const model = new Map(branch.model);
  for (const [name, [literal]] of groupBy(literals, ({ variable }) => variable.name)) {
    const own = constraints.filter(({ variable }) => variable.name === name);
    const chosen = literal?.variable.choose(own, fuel);
    if (!literal || !chosen) return [];
    model.set(name, { variable: literal.variable, value: chosen.value });
    if (!own.every((each) => holds(each, model, fuel))) throw new Undecided();
  }
  return [{ ...branch, model, constraints, newest: ALWAYS }];
}

/** Splits the branch on a goal that its model fails. Undefined if the model satisfies every goal. */
function split(branch: Branch, fuel: Fuel): Branch[] | undefined {
  fuel.spend(BRANCH_COST);
  const goals = goalsOf(branch);
  const failed = goals.filter((goal) => !holds(goal, branch.model, fuel));
  const literals = failed.filter((goal) => goal.kind === "literal");
  if (literals.length > 0) return assign({ ...branch, goals }, literals, fuel);

  const choices = failed.filter((goal) => goal.kind !== "literal");
  const narrowest = maxBy(choices, ({ parts }) => -parts.length);
  const others = goals.filter((goal) => goal !== narrowest);
  return narrowest?.parts.map((part) => ({ ...branch, goals: others, newest: part }));
}

/**
 * A depth-first search. Returns what `accept` gives for the first model that it takes. Undefined proves that there is
 * none.
 */
export function search<Found>({ goal, refine, accept }: Search<Found>, fuel: Fuel): Found | undefined {
  const open: Branch[] = [{ model: new Map(), constraints: [], goals: [], newest: goal }];
  let isComplete = true;
  for (let branch = open.pop(); branch; branch = open.pop()) {
    try {
      const next = split(branch, fuel);
      const further = next ? undefined : refine?.(branch.model);
      const found = next || further ? undefined : accept(branch.model);
      if (found !== undefined) return found;
      if (further) open.push({ ...branch, goals: goalsOf(branch), newest: further });
      for (const each of next?.toReversed() ?? []) open.push(each);
    } catch (error) {
      // Another branch may still give a model, which settles the question.
      if (!(error instanceof Undecided) || fuel.left < 0) throw error;
      isComplete = false;
    }
  }
  if (!isComplete) throw new Undecided();
  return undefined;
}

export function isSatisfiable(goal: Formula, fuel: Fuel): boolean {
  return search({ goal, accept: () => true }, fuel) ?? false;
}
