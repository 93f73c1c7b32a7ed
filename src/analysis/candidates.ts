// Tries candidates on requests, through the engine, on a machine with nothing on it.
import { groupBy } from "../base/collections.ts";
import { rulebookOf } from "../engine/rulebook.ts";
import type { RecommendedCommand } from "../ir/instructions.ts";
import { folderOf } from "../ir/layer.ts";
import type { Request } from "../ir/request.ts";
import type { Rule } from "../ir/rule.ts";
import { Survey } from "./survey.ts";
import { replay, requestOf, rulebookFor } from "./witness.ts";

/** Whether the rule, if it stood alone, would object to the request. */
export function objectsTo(rule: Rule, request: Request): boolean {
  return replay(rulebookFor([rule]), request).objections.length > 0;
}

/** A request that the rule would object to, if the analysis finds one. */
export function exampleStoppedBy(rule: Rule): Request | undefined {
  const model = new Survey([rule]).exampleOf(rule);
  const request = model && model !== "undecided" ? requestOf(rule.kind, model) : undefined;
  return request && objectsTo(rule, request) ? request : undefined;
}

/** For each of a file's rules that would stop a command which the file recommends, the first such command. */
export function recommendationsStopped(
  rules: readonly Rule[],
  recommended: readonly RecommendedCommand[],
): Map<Rule, RecommendedCommand> {
  const stopped = new Map<Rule, RecommendedCommand>();
  const bans = rules.filter(({ kind }) => kind !== "required_check" && kind !== "diff_class");
  if (bans[0] === undefined) return stopped;
  const rulebook = rulebookOf({ layers: [], rules: bans });
  const context = { cwd: folderOf(bans[0].layer) || "." };
  for (const [script, mentions] of groupBy(recommended, (each) => each.script)) {
    for (const { rule, sure } of replay(rulebook, { shell: script, context }).matches) {
      // A file may well show a command that needs consent, but it does not demand one.
      const mention = mentions.find(({ isRequired }) => isRequired || rule.action !== "require_approval");
      if (sure && mention && !stopped.has(rule)) stopped.set(rule, mention);
    }
  }
  return stopped;
}
