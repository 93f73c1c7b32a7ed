import { stringify } from "yaml";
import { sourceFile } from "../../src/base/source.ts";
import { decide } from "../../src/engine/decide.ts";
import { ruleIndexOf } from "../../src/engine/rule-index.ts";
import { together } from "../../src/frontend/layers/declarations.ts";
import { readPolicyFile } from "../../src/frontend/layers/policy-file.ts";
import { lowerPolicy } from "../../src/frontend/lower-policy.ts";
import { EMPTY_SYSTEM } from "../../src/ir/system.ts";

/** Lowers frontmatter, given by the name of its layer, together with the built-in layer. */
export function lowerLayers(layers) {
  const files = Object.entries(layers).map(([layer, frontmatter]) => {
    const text = `---\n${stringify(frontmatter, { aliasDuplicateObjects: false })}---\n`;
    return readPolicyFile(sourceFile(layer === "project" ? "POLICY.md" : `${layer}/POLICY.md`, text), () => layer);
  });
  const { value, diagnostics } = lowerPolicy(together(files.map((file) => file.value)));
  return { policy: value.policy, diagnostics: [...files.flatMap((file) => file.diagnostics), ...diagnostics] };
}

export function layeredPolicy(layers) {
  const { policy, diagnostics } = lowerLayers(layers);
  if (diagnostics.length > 0) throw new Error(diagnostics.map(({ message }) => message).join("\n"));
  return policy;
}

/** Gives the rules that have no id those of `a`, `b`, `c` and so on. */
export const named = (rules) =>
  rules.map((rule, index) => ({ id: index < 26 ? String.fromCharCode(97 + index) : `r${index}`, ...rule }));

/** A policy with these rules in its project layer. */
export const policyOf = (rules, settings = {}) => layeredPolicy({ project: { ...settings, rules: named(rules) } });

/** A function from a request to the policy's decision, on an empty machine unless `system` says otherwise. */
export function decider(policy, system = {}) {
  const judge = { ruleIndex: ruleIndexOf(policy), system: { ...EMPTY_SYSTEM, ...system } };
  return (request, options = {}) => decide(judge, request, options);
}
