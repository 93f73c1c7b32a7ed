// The requests that a rule matches, as a formula. It mirrors the engine, and the property tests hold it to that.
import type { CapabilityPattern, Glob } from "../../../ir/patterns.ts";
import type { CapabilityRule, DiffClassRule, RequiredCheckRule, Rule } from "../../../ir/rule.ts";
import { all, any, type Formula, is, not } from "../logic/formula.ts";
import { oneOf, wildcardSet } from "../texts/text-set.ts";
import { ACCESS, CAPABILITY, CHECK, CWD, MOMENT, PATH, type TextVariable } from "../variables/text.ts";
import { commandsOf } from "./commands.ts";
import { conditionHolds, freeInputs, type Inputs, onlyInputs } from "./conditions.ts";
import { governedBy, inGlobs, inProject, narrows, pathInputs, type Precision } from "./paths.ts";

export interface MatchMode {
  /** Takes only sure matches, or else the unsure ones too. */
  readonly certain: boolean;
  readonly precision: Precision;
}

export const EXACT: MatchMode = { certain: true, precision: "exact" };

/** What conditions see as `input`. A command has `argv`, and the inputs of the capabilities that it can carry. */
export const INPUT_NAMES = {
  command: ["argv", "url", "host", "name", "branch"],
  protected_path: ["path", "outside_project"],
  required_check: ["path"],
  diff_class: ["path"],
} as const;

export function inputsOf({ kind }: Pick<Rule, "kind">, path = PATH): Inputs {
  if (kind === "capability") return freeInputs;
  return kind === "command" ? onlyInputs(INPUT_NAMES.command) : pathInputs(path, INPUT_NAMES[kind]);
}

/** A rule's path patterns, less its exceptions. */
export function globsOf(rule: Rule): readonly Glob[] {
  if (rule.kind === "protected_path") return rule.paths;
  if (rule.kind === "required_check") return rule.whenChanged;
  return rule.kind === "diff_class" ? rule.whenAllChanged : [];
}

function namedBy(patterns: readonly CapabilityPattern[], variable: TextVariable): Formula {
  return any(patterns.map(({ name }) => is(variable, wildcardSet(name))));
}

function capabilitiesOf({ capabilities, except }: CapabilityRule): Formula {
  return all([namedBy(capabilities, CAPABILITY), not(namedBy(except, CAPABILITY))]);
}

/** That one path of a diff is among those that a required check or a diff class names. */
export function changeIn(rule: RequiredCheckRule | DiffClassRule, path: TextVariable, mode: MatchMode): Formula {
  return all([
    inGlobs(path, globsOf(rule), mode.precision),
    conditionHolds(rule.condition, mode.certain, inputsOf(rule, path)),
  ]);
}

/** That one path of a diff does not keep it out of a diff class. */
export function toleratedBy(rule: DiffClassRule, path: TextVariable): Formula {
  return any([not(all([governedBy(rule, path), inProject(path)])), changeIn(rule, path, EXACT)]);
}

export function requestsOf(rule: Rule, mode: MatchMode): Formula {
  const condition = (): Formula => conditionHolds(rule.condition, mode.certain, inputsOf(rule));
  switch (rule.kind) {
    case "command":
      return all([commandsOf(rule, mode.certain, mode.precision === "plain"), governedBy(rule, CWD), condition()]);
    case "capability":
      return all([capabilitiesOf(rule), governedBy(rule, CWD), condition()]);
    case "protected_path":
      return all([
        is(ACCESS, oneOf(rule.access)),
        inGlobs(PATH, rule.paths, mode.precision),
        not(inGlobs(PATH, rule.except, "exact")),
        condition(),
      ]);
    case "required_check":
      return all([
        is(CHECK, oneOf(rule.checks.map(({ name }) => name))),
        changeIn(rule, PATH, mode),
        is(MOMENT, oneOf(rule.at)),
      ]);
    case "diff_class":
      return changeIn(rule, PATH, mode);
  }
}

/** Whether the precision leaves out any request of the rule. */
export function isNarrowed(rule: Rule, precision: Precision): boolean {
  if (rule.kind !== "command") return narrows(precision, globsOf(rule));
  return precision === "plain" && rule.commands.some(({ flags }) => flags.some(({ value }) => value));
}
