import { groupBy } from "../base/collections.ts";
import { quoted } from "../base/words.ts";
import type { Conflict } from "../ir/decision.ts";
import { activeRules, type Policy } from "../ir/policy.ts";
import type { Request } from "../ir/request.ts";
import type { Rule } from "../ir/rule.ts";
import { specOf } from "../ir/rule-spec.ts";
import { examplePath } from "../patterns/glob.ts";
import { exampleOf } from "../patterns/wildcard.ts";

function exampleFor(rule: Rule): Request | undefined {
  const command = rule.kind === "command" ? rule.commands[0] : undefined;
  if (command) return { argv: [command.program, ...command.operands].map(([first]) => exampleOf(first)) };
  const path = rule.kind === "protected_path" ? rule.paths[0]?.paths[0] : undefined;
  return path && { path: examplePath(path).join("/") };
}

/** The rules that give two answers for the same patterns. */
export function findConflicts(policy: Policy): readonly Conflict[] {
  const scopeOf = (rule: Rule): string =>
    JSON.stringify({ ...specOf(rule), id: rule.layer, action: null, reason: null, rewrite_to: null });
  return [...groupBy(activeRules(policy), scopeOf).values()].flatMap((rules) => {
    const [first] = rules;
    const other = rules.find(({ action }) => action !== first?.action);
    const witness = first && exampleFor(first);
    if (!first || !other || !witness) return [];
    const detail = `${quoted(first.id)} and ${quoted(other.id)} give two answers`;
    return { rules: [first.id, other.id], kinds: [first.kind, other.kind], detail, witness };
  });
}
