// "Use A, not B" in all its forms becomes an order for A, and a ban on B that favours A.
import { mayBeCommand } from "../../../grammar/sentence/shapes.ts";
import type { Clause, Link, Phrase } from "../../../grammar/sentence/syntax.ts";
import { namesOf } from "./names.ts";
import { commands, forbids, type Directive } from "./directive.ts";
import { linked, only, phrasesUnder, some, wordsIn, wordsOf } from "./words.ts";

/**
 * Whether "A, not B" tells the reader what to do. Most such contrasts describe something, so it must be an imperative,
 * or else set one command against another as a custom of the project: "We use A", "Formatter: A". "CI uses A" is a fact.
 */
function isCustom(order: Directive): boolean {
  const { modality, subject, verbs, objects, modifiers, attachedTo } = order;
  if (!only(wordsOf(subject), "reader", "repository", "pointer", "article")) return false;
  if (commands(order) || modality === "prefer") return true;
  const means = phrasesUnder(linked(modifiers, "with", "by"));
  const named = objects.slice(-1).filter(({ words }) => !some(words, "unknown"));
  if (modality === "mention") return verbs.length === 0 && namesOf([...named, ...means]).some(mayBeCommand);
  const isPresent = verbs[0]?.form !== "ed" || subject.length === 0;
  return modality === "stated" && !attachedTo && (namesOf(means).length > 0 || (some(verbs, "use") && isPresent));
}

function banBeside(
  main: Directive,
  other: Pick<Directive, "verbs" | "objects" | "modifiers">,
  modality: Directive["modality"],
): Directive {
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
    modality,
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
function contrastsOf({ modality, verbs, modifiers }: Directive): Contrast[] {
  const links: Link[] = modality === "prefer" && verbs.length === 0 ? ["not", "insteadOf", "to"] : ["not", "insteadOf"];
  const sides = linked(modifiers, ...links).flatMap(({ clauses }) => clauses);
  const opensPair = (at: number): boolean => at < sides.length - 1 && (sides[at]?.objects.length ?? 0) > 1;
  return sides.map((side, at) => ({
    shunned: opensPair(at) ? { ...side, objects: side.objects.slice(0, -1) } : side,
    favoured: opensPair(at - 1) ? sides[at - 1]?.objects.slice(-1) : undefined,
  }));
}

/** "Update `a.lock` with `x`, never by hand": without its filler, the second part is a bare negation. */
function isByHand(order: Directive, previous: Directive): boolean {
  const isMadeByTool = some(previous.verbs, "edit", "generate") && linked(previous.modifiers, "with", "by").length > 0;
  return isMadeByTool && commands(previous) && wordsIn(order).length + order.modifiers.length === 0;
}

/** An order and the bans in its "not", "instead of" and "over". `previous` is the order of the clause before. */
export function withContrasts(order: Directive, previous: Directive | undefined): Directive[] {
  const isFragment = order.verbs.length === 0 && order.objects.length === 0;
  // "Use A, never B"
  if (previous && order.verbs.length === 0 && (order.modality === "never" || order.modality === "avoid")) {
    if (isByHand(order, previous))
      return [{ ...order, verbs: [{ text: "edit", sense: "edit" }], objects: previous.objects }];
    const hasMeans = linked(order.modifiers, "with", "by").length > 0;
    const isElliptic = isFragment ? hasMeans : commands(previous) && some(previous.verbs, "use", "run", "edit");
    if (isElliptic && isCustom(previous)) return [banBeside(previous, order, order.modality)];
  }

  const main = isFragment && order.modality === "mention" && previous ? previous : order;
  if (forbids(main) || !isCustom(main)) return [order];
  const isDeed = main.verbs[0]?.form === "ing";
  const modality = main.modality === "prefer" ? "avoid" : "never";
  const bans = contrastsOf(order).map(({ shunned, favoured = main.objects }) =>
    banBeside({ ...main, objects: favoured }, shunned, modality),
  );
  return [order, ...(isDeed ? [] : bans)];
}
