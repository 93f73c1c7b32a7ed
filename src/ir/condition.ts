export type Scalar = string | number | boolean;

/** A path into the call: `["input", "amount"]`. It starts with `input` or `context`. */
export type Field = readonly string[];

export type Comparison = { readonly kind: "compare"; readonly field: Field } & (
  | { readonly operator: "==" | "!=" | "contains"; readonly value: Scalar }
  | { readonly operator: "<" | "<=" | ">" | ">="; readonly value: string | number }
  | { readonly operator: "starts_with" | "ends_with" | "glob" | "matches"; readonly value: string }
  | { readonly operator: "in"; readonly value: readonly Scalar[] }
);

export type Expression =
  | Comparison
  | { readonly kind: "exists"; readonly field: Field }
  | { readonly kind: "not"; readonly operand: Expression }
  | { readonly kind: "and" | "or"; readonly operands: readonly Expression[] };

export interface Condition {
  readonly text: string;
  readonly expression: Expression;
}
