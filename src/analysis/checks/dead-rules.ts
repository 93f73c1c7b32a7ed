import { once } from "../../base/collections.ts";
import { joined, quoted } from "../../base/text.ts";
import { deadRule, redundantRule } from "../../diagnostics/catalogue/analysis.ts";
import { showRequest } from "../../engine/show-request.ts";
import { type Action, mostSevere } from "../../ir/action.ts";
import { isPackLayer } from "../../ir/layer.ts";
import type { Rule } from "../../ir/rule.ts";
import { type Finding, labelsOf, settled } from "../finding.ts";
import type { Formula, Model } from "../solver/logic/formula.ts";
import { isStricter, outranks } from "../precedence.ts";
import type { AnalysisContext } from "../context.ts";

type Reach = (other: Rule) => (() => Formula) | undefined;

/** Where another rule decides in this one's place, or, with `alikeToo`, says the same. */
function reachOver(survey: AnalysisContext, rule: Rule, alikeToo: boolean): Reach {
  // A rule that holds a ban of its own layer back still matters under a milder rule of another layer.
  const heldBack = once((): Action =>
    mostSevere(survey.neighboursOf(rule).flatMap((other) => (outranks(rule, other) ? other.action : []))),
  );
  return (other) => {
    if (other === rule || outranks(rule, other)) return undefined;
    const isAlike = other.action === rule.action;
    if (isAlike && (!alikeToo || other.action === "rewrite")) return undefined;
    if (outranks(other, rule)) return () => survey.exact(other);
    if (other.layer === rule.layer) return isAlike || isStricter(other, rule) ? () => survey.exact(other) : undefined;
    // A pack is not ours to edit, and a command that is approved is still rewritten.
    if (isPackLayer(rule.layer) || (rule.action === "rewrite" && other.action !== "block")) return undefined;
    const isEnough = !isStricter(rule, other) && other.action !== "allow" && !isStricter({ action: heldBack() }, other);
    return isEnough ? () => survey.inForce(other) : undefined;
  };
}

function fixFor(rule: Rule, other: Rule): string {
  if (other.layer !== rule.layer) return `a layer can only tighten the others; remove it, or relax ${quoted(other.id)}`;
  return `remove it, or give it \`priority: ${other.priority + 1}\` if it should decide`;
}

function matchesNothing(rule: Rule): Finding {
  const fix =
    "except" in rule && rule.except.length > 0
      ? "narrow its `except`, or remove it"
      : "mend its patterns, or remove it";
  return { rule, diagnostic: deadRule({ detail: `${quoted(rule.id)} matches nothing`, fix }, rule.span) };
}

function overruled(
  survey: AnalysisContext,
  rule: Rule,
  example: Model,
  reported: ReadonlySet<Rule>,
): Finding | undefined {
  const isOverruled = reachOver(survey, rule, false);
  const alike = reachOver(survey, rule, rule.action !== "allow");
  // Of two rules that repeat each other, one has to stay.
  const isRepeated: Reach = (other) => (reported.has(other) ? isOverruled(other) : alike(other));
  const [any] = survey.matching(rule.kind, example, (other) => isRepeated(other) !== undefined);
  const repeating = any && survey.coverOf(rule.kind, survey.likely(rule), isRepeated);
  if (!repeating) return undefined;

  const overruling = survey.coverOf(rule.kind, survey.likely(rule), isOverruled);
  const others = overruling ?? repeating;
  const [first] = others;
  const witness = first && survey.shared(rule, first)?.request;
  if (!first || !witness) return undefined;
  const names = joined(others.map(({ id }) => quoted(id)));
  const evidence = `${quoted(first.id)} says ${quoted(first.action)} for ${showRequest(witness)}`;
  const labels = labelsOf([rule, ...others]);
  if (!overruling) return { rule, diagnostic: redundantRule({ id: rule.id, names, evidence }, ...labels) };
  const detail = `${quoted(rule.id)} never decides: all that it matches is overruled by ${names}`;
  return { rule, diagnostic: deadRule({ detail, evidence, fix: fixFor(rule, first) }, ...labels) };
}

/** Each rule should decide some request that no other rule decides in the same way. */
export function deadRules(survey: AnalysisContext, rules: readonly Rule[]): Finding[] {
  const reported = new Set<Rule>();
  // From the last, so that of two equal rules the first stays.
  return rules
    .toReversed()
    .flatMap((rule) => {
      if (survey.hasOwnRequest(rule)) return [];
      const example = survey.exampleOf(rule);
      if (example === "undecided") return settled(example, `${quoted(rule.id)} can match anything`, rule);
      if (!example) return matchesNothing(rule);
      if (rule.kind === "diff_class") return [];
      const answer = survey.fuel.ask(() => overruled(survey, rule, example, reported));
      if (answer && answer !== "undecided") reported.add(rule);
      return settled(answer, `${quoted(rule.id)} ever decides`, rule);
    })
    .toReversed();
}
