// "Use A, not B" in all its forms becomes an order for A, and a ban on B that favours A.
import type { Link } from "../../../../grammar/sentence/syntax.ts";
import { commands, forbids, type Order } from "./order.ts";
import { linked, only, phrasesUnder, some, wordsOf } from "./words.ts";

/** "This project uses A" and "Releases are made with A" state a custom. "CI uses A" states a fact. */
function isCustom(order: Order): boolean {
  const isOurs = only(wordsOf(order.subject), "reader", "repository", "pointer", "article");
  return isOurs && (commands(order) || ["prefer", "mention", "stated"].includes(order.force));
}

function banBeside(main: Order, other: Pick<Order, "verbs" | "objects" | "modifiers">, force: Order["force"]): Order {
  const means = linked(main.modifiers, "with", "by");
  const otherMeans = other.objects.length === 0 ? phrasesUnder(linked(other.modifiers, "with", "by")) : [];
  // The place in "Edit the files in A, not in B" is part of A. That in "Use A in tests, not B" limits the ban.
  const ofFavoured: Link[] = ["from", "as", "only", ...(some(main.verbs, "edit") ? (["in", "of"] as const) : [])];
  const circumstances = [...main.modifiers.filter(({ link }) => !ofFavoured.includes(link)), ...other.modifiers].filter(
    ({ link }) => !["not", "insteadOf", "with", "by"].includes(link),
  );
  const keepsVerb = means.length === 0 && otherMeans.length === 0;
  return {
    force,
    subject: [],
    verbs: other.verbs.length > 0 ? other.verbs : keepsVerb ? main.verbs : [],
    objects: [...other.objects, ...otherMeans],
    modifiers: circumstances,
    favoured: [...main.objects, ...phrasesUnder(means)],
    follows: true,
  };
}

/** An order and the bans in its "not", "instead of" and "over". `previous` is the order of the clause before. */
export function withContrasts(order: Order, previous: Order | undefined): Order[] {
  const isFragment = order.verbs.length === 0 && order.objects.length === 0;
  // "Use A, never B"
  if (previous && order.verbs.length === 0 && (order.force === "never" || order.force === "avoid")) {
    const hasMeans = linked(order.modifiers, "with", "by").length > 0;
    const isElliptic = isFragment ? hasMeans : commands(previous) && some(previous.verbs, "use", "run", "edit");
    if (isElliptic && isCustom(previous)) return [banBeside(previous, order, order.force)];
  }

  const main = isFragment && order.force === "mention" && previous ? previous : order;
  if (forbids(main) || !isCustom(main)) return [order];
  const others = linked(order.modifiers, "not", "insteadOf").flatMap(({ clauses }) => clauses);
  const isDeed = main.verbs[0]?.form === "ing";
  const force = main.force === "prefer" ? "avoid" : "never";
  return [order, ...(isDeed ? [] : others.map((other) => banBeside(main, other, force)))];
}
