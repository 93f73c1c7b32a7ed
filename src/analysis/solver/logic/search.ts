import { groupBy, maxBy } from "../../../base/collections.ts";
import { type Fuel, Undecided } from "./fuel.ts";
import { ALWAYS, type Formula, holds, type Literal, type Model } from "./formula.ts";

const BRANCH_COST = 5;

interface Branch {
  /** Has every value that `demands` call for. */
  readonly model: Model;
  readonly constraints: readonly Literal[];
  /** What else has to hold. Most of it does by chance, and is never looked into. */
  readonly goals: readonly Formula[];
  /** The goal that sets this branch apart from its siblings. */
  readonly newest: Formula;
}

export interface Search<Found> {
  readonly goal: Formula;
  /** A further goal that the model fails, if there is one. So a goal can speak of more rules than it lists. */
  readonly refine?: (model: Model) => Formula | undefined;
  /** Gives undefined to pass a model over, and throws TooHard if that leaves the answer open. */
  readonly accept: (model: Model) => Found | undefined;
}

function goalsOf({ goals, newest }: Branch): Formula[] {
  return [...(newest.kind === "all" ? newest.parts : [newest]), ...goals];
}

/** Chooses anew each variable that the literals speak of. */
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

/** The branches that between them mend what the model fails, or undefined if it fails nothing. */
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

/** What `accept` makes of the first model that it takes. Undefined is a proof that the goal has no other model. */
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
