/** An output that is ours, as generated.json records it. */
export interface Owned {
  readonly path: string;
  readonly kind: "file" | "block" | "entries";
  /** `at` is the keys that lead to the list, joined by dots. */
  readonly entries?: readonly { readonly at: string; readonly value: unknown }[];
  /** The user's file existed and held only this white space, which is restored when our output is removed. */
  readonly blank_text?: string;
  /** The user's lists and objects that were empty before we added entries. They stay when those are removed. */
  readonly were_empty?: readonly { readonly at: string }[];
}
