/** An output that is ours, as generated.json records it. */
export interface Owned {
  readonly path: string;
  readonly kind: "file" | "block" | "entries";
  /** `at` is the keys that lead to the list, joined by dots. */
  readonly entries?: readonly { readonly at: string; readonly value: unknown }[];
  /** The user's file was there, and held only this white space, so it outlasts our output. */
  readonly blank_text?: string;
  /** The user's lists and objects that were empty until they got entries, and so outlast them. */
  readonly were_empty?: readonly { readonly at: string }[];
}
