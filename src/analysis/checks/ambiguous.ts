import { groupBy, memoised } from "../../base/collections.ts";
import { quoted } from "../../base/text.ts";
import { ambiguousMatch } from "../../diagnostics/catalogue/analysis.ts";
import { showRequest } from "../../engine/show-request.ts";
import type { Rule } from "../../ir/rule.ts";
import type { AnalysisContext } from "../context.ts";
import { type Finding, labelsOf, findingsOf } from "../finding.ts";
import { isStricter } from "../precedence.ts";
import { FormulaIndex } from "../solver/logic/formula-index.ts";

function ambiguityOf(analysis: AnalysisContext, milder: Rule, stricter: Rule): Finding | undefined {
  const shared = analysis.shared(milder, stricter, analysis.plain);
  if (!shared || analysis.covers(milder, stricter) || analysis.covers(stricter, milder)) return undefined;
  const facts = { milder, stricter, witness: showRequest(shared.request), hasExcept: "except" in milder };
  return {
    rule: milder,
    diagnostic: ambiguousMatch(facts, ...labelsOf([milder, stricter])),
    ambiguous: { rules: [milder.id, stricter.id], witness: shared.request },
  };
}

/** A rule is removed from the index at its first finding, so the work is linear in the rules. */
function ambiguitiesAmong(analysis: AnalysisContext, peers: readonly Rule[]): Finding[] {
  const byAction = groupBy(peers, ({ action }) => action);
  const indexOf = memoised((action: Rule["action"]) => new FormulaIndex(byAction.get(action) ?? [], analysis.plain));
  const reported = new Set<Rule>();

  const firstFor = (stricter: Rule): Finding | undefined => {
    for (const action of [...byAction.keys()].filter((each) => isStricter(stricter, { action: each }))) {
      for (const milder of indexOf(action).around(analysis.plain(stricter), analysis.fuel)) {
        const answer = analysis.fuel.ask(() => ambiguityOf(analysis, milder, stricter));
        const whether = `${quoted(milder.id)} and ${quoted(stricter.id)} overlap in part`;
        const [finding] = findingsOf(answer, whether, milder, stricter);
        if (finding) return finding;
      }
    }
    return undefined;
  };

  return peers.flatMap((stricter) => {
    if (reported.has(stricter)) return [];
    const answer = analysis.fuel.askMany(() => firstFor(stricter));
    const findings = findingsOf(answer, `${quoted(stricter.id)} overlaps a milder rule`, stricter);
    for (const rule of findings.flatMap((finding) => [finding.rule, stricter])) {
      reported.add(rule);
      if (rule.action !== "block") indexOf(rule.action).remove(rule);
    }
    return findings;
  });
}

/** Reports two objections of one layer and priority that differ in their action and overlap only in part. */
export function ambiguousMatches(analysis: AnalysisContext, rules: readonly Rule[]): Finding[] {
  const objections = rules.filter((rule) => rule.action !== "allow" && !analysis.standsAlone(rule));
  const groups = groupBy(objections, ({ kind, layer, priority }) => `${kind} ${priority} ${layer}`);
  return [...groups.values()].flatMap((peers) => ambiguitiesAmong(analysis, peers));
}
