import { groupBy, memoised, once } from "../base/collections.ts";
import { priorityRanges } from "../ir/policy.ts";
import type { Request } from "../ir/request.ts";
import type { Rule, RuleKind } from "../ir/rule.ts";
import { isStricter, outranks } from "./precedence.ts";
import { FormulaIndex } from "./solver/logic/formula-index.ts";
import { all, excludes, type Formula, holds, type Model, not, valueOf } from "./solver/logic/formula.ts";
import { Fuel, Undecided } from "./solver/logic/fuel.ts";
import { search, type Search } from "./solver/logic/search.ts";
import type { Precision } from "./solver/sets/paths.ts";
import { EXACT, isNarrowed, requestsOf } from "./solver/sets/rules.ts";
import { COMMAND } from "./solver/variables/command.ts";
import { CHECK, MOMENT } from "./solver/variables/text.ts";
import { directMatches, REPLAY_COST, requestOf } from "./witness.ts";

export interface Witness {
  readonly request: Request;
  readonly model: Model;
}

interface Question extends Pick<Search<Witness>, "goal" | "refine"> {
  /** The engine must find a certain match for each rule of `inside`, and for none of `outside`. */
  readonly inside: readonly [Rule, ...Rule[]];
  readonly outside?: readonly Rule[];
}

/** Whether the model's check and moment are the rule's. A request has neither, so the engine cannot confirm them. */
function concerns(rule: Rule, model: Model): boolean {
  const [check, moment] = [valueOf(model, CHECK), valueOf(model, MOMENT)];
  const hasCheck = rule.kind !== "required_check" || rule.checks.some(({ name }) => name === check);
  return hasCheck && (!("at" in rule) || rule.at.some((each) => each === moment));
}

function hasUncertainWords(model: Model): boolean {
  const { flags, operands } = valueOf(model, COMMAND);
  return [...flags, ...operands].some(({ uncertain }) => uncertain);
}

/** The rules in force, as sets of requests. Methods that search throw `Undecided`, so call them inside `fuel.ask`. */
export class AnalysisContext {
  readonly fuel: Fuel;
  /** The requests that a rule certainly matches, at each `Precision`. */
  readonly exact = memoised((rule: Rule) => requestsOf(rule, EXACT));
  readonly likely = this.atPrecision("likely");
  readonly plain = this.atPrecision("plain");
  private readonly byKind: ReadonlyMap<RuleKind, readonly Rule[]>;
  private readonly indexOf = memoised((kind: RuleKind) => new FormulaIndex(this.ofKind(kind), this.exact));
  private readonly priorities = once(() => priorityRanges(this.rules));

  /** A model of the rule, or undefined if it has no certain match. */
  readonly exampleOf = memoised((rule: Rule) =>
    this.fuel.ask(() => {
      const goal = this.likely(rule);
      // Only a condition can hold in a model and fail in the request that is made of it.
      return rule.condition
        ? this.find({ goal, inside: [rule] })?.model
        : search({ goal, accept: (model) => model }, this.fuel);
    }),
  );

  /** Whether the index alone shows that a rule shares no request with another. This spares most rules a search. */
  readonly standsAlone = memoised((rule: Rule) => {
    const hasNeighbour = (): boolean => {
      for (const other of this.indexOf(rule.kind).around(this.exact(rule), this.fuel)) if (other !== rule) return true;
      return false;
    };
    return this.fuel.ask(hasNeighbour) === false;
  });

  /** Whether a quick test finds a request that only this rule matches, so that other rules cannot cover it. */
  readonly hasOwnRequest = memoised((rule: Rule) => {
    if (!rule.condition && !excludes(this.exact(rule)) && this.standsAlone(rule)) return true;
    const example = this.exampleOf(rule);
    if (!example || example === "undecided") return false;
    return this.fuel.ask(() => this.matching(rule.kind, example, (other) => other !== rule).next().done) === true;
  });

  constructor(readonly rules: readonly Rule[]) {
    this.fuel = new Fuel(rules.length);
    this.byKind = groupBy(rules, ({ kind }) => kind);
  }

  private atPrecision(precision: Precision): (rule: Rule) => Formula {
    return memoised((rule) =>
      isNarrowed(rule, precision) ? requestsOf(rule, { certain: true, precision }) : this.exact(rule),
    );
  }

  ofKind<Kind extends RuleKind>(kind: Kind): readonly Extract<Rule, { kind: Kind }>[] {
    return (this.byKind.get(kind) ?? []) as Extract<Rule, { kind: Kind }>[];
  }

  /** The rules of a kind that pass `isOfInterest` and certainly match the model. */
  *matching(kind: RuleKind, model: Model, isOfInterest: (rule: Rule) => boolean): Generator<Rule> {
    for (const rule of this.indexOf(kind).at(model, this.fuel)) {
      if (isOfInterest(rule) && holds(this.exact(rule), model, this.fuel)) yield rule;
    }
  }

  /** The rules of the same kind that may share a request with `rule`. */
  neighboursOf(rule: Rule): Rule[] {
    return [...this.indexOf(rule.kind).around(this.exact(rule), this.fuel)];
  }

  /** The requests that `rule` matches and no milder rule of a higher priority overrides. */
  inForce(rule: Rule): Formula {
    const hasHighestPriority = rule.priority === this.priorities().get(rule.layer)?.high;
    const above = hasHighestPriority
      ? []
      : this.neighboursOf(rule).filter((other) => outranks(other, rule) && isStricter(rule, other));
    return all([this.exact(rule), ...above.map((other) => not(this.exact(other)))]);
  }

  /** A request that satisfies the goal, confirmed by the engine. */
  find({ goal, refine, inside, outside = [] }: Question): Witness | undefined {
    const accept = (model: Model): Witness | undefined => {
      this.fuel.spend(REPLAY_COST);
      const request = requestOf(inside[0].kind, model);
      const matches = directMatches([...inside, ...outside], request);
      const isMatched = (rule: Rule): boolean =>
        concerns(rule, model) && matches.some((match) => match.rule === rule && match.certain);
      if (inside.every(isMatched) && !outside.some(isMatched)) return { request, model };
      // Rules are compared on certain matches only, and this one depends on how a program reads its options.
      if (hasUncertainWords(model)) return undefined;
      throw new Undecided();
    };
    return search({ goal, refine, accept }, this.fuel);
  }

  /** A request that both rules match. */
  shared(a: Rule, b: Rule, requests = this.likely): Witness | undefined {
    return this.find({ goal: all([requests(a), requests(b)]), inside: [a, b] });
  }

  /** Whether `outer` matches every request that `inner` does. */
  covers(outer: Rule, inner: Rule): boolean {
    const example = this.exampleOf(inner);
    if (example && example !== "undecided" && !holds(this.exact(outer), example, this.fuel)) return false;
    return !this.find({ goal: all([this.likely(inner), not(this.exact(outer))]), inside: [inner], outside: [outer] });
  }

  /** Rules of a kind that together cover `goal`, each within its `reach`. Undefined if there is no such cover. */
  coverOf(kind: RuleKind, goal: Formula, reach: (rule: Rule) => (() => Formula) | undefined): Rule[] | undefined {
    const used = new Set<Rule>();
    const refine = (model: Model): Formula | undefined => {
      for (const rule of this.matching(kind, model, (each) => reach(each) !== undefined)) {
        const covered = reach(rule)?.();
        if (!covered || !holds(covered, model, this.fuel)) continue;
        used.add(rule);
        return not(covered);
      }
      return undefined;
    };
    const gap = search({ goal, refine, accept: (model) => model }, this.fuel);
    return gap || used.size === 0 ? undefined : [...used];
  }
}
