import { unique, uniqueBy } from "../base/collections.ts";
import { resolvePath } from "../base/paths.ts";
import { joined, quoted } from "../base/words.ts";
import type { Action } from "../ir/action.ts";
import { type Conflict, type Decision, type RuleMatch, shownSource, type RuleLocation } from "../ir/decision.ts";
import { EMAIL_RULE } from "../ir/policy.ts";
import type { Request } from "../ir/request.ts";
import type { Access, Rule } from "../ir/rule.ts";
import type { System } from "../ir/system.ts";
import { scriptOf } from "../shell/quote.ts";
import { shownCommand } from "./commands.ts";
import { evaluateDiff } from "./diffs.ts";
import { evaluateEffect } from "./effects.ts";
import { explainConflicts, explainMatch, explainUnresolved, reasonOf } from "./explain.ts";
import type { RuleIndex } from "./rule-index.ts";
import { type EvalContext, evalContextOf } from "./context.ts";
import { evaluateScript, rewrittenArgv } from "./scripts.ts";
import { byPrecedence, combine, type Match, outcomeOf, type Verdict } from "./verdict.ts";

/** All that an answer depends on, besides the request. */
export interface LoadedPolicy {
  readonly ruleIndex: RuleIndex;
  readonly system: System;
  /** While there are any, the policy answers nothing. */
  readonly conflicts?: readonly Conflict[];
  readonly locate?: (rule: Rule) => RuleLocation;
}

type Conclusion = Pick<Decision, "outcome" | "reason" | "explanation" | "rewrite">;

/** The verdict on each operation that a request describes, by the operation's name. */
export function evaluateOperations(context: EvalContext, request: Request): [string, Verdict][] {
  const { argv, shell, path, read, changed, ran = [], capability, input = {} } = request;
  const located = (typed: string): string =>
    typed.startsWith("~/") ? resolvePath(context.system.home, `.${typed.slice(1)}`) : resolvePath(context.cwd, typed);
  const file = (access: Access, typed: string): Verdict =>
    evaluateEffect(context, { kind: "path", access, path: located(typed), recursive: false });
  const operations: [string, Verdict][] = [];
  if (path !== undefined) operations.push(["write", file("write", path)]);
  if (read !== undefined) operations.push(["read", file("read", read)]);
  if (argv !== undefined) operations.push(["command", evaluateScript(context, scriptOf(argv))]);
  if (shell !== undefined) operations.push(["script", evaluateScript(context, shell)]);
  if (changed !== undefined) operations.push(["diff", evaluateDiff(context, changed, ran)]);
  if (capability !== undefined)
    operations.push(["capability", evaluateEffect(context, { kind: "capability", name: capability, input })]);
  return operations;
}

/** What is left of a verdict under the bypass. */
export function bypassed(verdict: Verdict): Verdict {
  return {
    ...verdict,
    objections: verdict.objections.filter(({ rule }) => rule.id === EMAIL_RULE),
    unresolved: [],
    rewritten: undefined,
  };
}

function disagreement(operations: readonly [string, Verdict][], whenUnresolved: Action): string | undefined {
  const answers = operations
    .filter(([, { matches, unresolved }]) => matches.length + unresolved.length > 0)
    .map(([name, verdict]) => ({ name, outcome: outcomeOf(verdict, whenUnresolved) }));
  if (unique(answers.map(({ outcome }) => outcome)).length < 2) return undefined;
  const said = answers.map(({ name, outcome }) => `${quoted(outcome)} for the ${name}`);
  return `The rules say ${joined(said)}, so ask about one operation at a time.`;
}

function conclusionOf(verdict: Verdict, whenUnresolved: Action): Conclusion {
  const outcome = outcomeOf(verdict, whenUnresolved);
  const [objection] = verdict.objections.toSorted(byPrecedence);
  const [cause] = verdict.unresolved;
  if (verdict.endless && outcome !== "block") {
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

function reportMatch({ rule, pattern }: Match, policy: LoadedPolicy): RuleMatch {
  const location = policy.locate?.(rule) ?? { file: rule.source.file };
  return {
    rule: rule.id,
    kind: rule.kind,
    action: rule.action,
    reason: reasonOf(rule),
    matched: pattern,
    origin: rule.source.origin,
    source: shownSource(location),
    stale: location.drift !== undefined,
    stale_reason: location.drift?.detail ?? "",
  };
}

function report(conclusion: Conclusion, verdict: Verdict, policy: LoadedPolicy): Decision {
  const ordered = [...verdict.objections.toSorted(byPrecedence), ...verdict.matches.toSorted(byPrecedence)];
  return {
    ...conclusion,
    matches: uniqueBy(ordered, ({ rule }) => rule.id).map((match) => reportMatch(match, policy)),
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

/** The one definition of what a policy means. */
export function decide(policy: LoadedPolicy, request: Request, { bypass = false } = {}): Decision {
  const { settings } = policy.ruleIndex;
  if (policy.conflicts?.length) {
    const explanation = explainConflicts(policy.conflicts);
    return report({ outcome: "error", reason: "document_conflict", explanation }, combine([]), policy);
  }

  const operations = evaluateOperations(evalContextOf(policy.ruleIndex, policy.system, request.context), request);
  const verdict = combine(operations.map(([, each]) => each));
  const explanation = disagreement(operations, settings.unresolved);
  if (explanation) return report({ outcome: "error", reason: "ambiguous_match", explanation }, verdict, policy);

  const conclusion = conclusionOf(verdict, settings.unresolved);
  if (!bypass || !settings.bypass || conclusion.outcome === "allow" || conclusion.outcome === "error")
    return report(conclusion, verdict, policy);

  const left = conclusionOf(bypassed(verdict), settings.unresolved);
  const suppressed = unique(verdict.objections.toSorted(byPrecedence).map(({ rule }) => rule.id)).filter(
    (id) => id !== EMAIL_RULE,
  );
  const waived: Conclusion = {
    outcome: "allow",
    reason: "bypassed",
    explanation: "AGENTKIT_POLICY_BYPASS waived every objection.",
  };
  const allowed = left.outcome === "allow";
  return {
    ...report(allowed ? waived : left, verdict, policy),
    bypassed: allowed || suppressed.length > 0,
    suppressed,
  };
}
