// `evaluate`'s answer to one request, as the JSON that `check` and the library give.
import { unique, uniqueBy } from "../base/collections.ts";
import { joined, quoted } from "../base/text.ts";
import { type Decision, type RuleMatch, shownSource } from "../ir/decision.ts";
import type { Request } from "../ir/request.ts";
import { shownCommand } from "./commands.ts";
import { type Assessment, evaluate, type EvaluateOptions } from "./evaluate.ts";
import { explainConflicts, explainMatch, explainUnresolved, reasonOf } from "./explain.ts";
import type { LoadedPolicy } from "./loaded-policy.ts";
import { rewrittenArgv } from "./scripts.ts";
import { byPrecedence, type Match, objectingRules, outcomeOf, type Verdict } from "./verdict.ts";

type Conclusion = Pick<Decision, "outcome" | "reason" | "explanation" | "rewrite">;

const BYPASSED: Conclusion = {
  outcome: "allow",
  reason: "bypassed",
  explanation: "AGENTKIT_POLICY_BYPASS waived every objection.",
};

/** Why a request with several operations has no one answer, if the rules answer them differently. */
function disagreement({ operations, whenUnresolved }: Assessment): string | undefined {
  const answers = operations
    .filter(({ name, verdict }) => name !== "policy" && verdict.matches.length + verdict.unresolved.length > 0)
    .map(({ name, verdict }) => ({ name, outcome: outcomeOf(verdict, whenUnresolved) }));
  if (unique(answers.map(({ outcome }) => outcome)).length < 2) return undefined;
  const said = answers.map(({ name, outcome }) => `${quoted(outcome)} for the ${name}`);
  return `The rules say ${joined(said)}, so ask about one operation at a time.`;
}

function conclusionOf({ outcome, verdict }: Assessment): Conclusion {
  const [objection] = verdict.objections.toSorted(byPrecedence);
  const [cause] = verdict.unresolved;
  if (outcome === "error") {
    return {
      outcome: "error",
      reason: "ambiguous_match",
      explanation: "The rewrites of this command never come to an end.",
    };
  }
  if (objection?.rule.action === outcome) {
    const rewrite = outcome === "rewrite" ? verdict.rewritten?.script : undefined;
    const isPart = rewrite !== undefined && rewrite !== shownCommand(rewrittenArgv(objection));
    return { outcome, reason: "matched_rule", explanation: explainMatch(objection, { rewrite, isPart }), rewrite };
  }
  const [step] = verdict.rewritten?.steps ?? [];
  if (step && verdict.rewritten?.refusal !== undefined) {
    const { script: rewrite, refusal } = verdict.rewritten;
    const suggestion = explainMatch(step, { rewrite, isPart: rewrite !== shownCommand(rewrittenArgv(step)) });
    return { outcome, reason: "matched_rule", explanation: `${suggestion} ${refusal}` };
  }
  if (cause !== undefined) return { outcome, reason: "unresolved", explanation: explainUnresolved(cause) };
  return verdict.matches.length > 0
    ? { outcome, reason: "matched_rule", explanation: "None of the rules that match objects." }
    : { outcome, reason: "no_matching_rule", explanation: "No rule matches this request." };
}

function reportMatch({ rule, pattern, at, policy: owner }: Match, policy: LoadedPolicy): RuleMatch {
  const location = (owner ?? policy).locate?.(rule) ?? { file: rule.source.file };
  return {
    rule: rule.id,
    kind: rule.kind,
    action: rule.action,
    reason: reasonOf(rule),
    matched: pattern,
    ...(at && { at }),
    origin: rule.source.origin,
    source: shownSource(location),
    stale: location.drift !== undefined,
    stale_reason: location.drift?.detail ?? "",
  };
}

/** A decision lists a rule once, or once for each line that it matched. */
export function matchKey({ rule, at }: Match | RuleMatch): string {
  return `${typeof rule === "string" ? rule : rule.id} ${at?.file} ${at?.line}`;
}

function report(conclusion: Conclusion, verdict: Verdict, policy: LoadedPolicy): Decision {
  const ordered = [...verdict.objections.toSorted(byPrecedence), ...verdict.matches.toSorted(byPrecedence)];
  return {
    ...conclusion,
    matches: uniqueBy(ordered, matchKey).map((match) => reportMatch(match, policy)),
    required_checks: verdict.required.map(({ check, rule, satisfied }) => ({
      check,
      rule: rule.id,
      action: rule.action,
      satisfied,
    })),
    skippable_checks: verdict.skippable.map(({ check, rule }) => ({ check, rule: rule.id })),
    conflicts: policy.conflicts ?? [],
    bypassed: false,
    suppressed: [],
  };
}

export function decide(
  policy: LoadedPolicy,
  request: Request,
  { bypass = false, git }: Pick<EvaluateOptions, "bypass" | "git"> = {},
): Decision {
  const evaluation = evaluate(policy, [request], { bypass, git });
  const { verdict, enforced, liftedBy } = evaluation;
  if (policy.conflicts?.length) {
    const explanation = explainConflicts(policy.conflicts);
    return report({ outcome: "error", reason: "document_conflict", explanation }, verdict, policy);
  }
  const explanation = disagreement(evaluation);
  if (explanation) return report({ outcome: "error", reason: "ambiguous_match", explanation }, verdict, policy);
  if (!liftedBy) return report(conclusionOf(evaluation), verdict, policy);

  const remaining = objectingRules(enforced.verdict);
  const suppressed = objectingRules(verdict).filter((id) => !remaining.includes(id));
  const isAllowed = enforced.outcome === "allow";
  const decision = report(isAllowed ? BYPASSED : conclusionOf(enforced), verdict, policy);
  return { ...decision, bypassed: isAllowed || suppressed.length > 0, suppressed };
}
