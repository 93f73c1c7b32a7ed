// What the rules alone say of a tool call: no bypass, approval or control has a part in it. Both replays use this.
import { unique, uniqueBy } from "../base/collections.ts";
import { severity } from "../ir/action.ts";
import type { Outcome } from "../ir/decision.ts";
import type { Request } from "../ir/request.ts";
import { type LoadedPolicy, evaluateOperations } from "./decide.ts";
import { evalContextOf } from "./context.ts";
import { byPrecedence, combine, type Match, outcomeOf, type Verdict } from "./verdict.ts";

export interface Objection extends Match {
  readonly request: Request;
}

export interface CallVerdict {
  /** The most severe answer to any of the call's requests. */
  readonly outcome: Outcome;
  /** The ids of the matching rules whose action is the outcome, or whose rewrite is refused. */
  readonly rules: readonly string[];
  /** One for each rule that objects, whether or not it decides the outcome. */
  readonly objections: readonly Objection[];
  /** Part of the call is known only when it runs, so a rule may have missed it. */
  readonly isUnresolved: boolean;
}

/** A rule of higher priority makes an exception to another only if it is milder. Otherwise both object. */
function objectingMatches({ matches, objections }: Verdict): Match[] {
  const isUpheld = ({ rule, subject }: Match): boolean =>
    objections.some(
      (other) =>
        other.subject === subject &&
        other.rule.layer === rule.layer &&
        severity(other.rule.action) >= severity(rule.action),
    );
  const objecting = new Set(objections.map(({ rule }) => rule));
  const outranked = matches.filter(({ rule }) => rule.action !== "allow" && !objecting.has(rule));
  return [...objections, ...outranked.filter(isUpheld)];
}

export function evaluateCall(policy: LoadedPolicy, requests: readonly Request[]): CallVerdict {
  if (policy.conflicts?.length) return { outcome: "error", rules: [], objections: [], isUnresolved: false };
  const evaluated = requests.flatMap((request) => {
    const operations = evaluateOperations(evalContextOf(policy.ruleIndex, policy.system, request.context), request);
    return operations.map(([, verdict]) => ({ request, verdict }));
  });
  const whole = combine(evaluated.map(({ verdict }) => verdict));
  const action = outcomeOf(whole, policy.ruleIndex.settings.unresolved);
  const outcome = whole.endless && action !== "block" ? "error" : action;
  const refused = whole.rewritten?.refusal === undefined ? [] : whole.rewritten.steps;
  const deciding = [...whole.matches.filter(({ rule }) => rule.action === outcome).toSorted(byPrecedence), ...refused];
  const objections = evaluated.flatMap(({ request, verdict }) =>
    objectingMatches(verdict).map((match) => ({ ...match, request })),
  );
  return {
    outcome,
    rules: unique(deciding.map(({ rule }) => rule.id)),
    objections: uniqueBy(objections, ({ rule }) => rule),
    isUnresolved: whole.unresolved.length > 0,
  };
}
