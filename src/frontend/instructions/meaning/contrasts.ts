// "Use A, not B" in all its forms becomes an order for A, and a ban on B that favours A.
import { mayBeCommand } from "../../../../grammar/sentence/shapes.ts";
import type { Clause, Link, Phrase } from "../../../../grammar/sentence/syntax.ts";
import { namesOf } from "./names.ts";
import { commands, forbids, type Order } from "./order.ts";
import { linked, only, phrasesUnder, some, wordsIn, wordsOf } from "./words.ts";

/**
 * Whether "A, not B" tells the reader what to do. Most such contrasts describe something, so it must be an imperative,
 * or else set one command against another as a custom of the project: "We use A", "Formatter: A". "CI uses A" is a fact.
 */
function isCustom(order: Order): boolean {
  const { force, subject, verbs, objects, modifiers, host } = order;
  if (!only(wordsOf(subject), "reader", "repository", "pointer", "article")) return false;
  if (commands(order) || force === "prefer") return true;
  const means = phrasesUnder(linked(modifiers, "with", "by"));
  const named = objects.slice(-1).filter(({ words }) => !some(words, "unknown"));
  if (force === "mention") return verbs.length === 0 && namesOf([...named, ...means]).some(mayBeCommand);
  const isPresent = verbs[0]?.form !== "ed" || subject.length === 0;
  return force === "stated" && !host && (namesOf(means).length > 0 || (some(verbs, "use") && isPresent));
}

function banBeside(main: Order, other: Pick<Order, "verbs" | "objects" | "modifiers">, force: Order["force"]): Order {
  const means = linked(main.modifiers, "with", "by");
  const otherMeans = other.objects.length === 0 ? phrasesUnder(linked(other.modifiers, "with", "by")) : [];
  // The place in "Edit the files in A, not in B" is part of A. That in "Use A in tests, not B" limits the ban.
  const ofFavoured: Link[] = [
    "from",
    "as",
    "only",
    "like",
    "inOrder",
    ...(some(main.verbs, "edit") ? (["in", "of"] as const) : []),
  ];
  // "Run `x` to regenerate it instead of editing it"
  if (some(other.verbs, "edit")) ofFavoured.push("purpose");
  const circumstances = [...main.modifiers.filter(({ link }) => !ofFavoured.includes(link)), ...other.modifiers].filter(
    ({ link, clauses }) => !["not", "insteadOf", "with", "by"].includes(link) && clauses[0] !== other,
  );
  // "Commit the source, not the output" bans no commit.
  const isNamed = some(wordsOf(other.objects), "code", "name", "file", "generate");
  const keepsVerb = means.length === 0 && otherMeans.length === 0 && isNamed;
  return {
    force,
    subject: [],
    verbs: other.verbs.length > 0 ? other.verbs : keepsVerb ? main.verbs : [],
    objects: [...other.objects, ...otherMeans],
    modifiers: circumstances,
    favoured: [...main.objects, ...phrasesUnder(means)],
    follows: true,
    overflow: main.overflow,
  };
}

interface Contrast {
  readonly shunned: Clause;
  /** What it is set against, if that is not the object of the order. */
  readonly favoured?: readonly Phrase[];
}

/** In "A instead of B, and C instead of D" the parser has made a list of B and C. */
function contrastsOf({ force, verbs, modifiers }: Order): Contrast[] {
  const links: Link[] = force === "prefer" && verbs.length === 0 ? ["not", "insteadOf", "to"] : ["not", "insteadOf"];
  const sides = linked(modifiers, ...links).flatMap(({ clauses }) => clauses);
  const opensPair = (at: number): boolean => at < sides.length - 1 && (sides[at]?.objects.length ?? 0) > 1;
  return sides.map((side, at) => ({
    shunned: opensPair(at) ? { ...side, objects: side.objects.slice(0, -1) } : side,
    favoured: opensPair(at - 1) ? sides[at - 1]?.objects.slice(-1) : undefined,
  }));
}

/** "Update `a.lock` with `x`, never by hand": without its filler, the second part is a bare negation. */
function isByHand(order: Order, previous: Order): boolean {
  const isMadeByTool = some(previous.verbs, "edit", "generate") && linked(previous.modifiers, "with", "by").length > 0;
  return isMadeByTool && commands(previous) && wordsIn(order).length + order.modifiers.length === 0;
}

/** An order and the bans in its "not", "instead of" and "over". `previous` is the order of the clause before. */
export function withContrasts(order: Order, previous: Order | undefined): Order[] {
  const isFragment = order.verbs.length === 0 && order.objects.length === 0;
  // "Use A, never B"
  if (previous && order.verbs.length === 0 && (order.force === "never" || order.force === "avoid")) {
    if (isByHand(order, previous))
      return [{ ...order, verbs: [{ text: "edit", sense: "edit" }], objects: previous.objects }];
    const hasMeans = linked(order.modifiers, "with", "by").length > 0;
    const isElliptic = isFragment ? hasMeans : commands(previous) && some(previous.verbs, "use", "run", "edit");
    if (isElliptic && isCustom(previous)) return [banBeside(previous, order, order.force)];
  }

  const main = isFragment && order.force === "mention" && previous ? previous : order;
  if (forbids(main) || !isCustom(main)) return [order];
  const isDeed = main.verbs[0]?.form === "ing";
  const force = main.force === "prefer" ? "avoid" : "never";
  const bans = contrastsOf(order).map(({ shunned, favoured = main.objects }) =>
    banBeside({ ...main, objects: favoured }, shunned, force),
  );
  return [order, ...(isDeed ? [] : bans)];
}
