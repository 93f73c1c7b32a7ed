// A policy as the cache holds it: a line of JSON with the index, and then each rule as JSON of its own. A decision
// parses only the rules that the index leads it to.
import { indexRules, type Rulebook } from "../engine/rulebook.ts";
import type { Conflict } from "../ir/decision.ts";
import { activeRules, type Policy } from "../ir/policy.ts";
import type { Rule } from "../ir/rule.ts";
import { mergeSettings, type Settings } from "../ir/settings.ts";

interface Contents {
  readonly settings: Settings;
  readonly conflicts: readonly Conflict[];
  /** Where the rules of each key start, counted from the first rule. */
  readonly index: Readonly<Record<string, readonly number[]>>;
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
  const index = Array.from(indexRules(rules), ([key, filed]) => [key, filed.map((rule) => starts.get(rule))]);
  const contents: Contents = { settings: mergeSettings(policy.layers), conflicts, index: Object.fromEntries(index) };
  return Buffer.from(`${JSON.stringify(contents)}\n${lines.join("")}`);
}

export function unpackPolicy(packed: Buffer): { rulebook: Rulebook; conflicts: readonly Conflict[] } {
  const lineAt = (start: number): unknown => JSON.parse(packed.toString("utf8", start, packed.indexOf("\n", start)));
  const { settings, conflicts, index } = lineAt(0) as Contents;
  const firstRule = packed.indexOf("\n") + 1;
  const parsed = new Map<number, Rule>();
  const ruleAt = (start: number): Rule => {
    const rule = parsed.get(start) ?? (lineAt(firstRule + start) as Rule);
    parsed.set(start, rule);
    return rule;
  };
  const rulesAt = (key: string): Rule[] => (Object.hasOwn(index, key) ? (index[key] ?? []).map(ruleAt) : []);
  return { conflicts, rulebook: { settings, rulesAt } };
}
