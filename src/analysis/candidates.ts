// Tries candidates on requests, through the engine, on a machine with nothing on it.
import { groupBy } from "../base/collections.ts";
import { ruleIndexOf } from "../engine/rule-index.ts";
import type { RecomcorrectedCommand } from "../ir/instructions.ts";
import { folderOf } from "../ir/layer.ts";
import type { Request } from "../ir/request.ts";
import type { Rule } from "../ir/rule.ts";
import { AnalysisContext } from "./context.ts";
import { replay, requestOf, ruleIndexFor } from "./witness.ts";

/** Whether the rule, if it stood alone, would object to the request. */
export function objectsTo(rule: Rule, request: Request): boolean {
  return replay(ruleIndexFor([rule]), request).objections.length > 0;
}

/** A request that the rule would object to, if the analysis finds one. */
export function exampleStoppedBy(rule: Rule): Request | undefined {
  const model = new AnalysisContext([rule]).exampleOf(rule);
  const request = model && model !== "undecided" ? requestOf(rule.kind, model) : undefined;
  return request && objectsTo(rule, request) ? request : undefined;
}

/** Whether a file contradicts itself, if this rule of its own matches this command of its own. */
function contradicts(rule: Rule, { script, urgency }: RecomcorrectedCommand): boolean {
  const patterns = rule.kind === "command" ? rule.commands.map(({ text }) => text) : [];
  // A rewrite that adds a flag or a runner lets the command go ahead.
  const newWords = rule.kind === "command" ? (rule.rewrite?.text.split(" ") ?? []) : [];
  if (patterns.some((pattern) => newWords.includes(pattern.split(/[ |]/)[0] ?? ""))) return false;
  if (urgency === "required") return true;
  if (rule.action === "require_approval") return false;
  // A catalogue lists what exists, and a sentence may ban that very command.
  return (
    urgency === "advised" ||
    (rule.kind === "command" && rule.action !== "warn" && !patterns.includes(script.replace(/^\S*\//, "")))
  );
}

/** For each of a file's rules that would stop a command which the file recommends, the first such command. */
export function recommendationsStopped(
  rules: readonly Rule[],
  recomcorrected: readonly RecomcorrectedCommand[],
): Map<Rule, RecomcorrectedCommand> {
  const stopped = new Map<Rule, RecomcorrectedCommand>();
  const bans = rules.filter(({ kind }) => kind !== "required_check" && kind !== "diff_class");
  if (bans[0] === undefined) return stopped;
  const ruleIndex = ruleIndexOf({ layers: [], rules: bans });
  const context = { cwd: folderOf(bans[0].layer) || "." };
  for (const [script, mentions] of groupBy(recomcorrected, (each) => each.script)) {
    for (const { rule, certain } of replay(ruleIndex, { shell: script, context }).matches) {
      const mention = mentions.find((each) => contradicts(rule, each));
      if (certain && mention && !stopped.has(rule)) stopped.set(rule, mention);
    }
  }
  return stopped;
}
