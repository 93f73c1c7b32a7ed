// A file that is renamed out of a rule's reach loses its protection, though no rule has changed.
import { uniqueBy } from "../../base/collections.ts";
import type { Move } from "../../base/project-files.ts";
import { type RuleIndex, ruleIndexOf } from "../../engine/rule-index.ts";
import { byPrecedence, outcomeOf } from "../../engine/verdict.ts";
import { severity } from "../../ir/action.ts";
import { isLocalLayer } from "../../ir/layer.ts";
import type { Policy } from "../../ir/policy.ts";
import type { Request } from "../../ir/request.ts";
import { replay } from "../witness.ts";
import type { RuleChange } from "./change.ts";

const REQUESTS: readonly ((path: string) => Request)[] = [
  (path) => ({ path }),
  (path) => ({ path, access: "modify" }),
  (path) => ({ path, access: "delete" }),
  (read) => ({ read }),
  (path) => ({ changed: [path] }),
];

function pathRulesOf({ layers, rules }: Policy): RuleIndex {
  return ruleIndexOf({
    layers,
    rules: rules.filter(({ kind, layer }) => kind === "protected_path" && !isLocalLayer(layer)),
  });
}

export function lostByMoves(old: Policy, now: Policy, moves: readonly Pick<Move, "from" | "to">[]): RuleChange[] {
  if (moves.length === 0) return [];
  const [before, after] = [pathRulesOf(old), pathRulesOf(now)];
  const changes = moves.flatMap(({ from, to }) =>
    REQUESTS.flatMap((requestFor): RuleChange[] => {
      const [objection] = replay(before, requestFor(from)).objections.toSorted(byPrecedence);
      if (!objection) return [];
      const outcome = outcomeOf(replay(after, requestFor(to)), "allow");
      const { id, action } = objection.rule;
      if (severity(outcome) >= severity(action)) return [];
      return [{ rule: id, setting: null, witness: requestFor(to), moved_from: from, before: action, after: outcome }];
    }),
  );
  return uniqueBy(changes, ({ rule }) => rule);
}
