// The analysis's table of rule kinds. Its formulas mirror the engine, and property tests compare the two.
import type { Glob } from "../../../ir/patterns.ts";
import type { Request } from "../../../ir/request.ts";
import type { Rule, RuleKind, RuleOf } from "../../../ir/rule.ts";
import { capabilitySets } from "../../../kinds/capability/sets.ts";
import { coChangeSets } from "../../../kinds/co-change/sets.ts";
import { commandSets } from "../../../kinds/command/sets.ts";
import { contentSets } from "../../../kinds/content/sets.ts";
import type { DiffClassRule } from "../../../kinds/diff-class/rule.ts";
import { diffClassSets } from "../../../kinds/diff-class/sets.ts";
import { messageSets } from "../../../kinds/message/sets.ts";
import { pathSets } from "../../../kinds/protected-path/sets.ts";
import type { RequiredCheckRule } from "../../../kinds/required-check/rule.ts";
import { checkSets } from "../../../kinds/required-check/sets.ts";
import { all, any, type Formula, type Model, not } from "../logic/formula.ts";
import type { TextVariable } from "../variables/text.ts";
import { conditionHolds, type Inputs } from "./conditions.ts";
import { governedBy, inGlobs, inProject, narrows, pathInputs, type Precision } from "./paths.ts";

export interface MatchMode {
  /** Whether only certain matches count. */
  readonly certain: boolean;
  readonly precision: Precision;
}

export const EXACT: MatchMode = { certain: true, precision: "exact" };

/** What a rule kind's `sets.ts` exports. */
export interface KindSets<R> {
  /** The fields of `input` that a rule's condition can see, or undefined where any field may exist. */
  inputNames(rule: R): readonly string[] | undefined;
  /** How a test on one of those fields constrains a request. */
  readonly inputs: Inputs;
  /** The requests that a rule's patterns match, whatever its condition. */
  requests(rule: R, mode: MatchMode): Formula;
  /** The request that a model of such a formula stands for. */
  witness(model: Model): Request;
  /** A rule's path patterns, without its exceptions. */
  globs?(rule: R): readonly Glob[];
  /** Whether `plain` leaves out requests of the rule, besides what it leaves out of `globs`. */
  narrowsWhenPlain?(rule: R): boolean;
  /** The rule as one rule for each pattern, so that `diff` compares a long list only where it has changed. */
  atoms(rule: R): R[];
  /** A rule that matches what this one excepts. */
  excepted?(rule: R): R;
}

const SETS: { readonly [Kind in RuleKind]: KindSets<RuleOf<Kind>> } = {
  command: commandSets,
  protected_path: pathSets,
  required_check: checkSets,
  diff_class: diffClassSets,
  capability: capabilitySets,
  content: contentSets,
  message: messageSets,
  co_change: coChangeSets,
};

export function setsOf({ kind }: Pick<Rule, "kind">): KindSets<Rule> {
  return SETS[kind];
}

export function globsOf(rule: Rule): readonly Glob[] {
  return setsOf(rule).globs?.(rule) ?? [];
}

export function requestsOf(rule: Rule, mode: MatchMode): Formula {
  const sets = setsOf(rule);
  return all([sets.requests(rule, mode), conditionHolds(rule.condition, mode.certain, sets.inputs)]);
}

/** Whether the precision leaves out any request of the rule. */
export function isNarrowed(rule: Rule, precision: Precision): boolean {
  return narrows(precision, globsOf(rule)) || (precision === "plain" && setsOf(rule).narrowsWhenPlain?.(rule) === true);
}

/** The diffs in which `path` is one that a required check or a diff class names. */
export function changeIn(rule: RequiredCheckRule | DiffClassRule, path: TextVariable, mode: MatchMode): Formula {
  const condition = conditionHolds(rule.condition, mode.certain, pathInputs(path, ["path"]));
  return all([inGlobs(path, globsOf(rule), mode.precision), condition]);
}

/** The diffs that `path` does not keep out of the class. */
export function toleratedBy(rule: DiffClassRule, path: TextVariable): Formula {
  return any([not(all([governedBy(rule, path), inProject(path)])), changeIn(rule, path, EXACT)]);
}
