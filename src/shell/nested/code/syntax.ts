// The form to which Python and JavaScript are reduced: their calls, and the assignments that give a call's arguments.
import { UNKNOWN } from "../../../ir/invocation.ts";

export interface CallExpression {
  readonly kind: "call";
  readonly callee: CodeExpression;
  readonly args: readonly CodeExpression[];
  /** Python's keyword arguments, or the properties of a JavaScript options object. */
  readonly options?: ReadonlyMap<string, CodeExpression>;
}

export type CodeExpression =
  | CallExpression
  | { readonly kind: "string"; readonly text: string }
  | { readonly kind: "name"; readonly name: string }
  /** A module or a function by its full dotted name. */
  | { readonly kind: "import"; readonly name: string }
  | { readonly kind: "member"; readonly object: CodeExpression; readonly name: string }
  | { readonly kind: "list" | "concat"; readonly items: readonly CodeExpression[] };

export interface CodeSummary {
  /** In the order of the source, each after its arguments. */
  readonly calls: CallExpression[];
  /** Every value that is given to each name, in any scope. */
  readonly bindings: Map<string, CodeExpression[]>;
}

export const UNKNOWN_EXPRESSION: CodeExpression = { kind: "string", text: UNKNOWN };

/** Stands for a part that the shell fills in, since a parser accepts an identifier both in and outside a string. */
const PLACEHOLDER = "__unknown__";

export function withPlaceholders(code: string): string {
  return code.replaceAll(UNKNOWN, PLACEHOLDER);
}

export function stringExpression(text: string): CodeExpression {
  return { kind: "string", text: text.replaceAll(PLACEHOLDER, UNKNOWN) };
}
