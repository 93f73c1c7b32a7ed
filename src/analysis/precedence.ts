// The order between two rules, whatever they match.
import { severity } from "../ir/action.ts";
import type { Rule } from "../ir/rule.ts";

export function samePriority(a: Rule, b: Rule): boolean {
  return a.layer === b.layer && a.priority === b.priority;
}

export function outranks(a: Rule, b: Rule): boolean {
  return a.layer === b.layer && a.priority > b.priority;
}

export function isStricter(a: Pick<Rule, "action">, b: Pick<Rule, "action">): boolean {
  return severity(a.action) > severity(b.action);
}
