// One side of a comparison of two policies.
import { groupBy, memoised, once, valueAt } from "../../base/collections.ts";
import { decide } from "../../engine/decide.ts";
import { type RuleIndex, ruleIndexOf } from "../../engine/rule-index.ts";
import { outcomeOrError } from "../../engine/verdict.ts";
import { severity } from "../../ir/action.ts";
import type { Expression } from "../../ir/condition.ts";
import type { Decision, Outcome } from "../../ir/decision.ts";
import { activeRules, type Policy, priorityRanges } from "../../ir/policy.ts";
import type { Request } from "../../ir/request.ts";
import type { Rule, RuleKind } from "../../ir/rule.ts";
import { EMPTY_SYSTEM } from "../../ir/system.ts";
import type { DiffClassRule } from "../../kinds/diff-class/rule.ts";
import type { RequiredCheckRule } from "../../kinds/required-check/rule.ts";
import { isStricter, outranks } from "../precedence.ts";
import { FormulaIndex } from "../solver/logic/formula-index.ts";
import { all, ALWAYS, type Formula, holds, is, type Model, not } from "../solver/logic/formula.ts";
import type { Fuel } from "../solver/logic/fuel.ts";
import { effectsOf } from "../solver/sets/effects.ts";
import { changeIn, EXACT, type MatchMode } from "../solver/sets/rules.ts";
import { fieldVariable } from "../solver/variables/field.ts";
import { PATH } from "../solver/variables/text.ts";
import { replay, REPLAY_COST } from "../witness.ts";
import { atomsOf, keyOf } from "./atoms.ts";
import type { RuleChange } from "./change.ts";

// The engine tries every rule that is filed under a request's keys. Where a thousand rules name one command and differ
// only in a condition such as `context.branch glob "…"`, replaying a witness for each would take quadratic time.

/** Fewer rules than this are tried as they are. */
const MANY_RULES = 32;

/** What the expression needs of the context. `cwd` is left out, since the engine does not take it as it is given. */
function contextNeededBy(expression: Expression | undefined): Formula {
  if (expression?.kind === "and") return all(expression.operands.map(contextNeededBy));
  if (expression?.kind !== "compare" || expression.field[0] !== "context" || expression.field[1] === "cwd")
    return ALWAYS;
  return not(is(fieldVariable(expression.field), { comparison: expression, truth: false }));
}

/** Makes a function that gives the index for one request, less rules whose condition is false in its context. */
function narrowedByContext(ruleIndex: RuleIndex, fuel: Fuel): (request: Request) => RuleIndex {
  const indexAt = memoised((key: string) => {
    const rules = ruleIndex.rulesAt(key);
    return new FormulaIndex([...rules.keys()], (at) => contextNeededBy(rules[at]?.condition?.expression));
  });
  return ({ context = {}, shell, argv = [] }) => {
    // A script can switch the branch.
    if (shell !== undefined || argv.some((word) => /\s/.test(word))) return ruleIndex;
    const rulesAt = memoised((key: string): readonly Rule[] => {
      const rules = ruleIndex.rulesAt(key);
      if (rules.length < MANY_RULES) return rules;
      const index = indexAt(key);
      const model = index.modelOf((name) => valueAt(context, name.split(".").slice(1)));
      return [...index.at(model, fuel)].toSorted((a, b) => a - b).flatMap((at) => rules[at] ?? []);
    });
    return { settings: ruleIndex.settings, rulesAt };
  };
}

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
  private readonly priorities: ReturnType<typeof priorityRanges>;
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
    this.priorities = priorityRanges(rules);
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
    return decide({ ruleIndex: this.chargedIndexFor(request), system: EMPTY_SYSTEM }, request);
  }

  /** The outcome that `decide` gives for one operation, with no work spent on explaining it. */
  outcomeFor(request: Request): Outcome {
    const ruleIndex = this.chargedIndexFor(request);
    return outcomeOrError(replay(ruleIndex, request), ruleIndex.settings.unresolved);
  }

  private chargedIndexFor(request: Request): RuleIndex {
    this.fuel.spend(REPLAY_COST);
    return this.ruleIndexFor(request);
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
  const [before, after] = [strict.outcomeFor(witness), lax.outcomeFor(witness)];
  return weightOf(after) < weightOf(before) ? { rule: rule.id, setting: null, witness, before, after } : undefined;
}
