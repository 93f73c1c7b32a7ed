import { all, any, type Formula, is, not, valueOf } from "../../analysis/solver/logic/formula.ts";
import { freeInputs } from "../../analysis/solver/sets/conditions.ts";
import { governedBy } from "../../analysis/solver/sets/paths.ts";
import type { KindSets } from "../../analysis/solver/sets/rules.ts";
import { wildcardSet } from "../../analysis/solver/texts/text-set.ts";
import { fieldsUnder } from "../../analysis/solver/variables/field.ts";
import { CAPABILITY, CWD } from "../../analysis/solver/variables/text.ts";
import { unique } from "../../base/collections.ts";
import type { CapabilityPattern } from "../../ir/patterns.ts";
import { KNOWN_CAPABILITIES } from "../../programs/capabilities.ts";
import type { CapabilityRule } from "./rule.ts";

function namedBy(patterns: readonly CapabilityPattern[]): Formula {
  return any(patterns.map(({ name }) => is(CAPABILITY, wildcardSet(name))));
}

export const capabilitySets: KindSets<CapabilityRule> = {
  inputNames({ capabilities }) {
    const known = capabilities.map(({ text }) => KNOWN_CAPABILITIES.find(({ name }) => name === text)?.inputs ?? []);
    return known.every(({ length }) => length > 0) ? unique(known.flat()) : undefined;
  },
  inputs: freeInputs,
  requests: (rule) => all([namedBy(rule.capabilities), not(namedBy(rule.except)), governedBy(rule, CWD)]),
  witness: (model) => ({ capability: valueOf(model, CAPABILITY), input: fieldsUnder("input", model) }),
  atoms: (rule) => rule.capabilities.map((pattern) => ({ ...rule, capabilities: [pattern] })),
  excepted: (rule) => ({ ...rule, capabilities: rule.except, except: [] }),
};
