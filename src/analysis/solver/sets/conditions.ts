import type { Condition, Expression, Field } from "../../../ir/condition.ts";
import { all, ALWAYS, any, constant, type Formula, is, not } from "../logic/formula.ts";
import { ANY_TEXT } from "../texts/text-set.ts";
import { comparisonSet } from "../variables/comparison-set.ts";
import { type FieldTest, fieldVariable, isAboutText, passesField } from "../variables/field.ts";
import { CWD, type TextVariable, textVariable } from "../variables/text.ts";

/** Translates a test on a field of `input` into a formula, for one kind of request. */
export type Inputs = (field: Field, test: FieldTest) => Formula;

export const freeInputs: Inputs = (field, test) => is(fieldVariable(field), test);

export function ifMissing(test: FieldTest): Formula {
  return constant(passesField(undefined, test));
}

/** A test on a field that is another name for a part of the request. */
export function onText(variable: TextVariable, test: FieldTest): Formula {
  if (test === "exists" || !isAboutText(test.comparison)) return constant(test === "exists");
  const { set, inverted } = comparisonSet(test.comparison);
  return test.truth === inverted ? not(is(variable, set)) : is(variable, set);
}

/** The inputs of a request that has only the named fields. */
export function onlyInputs(names: readonly string[]): Inputs {
  return (field, test) => (names.includes(field[1] ?? "") ? freeInputs(field, test) : ifMissing(test));
}

function testOn(field: Field, test: FieldTest, inputs: Inputs): Formula {
  if (field[0] === "input") return inputs(field, test);
  // An environment variable is always text, and is empty if unset.
  if (field[1] === "env" && field.length === 3) return onText(textVariable(field.join("."), "", ANY_TEXT), test);
  return field.join(".") === "context.cwd" ? onText(CWD, test) : is(fieldVariable(field), test);
}

/** The requests for which an expression is true, or is false. Those for which it is unknown are in neither. */
export function evaluatesTo(expression: Expression, truth: boolean, inputs: Inputs): Formula {
  switch (expression.kind) {
    case "compare":
      return testOn(expression.field, { comparison: expression, truth }, inputs);
    case "exists": {
      const exists = testOn(expression.field, "exists", inputs);
      return truth ? exists : not(exists);
    }
    case "not":
      return evaluatesTo(expression.operand, !truth, inputs);
    case "and":
    case "or": {
      const parts = expression.operands.map((operand) => evaluatesTo(operand, truth, inputs));
      return truth === (expression.kind === "and") ? all(parts) : any(parts);
    }
  }
}

export function conditionHolds(condition: Condition | undefined, certain: boolean, inputs: Inputs): Formula {
  if (!condition) return ALWAYS;
  return certain
    ? evaluatesTo(condition.expression, true, inputs)
    : not(evaluatesTo(condition.expression, false, inputs));
}
