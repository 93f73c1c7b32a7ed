// Evaluates a change from git, such as a pull request, under several policies, and ties each objection to a file.
import { maxBy, uniqueBy } from "../base/collections.ts";
import { type Action, severity } from "../ir/action.ts";
import type { Decision } from "../ir/decision.ts";
import { BUILTIN } from "../ir/layer.ts";
import type { Request } from "../ir/request.ts";
import type { Rule } from "../ir/rule.ts";
import type { GitChanges } from "../ir/written.ts";
import { decide, matchKey } from "./decide.ts";
import { evaluate } from "./evaluate.ts";
import { explainMatch } from "./explain.ts";
import { type LoadedPolicy, withRules } from "./loaded-policy.ts";

export interface ChangeReview {
  /** The policy of the change, and then that of its base. */
  readonly policies: readonly LoadedPolicy[];
  /** The request, whose `changed` includes the paths of `git`. */
  readonly request: Request;
  readonly git?: GitChanges;
  /** The ids of the rules whose question a person has answered. */
  readonly approved: readonly string[];
  readonly bypass: boolean;
}

/** A generator may have changed a file, and git cannot tell. So against a diff, a ban on writing it only warns. */
function asWarningOnCommit(rule: Rule): Rule | undefined {
  if (rule.kind !== "protected_path" || rule.layer === BUILTIN || !rule.access.includes("write")) return undefined;
  return { ...rule, access: ["commit"], action: rule.action === "allow" ? "allow" : "warn" };
}

function answered(rule: Rule, approved: readonly string[]): Rule {
  return rule.action === "require_approval" && approved.includes(rule.id) ? { ...rule, action: "allow" } : rule;
}

/** The most severe of several decisions on one request, with the matches and the checks of all. */
function mostSevereDecision([first, ...others]: readonly [Decision, ...Decision[]]): Decision {
  const weight = ({ outcome }: Decision): number => (outcome === "error" ? Infinity : severity(outcome));
  const deciding = maxBy([first, ...others], weight) ?? first;
  const all = [deciding, first, ...others];
  const required = uniqueBy(
    all.flatMap((each) => each.required_checks),
    ({ rule, check }) => `${rule} ${check}`,
  );
  return {
    ...deciding,
    matches: uniqueBy(
      all.flatMap(({ matches }) => matches),
      matchKey,
    ),
    required_checks: required,
    skippable_checks: first.skippable_checks.filter(({ check }) => !required.some((each) => each.check === check)),
    bypassed: all.some(({ bypassed }) => bypassed),
    suppressed: [...new Set(all.flatMap(({ suppressed }) => suppressed))],
  };
}

/** An objection to one changed file, or to one commit. */
export interface FileFinding {
  /** Absent for an objection to a commit message. */
  readonly path?: string;
  readonly line?: number;
  readonly rule: string;
  readonly action: Action;
  readonly explanation: string;
}

export interface Reviewed {
  readonly decision: Decision;
  readonly findings: () => FileFinding[];
}

export function reviewChange({ policies, request, git, approved, bypass }: ChangeReview): Reviewed {
  const fromGit = git?.paths ?? [];
  const asked = policies.map((policy) => withRules(policy, (rule) => answered(rule, approved)));
  const warning = policies.map((policy) =>
    withRules(policy, (rule) =>
      approved.includes(rule.id) && rule.action === "require_approval" ? undefined : asWarningOnCommit(rule),
    ),
  );
  const decisions = [
    ...asked.map((policy) => decide(policy, request, { bypass, git })),
    ...warning.map((policy) => decide(policy, { changed: fromGit, context: request.context }, { bypass })),
  ] as [Decision, ...Decision[]];

  const onPaths = asked.map((policy) =>
    withRules(policy, (rule) => (rule.kind === "protected_path" ? rule : undefined)),
  );
  const gitPaths = new Set(fromGit);
  const findingsOn = (path: string): FileFinding[] => {
    const own = [...onPaths, ...(gitPaths.has(path) ? warning : [])].flatMap((policy) => {
      const { outcome, explanation, matches } = decide(
        policy,
        { changed: [path], context: request.context },
        { bypass },
      );
      const [match] = matches;
      return match && outcome !== "allow" && outcome !== "error"
        ? { path, rule: match.rule, action: outcome, explanation }
        : [];
    });
    return uniqueBy(own, ({ rule }) => rule);
  };
  const onWhatIsWritten = (): FileFinding[] =>
    asked.flatMap((policy) => {
      const { objections } = evaluate(policy, [{ changed: request.changed, context: request.context }], { bypass, git })
        .enforced.verdict;
      return objections
        .filter(({ rule, changed }) => rule.kind === "message" || (changed && rule.kind !== "required_check"))
        .map((match) => ({
          path: match.changed?.[0],
          line: match.at?.line,
          rule: match.rule.id,
          action: match.rule.action,
          explanation: explainMatch(match),
        }));
    });
  const findings = (): FileFinding[] =>
    uniqueBy([...(request.changed ?? []).flatMap(findingsOn), ...onWhatIsWritten()], (each) => JSON.stringify(each));
  return { decision: mostSevereDecision(decisions), findings };
}

/** One answer from the reviews of several projects. The first is that of the project which was asked. */
export function joinReviews(reviews: readonly Reviewed[]): Reviewed {
  return {
    decision: mostSevereDecision(reviews.map(({ decision }) => decision) as [Decision, ...Decision[]]),
    // Every project has the built-in and personal rules, which are reported once.
    findings: () =>
      uniqueBy(
        reviews.flatMap(({ findings }) => findings()),
        ({ path, line, rule, explanation }) => JSON.stringify([path ?? explanation, line, rule]),
      ),
  };
}
