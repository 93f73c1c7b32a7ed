// Runs candidates through the engine, on `EMPTY_SYSTEM`.
import { groupBy, unique, weaklyMemoised } from "../base/collections.ts";
import { ruleIndexOf } from "../engine/rule-index.ts";
import type { Recommended, RecommendedCommand } from "../ir/instructions.ts";
import { folderOf } from "../ir/layer.ts";
import type { Glob } from "../ir/patterns.ts";
import type { Request } from "../ir/request.ts";
import { definitionOf } from "../ir/rule-spec.ts";
import type { Rule } from "../ir/rule.ts";
import { literalsOf } from "../patterns/wildcard.ts";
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

/** Given that a file's rule matches a command which the file recommends, whether that is a contradiction. */
function contradicts(rule: Rule, { script, urgency }: RecommendedCommand): boolean {
  const patterns = rule.kind === "command" ? rule.commands.map(({ text }) => text) : [];
  // A rewrite that adds a flag or a runner lets the command go ahead.
  const newWords = rule.kind === "command" ? (rule.rewrite?.text.split(" ") ?? []) : [];
  if (patterns.some((pattern) => newWords.includes(pattern.split(/[ |]/)[0] ?? ""))) return false;
  if (urgency === "required") return true;
  if (rule.action === "require_approval") return false;
  // A table of commands only lists what exists, and a sentence may ban one of them.
  return (
    urgency === "advised" ||
    (rule.kind === "command" && rule.action !== "warn" && !patterns.includes(script.replace(/^\S*\//, "")))
  );
}

/** The words of a glob. An empty word stands for `*`, which has none, and for `*gen`, which may end a longer one. */
const wordsIn = ({ text }: Glob): string[] => (/[*?][a-z]/i.test(text) ? [""] : (text.match(/[\w-]+/g) ?? [""]));

/** A script that the rule matches has one of these, in lower case. An empty one is in every script. */
const keywordsOf = weaklyMemoised((rule: Rule): readonly string[] => {
  const lowerCase = (words: readonly string[]): string[] => unique(words.map((word) => word.toLowerCase()));
  if (rule.kind === "command") return lowerCase(rule.commands.flatMap(({ program }) => literalsOf(program) ?? ""));
  if (rule.kind === "message") return ["git ", "gh "];
  if (rule.kind === "content") return [">", "tee "];
  return rule.kind === "protected_path" ? lowerCase(rule.paths.flatMap(wordsIn)) : [""];
});

/** Whether a text has the keyword other than as the end of a longer word, as `pnpm` has `npm`. */
function hasKeyword(text: string, keyword: string): boolean {
  for (let at = text.indexOf(keyword); at >= 0; at = text.indexOf(keyword, at + 1)) {
    if (!/^[a-z]{2}$/.test(text.charAt(at - 1) + keyword.charAt(0))) return true;
  }
  return false;
}

/** A quick test that spares most sentences the parser, and most scripts the shell reader. */
function mayMatch(keywords: readonly string[], script: string): boolean {
  const text = script.toLowerCase();
  return keywords.some((keyword) => hasKeyword(text, keyword));
}

/** For each of a file's rules that would stop a command which the file recommends, the first such command. */
export function recommendationsStopped(
  rules: readonly Rule[],
  recommended: Recommended,
): Map<Rule, RecommendedCommand> {
  const stopped = new Map<Rule, RecommendedCommand>();
  const bans = rules.filter((rule) => definitionOf(rule).reads !== "diff");
  if (bans[0] === undefined) return stopped;
  const ruleIndex = ruleIndexOf({ layers: [], rules: bans });
  const context = { cwd: folderOf(bans[0].layer) || "." };
  const keywords = unique(bans.flatMap(keywordsOf));
  const relevant = recommended((text) => mayMatch(keywords, text));
  for (const [script, mentions] of groupBy(relevant, (each) => each.script)) {
    const isOpen = (rule: Rule): boolean =>
      !stopped.has(rule) && mayMatch(keywordsOf(rule), script) && mentions.some((each) => contradicts(rule, each));
    if (!bans.some(isOpen)) continue;
    for (const { rule, certain } of replay(ruleIndex, { shell: script, context }).matches) {
      const mention = mentions.find((each) => contradicts(rule, each));
      if (certain && mention && !stopped.has(rule)) stopped.set(rule, mention);
    }
  }
  return stopped;
}
