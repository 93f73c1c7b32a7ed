// A policy as the cache holds it: a line of JSON, a line with the index, and then each rule as JSON of its own. The
// index says where the rules of each key start, counted from the first rule, and a decision parses only those.
import { memoised } from "../../base/collections.ts";
import { packTable, unpackTable } from "../../base/packed-table.ts";
import { indexRules, type RuleIndex } from "../../engine/rule-index.ts";
import type { Conflict } from "../../ir/decision.ts";
import { activeRules, declaringFiles, type Policy } from "../../ir/policy.ts";
import type { Rule } from "../../ir/rule.ts";
import { mergeSettings, type Settings } from "../../ir/settings.ts";

interface Contents {
  readonly settings: Settings;
  readonly conflicts: readonly Conflict[];
  /** The files that declare its layers. */
  readonly sources: readonly string[];
}

export function packPolicy(policy: Policy, conflicts: readonly Conflict[]): Buffer {
  const rules = activeRules(policy);
  const starts = new Map<Rule, number>();
  let end = 0;
  const lines = rules.map((rule) => {
    const line = `${JSON.stringify({ ...rule, span: undefined })}\n`;
    starts.set(rule, end);
    end += Buffer.byteLength(line);
    return line;
  });
  const index = Array.from(indexRules(rules), ([key, filed]) => [key, filed.map((rule) => starts.get(rule))] as const);
  const contents: Contents = { settings: mergeSettings(policy.layers), conflicts, sources: declaringFiles(policy) };
  return Buffer.from(`${JSON.stringify(contents)}\n${packTable(index)}\n${lines.join("")}`);
}

export function unpackPolicy(packed: Buffer): Omit<Contents, "settings"> & { ruleIndex: RuleIndex } {
  const lineAt = (start: number): unknown => JSON.parse(packed.toString("utf8", start, packed.indexOf("\n", start)));
  const { settings, ...contents } = lineAt(0) as Contents;
  const indexStart = packed.indexOf("\n") + 1;
  const firstRule = packed.indexOf("\n", indexStart) + 1;
  const startsAt = unpackTable<number[]>(packed.toString("utf8", indexStart, firstRule - 1));
  const ruleAt = memoised((start: number) => lineAt(firstRule + start) as Rule);
  const rulesAt = (key: string): Rule[] => startsAt(key)?.map(ruleAt) ?? [];
  return { ...contents, ruleIndex: { settings, rulesAt, hasRulesAt: (key) => startsAt(key) !== undefined } };
}
