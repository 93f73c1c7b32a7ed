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
  /** `assigned` is the number of values that the name has been given before this use. */
  | { readonly kind: "name"; readonly name: string; readonly assigned: number }
  /** The variable of a loop over a list. */
  | { readonly kind: "element"; readonly list: CodeExpression }
  /** A parameter of the function with the name `owner`. */
  | { readonly kind: "parameter"; readonly owner: string; readonly index: number }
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

export function nameExpression(name: string, { bindings }: CodeSummary): CodeExpression {
  return { kind: "name", name, assigned: bindings.get(name)?.length ?? 0 };
}
