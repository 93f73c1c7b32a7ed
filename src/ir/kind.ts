// What a rule kind's `rule.ts` exports, and the helpers that it is written with.
import { joined } from "../base/text.ts";
import type { Glob, TextPattern } from "./patterns.ts";
import type { RuleSpec } from "./rule-spec.ts";

/** Sets a pattern apart from the words around it. */
export type Quote = (text: string) => string;

type Patterns = readonly { readonly text: string }[];

export interface KindDefinition<R> {
  /** What a rule of this kind is matched against. A host's native rules see only a call. */
  readonly reads: "call" | "text" | "diff";
  /** Heads this kind's rules in the AGENTS.md block. Without a heading they are listed under their action. */
  readonly heading?: string;
  /** Shown in place of the action, for a kind that has none. */
  readonly label?: string;
  /** The tracked files that the rule is about. The rule is stale once they have moved out of its reach. */
  files?(rule: R): { readonly globs: readonly Glob[]; readonly except: readonly Glob[] } | undefined;
  /** The kind's own fields, as policy.yaml stores them. */
  toSpec(rule: R): Partial<RuleSpec>;
  /** What the rule is about, as a verb phrase: "run `npm`". */
  describe(rule: R, quote: Quote): string;
}

export function textsOf(patterns: Patterns): string[] | undefined {
  return patterns.length === 0 ? undefined : patterns.map(({ text }) => text);
}

export function alternatives(patterns: Patterns, quote: Quote): string {
  return joined(
    patterns.map(({ text }) => quote(text)),
    "or",
  );
}

export function isOnly(patterns: Patterns, text: string): boolean {
  return patterns.length === 1 && patterns[0]?.text === text;
}

export function patternsOfKind(patterns: readonly TextPattern[], kind: TextPattern["kind"]): TextPattern[] {
  return patterns.filter((pattern) => pattern.kind === kind);
}

const TEXT_PREFIXES = { text: "", regex: "a match of ", import: "an import of " };

export function describeTexts(patterns: readonly TextPattern[], quote: Quote): string {
  return joined(
    patterns.map(({ kind, text }) => TEXT_PREFIXES[kind] + quote(text)),
    "or",
  );
}
