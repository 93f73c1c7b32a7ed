// Judges past calls, and counts for each rule and candidate those that it objects to.
import { pathWithin } from "../../base/paths.ts";
import { type Objection, objectionsOf } from "../../engine/calls.ts";
import { evaluate, type Evaluation } from "../../engine/evaluate.ts";
import type { LoadedPolicy } from "../../engine/loaded-policy.ts";
import { ruleIndexOf } from "../../engine/rule-index.ts";
import { portablePath } from "../../io/files.ts";
import type { Policy } from "../../ir/policy.ts";
import type { Rule } from "../../ir/rule.ts";
import type { System } from "../../ir/system.ts";
import { requestsOf } from "../requests.ts";
import { exampleOf } from "./example.ts";
import type { PastCall } from "./past-calls.ts";

const MAX_EXAMPLES = 10;

export interface RuleTally {
  stopped: number;
  readonly examples: Set<string>;
}

export interface Tally {
  calls: number;
  /** The calls with a part that is known only when it runs. */
  unresolved: number;
  /** The calls that were made in a folder outside the project. */
  outside: number;
  /** Has no entry for a rule that objects to nothing. */
  readonly byRule: Map<Rule, RuleTally>;
}

function evaluateCall(policy: LoadedPolicy, call: PastCall): Evaluation {
  const { branch } = call;
  const requests = requestsOf(call, policy).map((each) => ({ ...each, context: { ...each.context, branch } }));
  return evaluate(policy, requests);
}

/** A candidate's rewrite is not applied, or the other candidates would be tried on a command that nobody ran. */
function withoutRewriting(candidate: Rule): Rule {
  return candidate.action === "rewrite" ? { ...candidate, action: "warn" } : candidate;
}

function count({ byRule }: Tally, rule: Rule, objection: Objection): void {
  const tally = byRule.get(rule) ?? { stopped: 0, examples: new Set() };
  tally.stopped += 1;
  if (tally.examples.size < MAX_EXAMPLES) tally.examples.add(exampleOf(objection));
  byRule.set(rule, tally);
}

/** The policy is judged without the candidates, and each candidate as if it alone were adopted. */
export function tallyCalls(
  calls: Iterable<PastCall>,
  policy: Policy,
  candidates: readonly Rule[],
  system: System,
): Tally {
  const onTrial = new Map(candidates.map((candidate) => [withoutRewriting(candidate), candidate]));
  const current = { system, ruleIndex: ruleIndexOf(policy) };
  const extended = { system, ruleIndex: ruleIndexOf({ ...policy, rules: [...policy.rules, ...onTrial.keys()] }) };

  const tally: Tally = { calls: 0, unresolved: 0, outside: 0, byRule: new Map() };
  for (const call of calls) {
    const evaluation = evaluateCall(current, call);
    tally.calls += 1;
    if (evaluation.verdict.unresolved.length > 0) tally.unresolved += 1;
    if (pathWithin(system.root, portablePath(call.cwd)) === undefined) tally.outside += 1;
    for (const objection of objectionsOf(evaluation)) count(tally, objection.rule, objection);
    for (const objection of onTrial.size > 0 ? objectionsOf(evaluateCall(extended, call)) : []) {
      const candidate = onTrial.get(objection.rule);
      if (candidate) count(tally, candidate, objection);
    }
  }
  return tally;
}
