import { quoted } from "../../base/text.ts";
import type { Rule } from "../../ir/rule.ts";
import { conflictOf, type Finding, findingsOf } from "../finding.ts";
import { samePriority, isStricter } from "../precedence.ts";
import type { AnalysisContext } from "../context.ts";

function fixFor(milder: Rule, stricter: Rule, areEqual: boolean): string {
  const [mild, strict] = [quoted(milder.id), quoted(stricter.id)];
  if (areEqual) return "remove one of the two, or give the one that should decide a higher `priority`";
  const byExcept = "except" in stricter ? `, or list its patterns under \`except\` in ${strict}` : "";
  return `to make ${mild} an exception, give it \`priority: ${milder.priority + 1}\`${byExcept}; otherwise remove it`;
}

function conflictWith(analysis: AnalysisContext, milder: Rule, stricter: Rule): Finding | undefined {
  const shared = analysis.covers(stricter, milder) ? analysis.shared(milder, stricter) : undefined;
  if (!shared) return undefined;
  const areEqual = analysis.fuel.ask(() => analysis.covers(milder, stricter)) === true;
  return conflictOf({
    rules: [milder, stricter],
    witness: shared.request,
    detail: `${quoted(milder.id)} says ${quoted(milder.action)}, but ${quoted(stricter.id)} says ${quoted(stricter.action)} for all that it matches`,
    evidence: (witness) => `both match ${witness}`,
    fix: fixFor(milder, stricter, areEqual),
  });
}

/** Reports a rule that a more severe one of its layer and priority covers. */
export function coveredRules(analysis: AnalysisContext): Finding[] {
  return analysis.rules.flatMap((rule) => {
    if (rule.action === "block" || rule.kind === "diff_class" || analysis.hasOwnRequest(rule)) return [];
    const example = analysis.exampleOf(rule);
    if (!example || example === "undecided") return [];
    const mayCover = (other: Rule): boolean =>
      samePriority(other, rule) && isStricter(other, rule) && (other.insideScripts ?? !rule.insideScripts);
    const answer = analysis.fuel.ask(() => {
      // Any rule that covers this one matches its example, so only those are tried.
      for (const other of analysis.matching(rule.kind, example, mayCover)) {
        const found = conflictWith(analysis, rule, other);
        if (found) return found;
      }
      return undefined;
    });
    return findingsOf(answer, `a more severe rule covers ${quoted(rule.id)}`, rule);
  });
}
