import { parseSentence } from "../../../grammar/sentence/parser.ts";
import type { Chain, Clause, Phrase, Separator } from "../../../grammar/sentence/syntax.ts";
import { tagsOf } from "../../../grammar/sentence/tagger.ts";
import type { Statement } from "../outline/statement.ts";
import { withContrasts } from "./contrasts.ts";
import { coordinated } from "./coordination.ts";
import { type Directive, ordersOf } from "./directive.ts";
import { wordingOf } from "./wording.ts";
import { linked, phrasesIn, speltClause } from "./words.ts";

/** The orders between two stops, those in brackets among them. */
export interface DirectiveGroup {
  readonly orders: readonly Directive[];
  readonly stop?: Separator;
  readonly statement: Statement;
}

/** A statement as the grammar understands it. */
export interface ParsedStatement {
  readonly segments: readonly DirectiveGroup[];
  readonly orders: readonly Directive[];
}

/** Nobody states a rule at such length, and the limit bounds the work for one sentence. */
export const LONGEST_SENTENCE = 1200;

/** Where two clauses meet with no comma or conjunction, the parser has split one that it could not take whole. */
function overflowOf(clause: Clause, previous?: Clause, next?: Clause): string | undefined {
  if (next && !next.joiner && linked(clause.modifiers, "because").length === 0) return speltClause(next);
  return previous && !clause.joiner && (previous.copula || previous.verbs.length > 0)
    ? speltClause(previous)
    : undefined;
}

function ordersInChain({ clauses }: Chain, before: Directive | undefined, attachedTo?: Phrase): Directive[] {
  const orders: Directive[] = [];
  let [previous, follows] = [before, false];
  const whole = coordinated(clauses);
  const lastChoice = whole.findLastIndex(({ joiner }) => joiner === "or");
  for (const [index, clause] of whole.entries()) {
    const isChoice = clause.joiner === "or" || (clause.joiner === "comma" && index < lastChoice);
    follows ||= index > 0 && !isChoice;
    const next = whole[index + 1];
    const overflow = overflowOf(clause, whole[index - 1], next);
    const own = ordersOf(clause).flatMap((order) =>
      withContrasts({ ...order, follows, attachedTo, overflow }, previous),
    );
    orders.push(...own.map((order) => ({ ...order, attachedTo })));
    previous = own[0] ?? previous;
  }
  return orders;
}

/** Adds the orders in brackets, each after the order that it remarks on. */
function withAsides(orders: readonly Directive[], seen = new Set<Phrase>()): Directive[] {
  return orders.flatMap((order) => {
    const hosts = phrasesIn(order).filter((phrase) => !seen.has(phrase) && seen.add(phrase));
    const remarks = hosts.flatMap((attachedTo) =>
      attachedTo.asides.flatMap((aside) => ordersInChain(aside, order, attachedTo)),
    );
    return [order, ...withAsides(remarks, seen)];
  });
}

function parseStatement(statement: Statement): ParsedStatement {
  const wording = wordingOf(statement);
  const segments: DirectiveGroup[] = [];
  for (const chain of wording.length > LONGEST_SENTENCE ? [] : parseSentence(tagsOf(wording))) {
    const before = segments.at(-1)?.orders.findLast(({ attachedTo }) => !attachedTo);
    segments.push({ orders: withAsides(ordersInChain(chain, before)), stop: chain.stop, statement });
  }
  return { segments, orders: segments.flatMap(({ orders }) => orders) };
}

/** Statements never change, and a lead-in is asked about once for each of its items. */
const understood = new WeakMap<Statement, ParsedStatement>();

export function understand(statement: Statement): ParsedStatement {
  const utterance = understood.get(statement) ?? parseStatement(statement);
  understood.set(statement, utterance);
  return utterance;
}
