import { memoised, once } from "../../base/collections.ts";
import { blockedCheck } from "../../diagnostics/catalogue/analysis.ts";
import { ruleIndexOf } from "../../engine/rule-index.ts";
import { folderOf } from "../../ir/layer.ts";
import type { CommandPattern } from "../../ir/patterns.ts";
import type { Rule } from "../../ir/rule.ts";
import { type Finding, labelsOf } from "../finding.ts";
import { replay } from "../witness.ts";

/** The plainest command that a check's pattern matches. */
function exampleOf({ text }: CommandPattern): string {
  const words = text.split(" ").filter((word) => word !== "$" && !word.startsWith("!"));
  return words.map((word) => word.replace(/\|.*/, "").replace(/\*|<[^<>]*>/g, "x")).join(" ");
}

/** Reports a required check whose commands are all blocked. */
export function blockedChecks(rules: readonly Rule[]): Finding[] {
  const ruleIndex = once(() => ruleIndexOf({ layers: [], rules }));
  const banIn = memoised((cwd: string) =>
    memoised((shell: string) => {
      const { objections } = replay(ruleIndex(), { shell, context: { cwd } });
      return objections.find(({ rule, certain }) => certain && rule.action === "block")?.rule;
    }),
  );
  return rules.flatMap((rule) =>
    (rule.kind === "required_check" ? rule.checks : []).flatMap(({ name, commands }) => {
      const [ban, ...others] = commands.map(exampleOf).map(banIn(folderOf(rule.layer) || "."));
      if (!ban || others.includes(undefined)) return [];
      return { rule, diagnostic: blockedCheck({ check: name, id: rule.id, ban: ban.id }, ...labelsOf([rule, ban])) };
    }),
  );
}
