import { counted, oneLine, quoted } from "../base/text.ts";
import type { Action } from "../ir/action.ts";
import type { Conflict } from "../ir/decision.ts";
import { isOrgLayer, layerOfId, PERSONAL } from "../ir/layer.ts";
import type { Rule } from "../ir/rule.ts";
import type { Match } from "./verdict.ts";

const VERBS: Readonly<Record<Action, string>> = {
  allow: "allows",
  warn: "warns against",
  rewrite: "rewrites",
  require_approval: "needs a person's approval for",
  block: "blocks",
};

export function reasonOf({ reason, source }: Rule): string {
  const text = reason ?? (source.origin === "compiled" ? source.text : "");
  return text && oneLine(text);
}

interface Details {
  /** The rule's source, for a reader who is shown nothing else. */
  readonly where?: string;
  readonly rewrite?: string;
  /** `rewrite` holds more than this match's own change. */
  readonly isPart?: boolean;
}

/** One sentence, and then the match's advice. */
export function explainMatch(
  { rule, subject, certain, advice }: Match,
  { where, rewrite, isPart }: Details = {},
): string {
  const name = `Rule ${quoted(rule.id)}${where ? ` (${where})` : ""}`;
  const result = rewrite ? `${isPart ? ", and the whole becomes" : " to"} ${quoted(rewrite)}` : "";
  const step = `${VERBS[rule.action]} ${subject}${result}`;
  const doubt = certain ? "" : ", since it cannot be ruled out that the rule applies";
  const reason = reasonOf(rule);
  const text = `${name} ${step}${doubt}${reason ? `: ${reason}` : ""}`;
  const sentence = ".!?".includes(text.slice(-1)) ? text : `${text}.`;
  return advice === undefined ? sentence : `${sentence} ${advice}`;
}

export function explainUnresolved(cause: string): string {
  return `The policy cannot tell what this would do, because ${cause}.`;
}

/** `policy validate` does not read the personal and `org` layers, so it would call such a policy valid. */
export function explainConflicts(conflicts: readonly Conflict[]): string {
  const count = counted(conflicts.length, "conflict");
  const allLieIn = (isLayer: (layer: string) => boolean): boolean =>
    conflicts.every(({ rules }) => rules.map(layerOfId).some(isLayer));
  if (allLieIn(isOrgLayer)) return `Your organisation's policy has ${count}, which an administrator has to fix.`;
  return allLieIn((layer) => layer === PERSONAL)
    ? `Your personal POLICY.md, in \`$AGENTKIT_HOME\` or \`~/.agentkit\`, has ${count}.`
    : `The policy has ${count}, which \`policy validate\` shows.`;
}
