import { isTypoOf } from "../../base/suggest.ts";
import { quoted } from "../../base/text.ts";
import { constantCondition, unknownField } from "../../diagnostics/catalogue/analysis.ts";
import type { Condition, Expression, Field } from "../../ir/condition.ts";
import type { Rule } from "../../ir/rule.ts";
import type { AnalysisContext } from "../context.ts";
import { type Finding, findingsOf } from "../finding.ts";
import { isSatisfiable } from "../solver/logic/search.ts";
import { evaluatesTo } from "../solver/sets/conditions.ts";
import { setsOf } from "../solver/sets/rules.ts";

const CONTEXT_NAMES = ["branch", "host", "cwd", "date", "env"];

function fieldsIn(expression: Expression): Field[] {
  if ("field" in expression) return [expression.field];
  return expression.kind === "not" ? fieldsIn(expression.operand) : expression.operands.flatMap(fieldsIn);
}

function unknownFieldIn(rule: Rule, { expression }: Condition): Finding | undefined {
  for (const [root = "", name = ""] of fieldsIn(expression)) {
    const known = root === "input" ? setsOf(rule).inputNames(rule) : CONTEXT_NAMES;
    // A caller may add fields to `context`, so only a likely typo is reported there.
    const isClosed = root === "input";
    const meant = known?.find((each) => isTypoOf(name, each));
    if (!known || known.includes(name) || !(isClosed || meant)) continue;
    const fields = (meant ? [meant] : known).map((each) => `${root}.${each}`);
    return { rule, diagnostic: unknownField({ typed: `${root}.${name}`, fields, isTypo: !!meant }, rule.span) };
  }
  return undefined;
}

function constancyOf(analysis: AnalysisContext, rule: Rule, { text, expression }: Condition): Finding | undefined {
  const canBe = (truth: boolean): boolean =>
    isSatisfiable(evaluatesTo(expression, truth, setsOf(rule).inputs), analysis.fuel);
  const fixed = canBe(true) ? (canBe(false) ? undefined : "always") : "never";
  return fixed && { rule, diagnostic: constantCondition({ id: rule.id, text, fixed }, rule.span) };
}

/** Reports a condition that names an unknown field, or that is always or never true. */
export function invalidConditions(analysis: AnalysisContext, rules: readonly Rule[]): Finding[] {
  return rules.flatMap((rule) => {
    const { condition } = rule;
    if (!condition) return [];
    const answer = unknownFieldIn(rule, condition) ?? analysis.fuel.ask(() => constancyOf(analysis, rule, condition));
    return findingsOf(answer, `the condition of ${quoted(rule.id)} can be both true and false`, rule);
  });
}
