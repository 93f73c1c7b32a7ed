import { unique, uniqueBy } from "../base/collections.ts";
import { resolvePath } from "../base/paths.ts";
import { joined, quoted } from "../base/words.ts";
import type { Action } from "../ir/action.ts";
import { type Conflict, type Decision, type RuleMatch, shownSource, type Whereabouts } from "../ir/decision.ts";
import { EMAIL_RULE } from "../ir/policy.ts";
import type { Request } from "../ir/request.ts";
import type { Access, Rule } from "../ir/rule.ts";
import type { World } from "../ir/world.ts";
import { scriptOf } from "../shell/quote.ts";
import { shownCommand } from "./commands.ts";
import { judgeDiff } from "./diffs.ts";
import { judgeEffect } from "./effects.ts";
import { explainConflicts, explainMatch, explainUnresolved, reasonOf } from "./explain.ts";
import type { Rulebook } from "./rulebook.ts";
import { type Scene, sceneOf } from "./scene.ts";
import { judgeScript, rewrittenArgv } from "./scripts.ts";
import { byWeight, combine, type Match, outcomeOf, type Verdict } from "./verdict.ts";

/** All that an answer depends on, besides the request. */
export interface Judge {
  readonly rulebook: Rulebook;
  readonly world: World;
  /** While there are any, the policy answers nothing. */
  readonly conflicts?: readonly Conflict[];
  readonly locate?: (rule: Rule) => Whereabouts;
}

type Finding = Pick<Decision, "outcome" | "reason" | "explanation" | "rewrite">;

/** The verdict on each operation that a request describes, by the operation's name. */
export function judgeOperations(scene: Scene, request: Request): [string, Verdict][] {
  const { argv, shell, path, read, changed, ran = [], capability, input = {} } = request;
  const located = (typed: string): string =>
    typed.startsWith("~/") ? resolvePath(scene.world.home, `.${typed.slice(1)}`) : resolvePath(scene.cwd, typed);
  const file = (access: Access, typed: string): Verdict =>
    judgeEffect(scene, { kind: "path", access, path: located(typed), recursive: false });
  const operations: [string, Verdict][] = [];
  if (path !== undefined) operations.push(["write", file("write", path)]);
  if (read !== undefined) operations.push(["read", file("read", read)]);
  if (argv !== undefined) operations.push(["command", judgeScript(scene, scriptOf(argv))]);
  if (shell !== undefined) operations.push(["script", judgeScript(scene, shell)]);
  if (changed !== undefined) operations.push(["diff", judgeDiff(scene, changed, ran)]);
  if (capability !== undefined)
    operations.push(["capability", judgeEffect(scene, { kind: "capability", name: capability, input })]);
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

function findingOf(verdict: Verdict, whenUnresolved: Action): Finding {
  const outcome = outcomeOf(verdict, whenUnresolved);
  const [objection] = verdict.objections.toSorted(byWeight);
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

function reportMatch({ rule, pattern }: Match, judge: Judge): RuleMatch {
  const whereabouts = judge.locate?.(rule) ?? { file: rule.source.file };
  return {
    rule: rule.id,
    kind: rule.kind,
    action: rule.action,
    reason: reasonOf(rule),
    matched: pattern,
    origin: rule.source.origin,
    source: shownSource(whereabouts),
    stale: whereabouts.drift !== undefined,
    stale_reason: whereabouts.drift?.detail ?? "",
  };
}

function report(finding: Finding, verdict: Verdict, judge: Judge): Decision {
  const ordered = [...verdict.objections.toSorted(byWeight), ...verdict.matches.toSorted(byWeight)];
  return {
    ...finding,
    matches: uniqueBy(ordered, ({ rule }) => rule.id).map((match) => reportMatch(match, judge)),
    required_checks: verdict.required.map(({ check, rule, satisfied }) => ({
      check,
      rule: rule.id,
      action: rule.action,
      satisfied,
    })),
    skippable_checks: verdict.skippable.map(({ check, rule }) => ({ check, rule: rule.id })),
    conflicts: judge.conflicts ?? [],
    bypassed: false,
    suppressed: [],
  };
}

/** The one definition of what a policy means. */
export function decide(judge: Judge, request: Request, { bypass = false } = {}): Decision {
  const { settings } = judge.rulebook;
  if (judge.conflicts?.length) {
    const explanation = explainConflicts(judge.conflicts);
    return report({ outcome: "error", reason: "document_conflict", explanation }, combine([]), judge);
  }

  const operations = judgeOperations(sceneOf(judge.rulebook, judge.world, request.context), request);
  const verdict = combine(operations.map(([, each]) => each));
  const explanation = disagreement(operations, settings.unresolved);
  if (explanation) return report({ outcome: "error", reason: "ambiguous_match", explanation }, verdict, judge);

  const finding = findingOf(verdict, settings.unresolved);
  if (!bypass || !settings.bypass || finding.outcome === "allow" || finding.outcome === "error")
    return report(finding, verdict, judge);

  const left = findingOf(bypassed(verdict), settings.unresolved);
  const suppressed = unique(verdict.objections.toSorted(byWeight).map(({ rule }) => rule.id)).filter(
    (id) => id !== EMAIL_RULE,
  );
  const waived: Finding = {
    outcome: "allow",
    reason: "bypassed",
    explanation: "AGENTKIT_POLICY_BYPASS waived every objection.",
  };
  const allowed = left.outcome === "allow";
  return { ...report(allowed ? waived : left, verdict, judge), bypassed: allowed || suppressed.length > 0, suppressed };
}
