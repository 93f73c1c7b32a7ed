import { groupBy, memoised, once } from "../../base/collections.ts";
import { decide } from "../../engine/decide.ts";
import type { LoadedPolicy } from "../../engine/loaded-policy.ts";
import { ruleIndexOf } from "../../engine/rule-index.ts";
import { severity } from "../../ir/action.ts";
import type { Decision, Outcome } from "../../ir/decision.ts";
import { activeRules, type Policy } from "../../ir/policy.ts";
import type { Request } from "../../ir/request.ts";
import type { DiffClassRule, RequiredCheckRule, Rule } from "../../ir/rule.ts";
import { EMPTY_SYSTEM } from "../../ir/system.ts";
import { isStricter, outranks } from "../precedence.ts";
import { FormulaIndex } from "../solver/logic/formula-index.ts";
import { all, type Formula, holds, type Model, not } from "../solver/logic/formula.ts";
import type { Fuel } from "../solver/logic/fuel.ts";
import { type EffectKind, effectsOf } from "../solver/sets/effects.ts";
import { changeIn, EXACT, type MatchMode } from "../solver/sets/rules.ts";
import { PATH } from "../solver/variables/text.ts";
import { REPLAY_COST } from "../witness.ts";
import { atomsOf, keyOf } from "./atoms.ts";
import type { RuleChange } from "./change.ts";

/** An unsure match objects as a sure one does, so here both count. */
export const POSSIBLE: MatchMode = { ...EXACT, certain: false };

export type DiffRule = RequiredCheckRule | DiffClassRule;

export function isAboutDiffs(rule: Rule): rule is DiffRule {
  return rule.kind === "required_check" || rule.kind === "diff_class";
}

/** One of the two policies that are compared. A method that searches throws TooHard. */
export class DiffSide {
  /** The rules in force, a pattern at a time. */
  readonly atoms: readonly Rule[];
  private readonly loaded: LoadedPolicy;
  private readonly keys: ReadonlySet<string>;
  private readonly byId: ReadonlyMap<string, readonly Rule[]>;
  private readonly priorities = new Map<string, { readonly low: number; readonly high: number }>();
  private readonly possible = memoised((kind: EffectKind) =>
    memoised((atom: Rule) => effectsOf(atom, kind, POSSIBLE)),
  );
  private readonly indexOf = memoised((kind: EffectKind) => new FormulaIndex(this.atoms, this.possible(kind)));
  private readonly changeIndex = once(
    () => new FormulaIndex(this.atoms.filter(isAboutDiffs), (atom) => changeIn(atom, PATH, POSSIBLE)),
  );

  constructor(
    policy: Policy,
    private readonly fuel: Fuel,
  ) {
    const rules = activeRules(policy);
    this.atoms = rules.flatMap(atomsOf);
    this.loaded = { ruleIndex: ruleIndexOf(policy), system: EMPTY_SYSTEM };
    this.keys = new Set(this.atoms.map(keyOf));
    this.byId = groupBy(rules, ({ id }) => id);
    for (const { layer, priority } of rules) {
      const { low, high } = this.priorities.get(layer) ?? { low: priority, high: priority };
      this.priorities.set(layer, { low: Math.min(low, priority), high: Math.max(high, priority) });
    }
  }

  /** Its pieces that the other version does not have, word for word. */
  beyond(other: DiffSide): Rule[] {
    return this.atoms.filter((atom) => !other.keys.has(keyOf(atom)));
  }

  ruleNamed(id: string): Rule | undefined {
    return this.byId.get(id)?.[0];
  }

  /** Whether a rule, of either version, would outrank any of this one's. */
  isOutrankedBy({ layer, priority }: Rule): boolean {
    return priority > (this.priorities.get(layer)?.low ?? Infinity);
  }

  isOnTop({ layer, priority }: Rule): boolean {
    return priority === this.priorities.get(layer)?.high;
  }

  decide(request: Request): Decision {
    this.fuel.spend(REPLAY_COST);
    return decide(this.loaded, request);
  }

  /** The pieces that may match one of these effects. */
  around(kind: EffectKind, effects: Formula): Rule[] {
    return [...this.indexOf(kind).around(effects, this.fuel)];
  }

  /** The required checks and diff classes that may name a path that this one names. */
  diffRulesAround(rule: DiffRule): DiffRule[] {
    return [...this.changeIndex().around(changeIn(rule, PATH, POSSIBLE), this.fuel)];
  }

  /** Those that may name this path, in the context of the model. */
  diffRulesAt(path: string, model: Model): DiffRule[] {
    return [...this.changeIndex().at(new Map([...model, [PATH.name, { variable: PATH, value: path }]]), this.fuel)];
  }

  /** The effects on which no milder rule overrides the piece. */
  notOverridden(atom: Rule, kind: EffectKind): Formula {
    const near = this.isOnTop(atom) ? [] : this.around(kind, this.possible(kind)(atom));
    const above = near.filter((other) => outranks(other, atom) && isStricter(atom, other));
    return all(above.map((other) => not(effectsOf(other, kind, EXACT))));
  }

  /** If this version is as severe on the model as `rule` is, a set of effects on which it is, with the model among them. */
  asSevereAs(rule: Rule, kind: EffectKind, model: Model): Formula | undefined {
    for (const atom of this.indexOf(kind).at(model, this.fuel)) {
      const matched = this.possible(kind)(atom);
      if (isStricter(rule, atom) || !holds(matched, model, this.fuel)) continue;
      const inForce = all([matched, this.notOverridden(atom, kind)]);
      if (holds(inForce, model, this.fuel)) return inForce;
    }
    return undefined;
  }
}

/** Two versions, of which the first is searched for what it objects to and the second lets through. */
export interface DiffPair {
  readonly strict: DiffSide;
  readonly lax: DiffSide;
  readonly fuel: Fuel;
  /** No witness lies below one of these. */
  readonly fileNames: ReadonlySet<string>;
}

/** A command that the policy cannot answer for does not run. */
function weightOf(outcome: Outcome): number {
  return severity(outcome === "error" ? "block" : outcome);
}

/** Replays a request through both versions, and gives the change if it is there. */
export function lossOn({ strict, lax }: DiffPair, rule: Rule, witness: Request): RuleChange | undefined {
  const [before, after] = [strict.decide(witness).outcome, lax.decide(witness).outcome];
  return weightOf(after) < weightOf(before) ? { rule: rule.id, setting: null, witness, before, after } : undefined;
}
