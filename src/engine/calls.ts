// What the two replays read from an evaluation.
import { unique, uniqueBy } from "../base/collections.ts";
import { severity } from "../ir/action.ts";
import type { Request } from "../ir/request.ts";
import type { Assessment } from "./evaluate.ts";
import { byPrecedence, type Match, type Verdict } from "./verdict.ts";

export interface Objection extends Match {
  readonly request: Request;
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

/** One objection for each rule that objects, whether or not it decides the outcome. */
export function objectionsOf({ operations }: Assessment): Objection[] {
  const objections = operations.flatMap(({ request, verdict }) =>
    objectingMatches(verdict).map((match) => ({ ...match, request })),
  );
  return uniqueBy(objections, ({ rule }) => rule);
}

/** The ids of the matching rules whose action is the outcome, or whose rewrite is refused. */
export function decidingRules({ outcome, verdict: { matches, rewritten } }: Assessment): string[] {
  const refused = rewritten?.refusal === undefined ? [] : rewritten.steps;
  const deciding = matches.filter(({ rule }) => rule.action === outcome).toSorted(byPrecedence);
  return unique([...deciding, ...refused].map(({ rule }) => rule.id));
}
