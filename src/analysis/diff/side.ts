import { groupBy, memoised, once } from "../../base/collections.ts";
import { decide } from "../../engine/decide.ts";
import { type RuleIndex, ruleIndexOf } from "../../engine/rule-index.ts";
import { severity } from "../../ir/action.ts";
import type { Decision, Outcome } from "../../ir/decision.ts";
import { activeRules, type Policy } from "../../ir/policy.ts";
import type { Request } from "../../ir/request.ts";
import type { Rule, RuleKind } from "../../ir/rule.ts";
import { EMPTY_SYSTEM } from "../../ir/system.ts";
import type { DiffClassRule } from "../../kinds/diff-class/rule.ts";
import type { RequiredCheckRule } from "../../kinds/required-check/rule.ts";
import { isStricter, outranks } from "../precedence.ts";
import { FormulaIndex } from "../solver/logic/formula-index.ts";
import { all, type Formula, holds, type Model, not } from "../solver/logic/formula.ts";
import type { Fuel } from "../solver/logic/fuel.ts";
import { effectsOf } from "../solver/sets/effects.ts";
import { changeIn, EXACT, type MatchMode } from "../solver/sets/rules.ts";
import { PATH } from "../solver/variables/text.ts";
import { REPLAY_COST } from "../witness.ts";
import { atomsOf, keyOf } from "./atoms.ts";
import type { RuleChange } from "./change.ts";
import { narrowedByContext } from "./context-index.ts";

/** The engine enforces a rule that only may match, so `diff` counts possible matches as well as certain ones. */
export const POSSIBLE: MatchMode = { ...EXACT, certain: false };

export type DiffRule = RequiredCheckRule | DiffClassRule;

export function isAboutDiffs(rule: Rule): rule is DiffRule {
  return rule.kind === "required_check" || rule.kind === "diff_class";
}

/** One of the two policies that are compared. Methods that search throw `Undecided`. */
export class DiffSide {
  /** The rules in force, split into one for each pattern. */
  readonly atoms: readonly Rule[];
  private readonly ruleIndexFor: (request: Request) => RuleIndex;
  private readonly keys: ReadonlySet<string>;
  private readonly byId: ReadonlyMap<string, readonly Rule[]>;
  private readonly priorities = new Map<string, { readonly low: number; readonly high: number }>();
  private readonly possible = memoised((kind: RuleKind) => memoised((atom: Rule) => effectsOf(atom, kind, POSSIBLE)));
  private readonly indexOf = memoised((kind: RuleKind) => new FormulaIndex(this.atoms, this.possible(kind)));
  private readonly changeIndex = once(
    () => new FormulaIndex(this.atoms.filter(isAboutDiffs), (atom) => changeIn(atom, PATH, POSSIBLE)),
  );

  constructor(
    policy: Policy,
    private readonly fuel: Fuel,
  ) {
    const rules = activeRules(policy);
    this.atoms = rules.flatMap(atomsOf);
    this.ruleIndexFor = narrowedByContext(ruleIndexOf(policy), fuel);
    this.keys = new Set(this.atoms.map(keyOf));
    this.byId = groupBy(rules, ({ id }) => id);
    for (const { layer, priority } of rules) {
      const { low, high } = this.priorities.get(layer) ?? { low: priority, high: priority };
      this.priorities.set(layer, { low: Math.min(low, priority), high: Math.max(high, priority) });
    }
  }

  /** The atoms that the other side lacks. */
  atomsMissingFrom(other: DiffSide): Rule[] {
    return this.atoms.filter((atom) => !other.keys.has(keyOf(atom)));
  }

  ruleNamed(id: string): Rule | undefined {
    return this.byId.get(id)?.[0];
  }

  /** Whether the given rule has a higher priority than some rule of this policy in the same layer. */
  isOutrankedBy({ layer, priority }: Rule): boolean {
    return priority > (this.priorities.get(layer)?.low ?? Infinity);
  }

  hasHighestPriority({ layer, priority }: Rule): boolean {
    return priority === this.priorities.get(layer)?.high;
  }

  decide(request: Request): Decision {
    this.fuel.spend(REPLAY_COST);
    return decide({ ruleIndex: this.ruleIndexFor(request), system: EMPTY_SYSTEM }, request);
  }

  /** The atoms that may match one of these effects. */
  around(kind: RuleKind, effects: Formula): Rule[] {
    return [...this.indexOf(kind).around(effects, this.fuel)];
  }

  /** The required checks and diff classes that may name a path that this one names. */
  diffRulesAround(rule: DiffRule): DiffRule[] {
    return [...this.changeIndex().around(changeIn(rule, PATH, POSSIBLE), this.fuel)];
  }

  /** The required checks and diff classes that may name this path, in the context of the model. */
  diffRulesAt(path: string, model: Model): DiffRule[] {
    return [...this.changeIndex().at(new Map([...model, [PATH.name, { variable: PATH, value: path }]]), this.fuel)];
  }

  /** The effects on which no milder rule overrides the atom. */
  notOverridden(atom: Rule, kind: RuleKind): Formula {
    const overlapping = this.hasHighestPriority(atom) ? [] : this.around(kind, this.possible(kind)(atom));
    const above = overlapping.filter((other) => outranks(other, atom) && isStricter(atom, other));
    return all(above.map((other) => not(effectsOf(other, kind, EXACT))));
  }

  /**
   * Finds a rule here that is at least as strict as `rule` on `model`. Returns the effects on which that rule is in
   * force.
   */
  coverageAtLeastAsStrict(rule: Rule, kind: RuleKind, model: Model): Formula | undefined {
    for (const atom of this.indexOf(kind).at(model, this.fuel)) {
      const matched = this.possible(kind)(atom);
      if (isStricter(rule, atom) || !holds(matched, model, this.fuel)) continue;
      const inForce = all([matched, this.notOverridden(atom, kind)]);
      if (holds(inForce, model, this.fuel)) return inForce;
    }
    return undefined;
  }
}

/** Two policies. The search is for requests that `strict` objects to and `lax` answers more mildly. */
export interface DiffPair {
  readonly strict: DiffSide;
  readonly lax: DiffSide;
  readonly fuel: Fuel;
  /** Names that look like file names. A witness never uses one as a folder. */
  readonly fileNames: ReadonlySet<string>;
}

/** An error ranks as a block, since the call does not run. */
function weightOf(outcome: Outcome): number {
  return severity(outcome === "error" ? "block" : outcome);
}

/** Evaluates a request under both policies, and returns the change if `lax` is milder. */
export function lossOn({ strict, lax }: DiffPair, rule: Rule, witness: Request): RuleChange | undefined {
  const [before, after] = [strict.decide(witness).outcome, lax.decide(witness).outcome];
  return weightOf(after) < weightOf(before) ? { rule: rule.id, setting: null, witness, before, after } : undefined;
}
