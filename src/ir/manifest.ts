/** An output that is ours, as generated.json records it. */
export interface Owned {
  readonly path: string;
  readonly kind: "file" | "block" | "entries";
  /** `at` is the keys that lead to the list, joined by dots. */
  readonly entries?: readonly { readonly at: string; readonly value: unknown }[];
}
