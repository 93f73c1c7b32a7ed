import type { Directive } from "./directive.ts";
import { type DirectiveGroup, understand } from "./parsed-statement.ts";
import { linked, some, wordsIn, wordsOf } from "./words.ts";

const MOST_LABELS = 4;

/** What stands over a segment, nearest first: the labels of its own sentence, then its lead-ins and headings. */
export function segmentsAbove(segment: DirectiveGroup): DirectiveGroup[] {
  const { segments } = understand(segment.statement);
  const before = segments.slice(0, segments.indexOf(segment));
  const labels = before.slice(before.findLastIndex(({ stop }) => stop === "semicolon") + 1);
  const nearest = (all: readonly DirectiveGroup[]): DirectiveGroup[] => all.slice(-MOST_LABELS).reverse();
  return [...nearest(labels), ...segment.statement.leads.flatMap((lead) => nearest(understand(lead).segments))];
}

export const mainOrders = ({ orders }: DirectiveGroup): Directive[] => orders.filter(({ attachedTo }) => !attachedTo);

/** "Examples:", "# Wrong": what follows is shown, and not asked for. */
export function introducesExample(segment: DirectiveGroup): boolean {
  return mainOrders(segment).some(
    (order) =>
      (order.verbs.length === 0 && some(wordsOf(order.objects).slice(-1), "example")) ||
      linked(order.modifiers, "like").some(({ clauses }) => clauses.every((clause) => wordsIn(clause).length === 0)),
  );
}
