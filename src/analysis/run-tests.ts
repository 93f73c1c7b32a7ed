import { memoised } from "../base/collections.ts";
import { quoted } from "../base/text.ts";
import { testFailed } from "../diagnostics/catalogue/declarations.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import type { Decision } from "../ir/decision.ts";
import type { PolicyTest } from "../ir/document.ts";
import { BUILTIN, folderOf, isLocalLayer, layerOfId, PROJECT, qualifiedId } from "../ir/layer.ts";
import { activeRules, type Policy } from "../ir/policy.ts";
import { EMPTY_SYSTEM } from "../ir/system.ts";
import { decide } from "../engine/decide.ts";
import { ruleIndexOf } from "../engine/rule-index.ts";
import { showRequest } from "../engine/show-request.ts";

export interface TestRun {
  readonly total: number;
  readonly failures: readonly Diagnostic[];
  /** The ids of the rules that no test matches. */
  readonly unexercised: readonly string[];
}

/** A pack or a skill was written with no knowledge of this project, so its tests see only its own rules. */
function policySeenBy(layer: string, policy: Policy): Policy {
  if (layer === PROJECT) return policy;
  return {
    layers: policy.layers.filter(({ name }) => name === layer),
    rules: policy.rules.filter(({ id }) => [layer, BUILTIN].includes(layerOfId(id))),
  };
}

function mismatch({ expect, rule, rewrite, layer }: PolicyTest, decision: Decision): [string, string] | undefined {
  const matched = decision.matches.map((match) => match.rule);
  if (decision.outcome !== expect) return [quoted(expect), quoted(decision.outcome)];
  if (rewrite !== undefined && decision.rewrite !== rewrite) return [quoted(rewrite), quoted(decision.rewrite ?? "")];
  if (rule === undefined || matched.includes(rule) || matched.includes(qualifiedId(layer, rule))) return undefined;
  return [`a match of ${quoted(rule)}`, matched.map(quoted).join(", ") || "none"];
}

/** Tests run on `EMPTY_SYSTEM`, so that they give the same result for everyone. */
export function runTests(policy: Policy, tests: readonly PolicyTest[]): TestRun {
  const ruleIndexFor = memoised((layer: string) => ruleIndexOf(policySeenBy(layer, policy)));
  const exercised = new Set<string>();
  const failures = tests.flatMap((test) => {
    const ruleIndex = ruleIndexFor(folderOf(test.layer) === "" ? test.layer : PROJECT);
    const decision = decide({ ruleIndex, system: EMPTY_SYSTEM }, test.request);
    for (const { rule } of decision.matches) exercised.add(rule);
    const [expected, actual] = mismatch(test, decision) ?? [];
    if (expected === undefined || actual === undefined) return [];
    const asked = showRequest(test.request);
    return testFailed(
      { asked, expected, actual, explanation: decision.explanation },
      { span: test.span, text: test.name },
    );
  });
  const unexercised = activeRules(policy).filter(({ id, layer }) => !isLocalLayer(layer) && !exercised.has(id));
  return { total: tests.length, failures, unexercised: unexercised.map(({ id }) => id) };
}
