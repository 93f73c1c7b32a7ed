import { once } from "../../base/collections.ts";
import { quoted } from "../../base/text.ts";
import { deadRule, redundantRule } from "../../diagnostics/catalogue/analysis.ts";
import { showRequest } from "../../engine/show-request.ts";
import { type Action, mostSevere } from "../../ir/action.ts";
import { isPackLayer } from "../../ir/layer.ts";
import type { Rule } from "../../ir/rule.ts";
import { type Finding, findingsOf, labelsOf, namesOf } from "../finding.ts";
import type { Formula, Model } from "../solver/logic/formula.ts";
import { isStricter, outranks } from "../precedence.ts";
import type { AnalysisContext } from "../context.ts";

type Reach = (other: Rule) => (() => Formula) | undefined;

/** The requests on which another rule overrules `rule` or, with `alikeToo`, gives the same action. */
function reachOver(analysis: AnalysisContext, rule: Rule, alikeToo: boolean): Reach {
  // A rule that overrides a ban in its own layer is not redundant beside a milder rule of another layer.
  const heldBack = once((): Action =>
    mostSevere(analysis.neighboursOf(rule).flatMap((other) => (outranks(rule, other) ? other.action : []))),
  );
  return (other) => {
    if (other === rule || outranks(rule, other)) return undefined;
    const isAlike = other.action === rule.action;
    if (isAlike && (!alikeToo || other.action === "rewrite")) return undefined;
    if (outranks(other, rule)) return () => analysis.exact(other);
    if (other.layer === rule.layer) return isAlike || isStricter(other, rule) ? () => analysis.exact(other) : undefined;
    // A pack's rule cannot be edited, and a rewrite still applies to a command that is approved.
    if (isPackLayer(rule.layer) || (rule.action === "rewrite" && other.action !== "block")) return undefined;
    const isEnough = !isStricter(rule, other) && other.action !== "allow" && !isStricter({ action: heldBack() }, other);
    return isEnough ? () => analysis.inForce(other) : undefined;
  };
}

function fixFor(rule: Rule, other: Rule): string {
  if (other.layer !== rule.layer) return `a layer can only tighten the others; remove it, or relax ${quoted(other.id)}`;
  return `remove it, or give it \`priority: ${other.priority + 1}\` if it should decide`;
}

function matchesNothing(rule: Rule): Finding {
  const fix =
    "except" in rule && rule.except.length > 0 ? "narrow its `except`, or remove it" : "fix its patterns, or remove it";
  return { rule, diagnostic: deadRule({ detail: `${quoted(rule.id)} matches nothing`, fix }, rule.span) };
}

function overruled(
  analysis: AnalysisContext,
  rule: Rule,
  example: Model,
  reported: ReadonlySet<Rule>,
): Finding | undefined {
  const isOverruled = reachOver(analysis, rule, false);
  const alike = reachOver(analysis, rule, rule.action !== "allow");
  // Of two rules that repeat each other, one has to stay.
  const isRepeated: Reach = (other) => (reported.has(other) ? isOverruled(other) : alike(other));
  const [any] = analysis.matching(rule.kind, example, (other) => isRepeated(other) !== undefined);
  const repeating = any && analysis.coverOf(rule.kind, analysis.likely(rule), isRepeated);
  if (!repeating) return undefined;

  const overruling = analysis.coverOf(rule.kind, analysis.likely(rule), isOverruled);
  const others = overruling ?? repeating;
  const [first] = others;
  const witness = first && analysis.shared(rule, first)?.request;
  if (!first || !witness) return undefined;
  const names = namesOf(others);
  const evidence = `${quoted(first.id)} says ${quoted(first.action)} for ${showRequest(witness)}`;
  const labels = labelsOf([rule, ...others]);
  if (!overruling) return { rule, diagnostic: redundantRule({ id: rule.id, names, evidence }, ...labels) };
  const detail = `${quoted(rule.id)} never decides: all that it matches is overruled by ${names}`;
  return { rule, diagnostic: deadRule({ detail, evidence, fix: fixFor(rule, first) }, ...labels) };
}

/** Reports a rule that matches nothing, is always overruled, or only repeats other rules. */
export function deadRules(analysis: AnalysisContext, rules: readonly Rule[]): Finding[] {
  const reported = new Set<Rule>();
  // The rules are taken in reverse, so that of two equal rules the later one is reported.
  return rules
    .toReversed()
    .flatMap((rule) => {
      if (analysis.hasOwnRequest(rule)) return [];
      const example = analysis.exampleOf(rule);
      if (example === "undecided") return findingsOf(example, `${quoted(rule.id)} can match anything`, rule);
      if (!example) return matchesNothing(rule);
      if (rule.kind === "diff_class") return [];
      const answer = analysis.fuel.ask(() => overruled(analysis, rule, example, reported));
      if (answer && answer !== "undecided") reported.add(rule);
      return findingsOf(answer, `${quoted(rule.id)} ever decides`, rule);
    })
    .toReversed();
}
