import type { Span } from "../../base/source.ts";
import type { Sentence } from "../../ir/instructions.ts";

/** An `item` is the first sentence of a list item; a `line` and a `comment` stand in a fence. */
export type Layout = "heading" | "prose" | "item" | "line" | "comment" | "header" | "row";

/** A sentence, heading, table row or line of code, with the context on which its meaning can depend. */
export interface Statement extends Sentence {
  readonly layout: Layout;
  /** The cells of a row or a header; the code and the comment of a line. */
  readonly parts: readonly string[];
  /** The earlier sentences of the same paragraph, nearest first. */
  readonly earlier: readonly Statement[];
  /** The lead-ins and headings above the statement, nearest first. */
  readonly leads: readonly Statement[];
  /** The results that `oncePerStatement` keeps. */
  readonly results: unknown[];
}

/** Limits on context, which keep the work for one statement constant. */
const MAX_LEADS = 5;
const MAX_EARLIER = 3;
const MAX_CONTEXT_LENGTH = 600;

function nearest(contexts: readonly Statement[], most: number): readonly Statement[] {
  const near = contexts.slice(0, most);
  const tooLong = near.findIndex(({ text }) => text.length > MAX_CONTEXT_LENGTH);
  return tooLong < 0 ? near : near.slice(0, tooLong);
}

type Surroundings = Partial<Pick<Statement, "parts" | "earlier" | "leads">>;

export function statement(layout: Layout, text: string, span: Span, around: Surroundings): Statement {
  const { parts = [], earlier = [], leads = [] } = around;
  return {
    layout,
    text,
    span,
    parts,
    earlier: nearest(earlier, MAX_EARLIER),
    leads: nearest(leads, MAX_LEADS),
    results: [],
  };
}

let functionCount = 0;

/** Like `weaklyMemoised`, but keeps the result in the statement. A `WeakMap` of all statements is slow to collect. */
export function oncePerStatement<T extends object | boolean>(compute: (statement: Statement) => T): typeof compute {
  const index = functionCount++;
  return (each) => (each.results[index] ??= compute(each)) as T;
}

/** The sentence that a rule cites: the statement, after the context that the rule depends on. */
export function cited({ text, span }: Statement, context?: Statement): Sentence {
  return { text: context ? `${context.text} › ${text}` : text, span };
}

/** Every way in which a rule could cite a statement: alone, after one context, or at the end of a run of sentences. */
export function citations(each: Statement): Sentence[] {
  const { earlier, leads, span } = each;
  const runs = earlier.slice(1).map((_, at) => [...earlier.slice(0, at + 2).reverse(), each]);
  return [
    ...[undefined, ...earlier, ...leads].map((context) => cited(each, context)),
    ...runs.map((run) => ({ text: run.map(({ text }) => text).join(" › "), span })),
  ];
}
