// How a label, a lead-in or a heading passes its ban down to the items below it.
import { isCommand } from "../../../../grammar/sentence/shapes.ts";
import type { Link, Modifier, Sense } from "../../../../grammar/sentence/syntax.ts";
import type { Statement } from "../outline/statement.ts";
import { isKindOfFile, nameOf, namesOf } from "./names.ts";
import { forbids, type Order } from "./order.ts";
import { type Segment, understand } from "./utterance.ts";
import { isName, linked, only, some, wordsIn, wordsOf } from "./words.ts";

const MOST_LABELS = 4;

/** What stands over a segment, nearest first: the labels of its own sentence, then its lead-ins and headings. */
export function segmentsAbove(segment: Segment): Segment[] {
  const { segments } = understand(segment.statement);
  const before = segments.slice(0, segments.indexOf(segment));
  const labels = before.slice(before.findLastIndex(({ stop }) => stop === "semicolon") + 1);
  const nearest = (all: readonly Segment[]): Segment[] => all.slice(-MOST_LABELS).reverse();
  return [...nearest(labels), ...segment.statement.leads.flatMap((lead) => nearest(understand(lead).segments))];
}

export const mainOrders = ({ orders }: Segment): Order[] => orders.filter(({ host }) => !host);

/** "Examples:", "# Wrong": what follows is shown, and not asked for. */
export function introducesExample(segment: Segment): boolean {
  return mainOrders(segment).some(
    (order) =>
      (order.verbs.length === 0 && some(wordsOf(order.objects).slice(-1), "example")) ||
      linked(order.modifiers, "like").some(({ clauses }) => clauses.every((clause) => wordsIn(clause).length === 0)),
  );
}

const isProVerb = ({ verbs }: Order): boolean => verbs.every(({ text }) => text === "do" || text === "doing");

/** A ban that leaves it to a list to say what is banned. "Never run tests directly:" goes on to the remedy. */
function isOpenBan(order: Order): boolean {
  const nouns = wordsOf(order.objects);
  if (!forbids(order) || order.favoured || nouns.some(isName)) return false;
  const pointsOn = nouns.some(({ text, sense }) => sense === "following" || text === "these");
  if (isProVerb(order)) return pointsOn || only(nouns, "tool", "thing", "file", "article");
  if (some(order.verbs, "run", "use")) return pointsOn || nouns.length === 0;
  if (!some(order.verbs, "edit", "commit", "read")) return false;
  return pointsOn || order.objects.every((phrase) => isKindOfFile(phrase) || only(phrase.words, "pointer"));
}

/** A label such as "Git" or "They are generated" lets a ban through; "Instead" and "Use:" do not. */
function isTransparent(segment: Segment): boolean {
  const isNeutral = (order: Order): boolean =>
    ["mention", "stated"].includes(order.force) &&
    !order.modifiers.some(({ link }) => link !== "because" && link !== "by" && link !== "in") &&
    !some(wordsIn(order), "example", "digression", "code", "name") &&
    !wordsIn(order).some(({ text }) => text.startsWith("source"));
  return segment.orders.length > 0 && mainOrders(segment).every(isNeutral) && !segment.orders.some(forbids);
}

/** The order that leads on to what follows. It may stand in brackets: "Generated files (do not edit)". */
function closingOrder(segment: Segment): Order | undefined {
  const last = segment.orders.at(-1);
  if (last?.host && forbids(last)) return nameOf(last.host) === undefined ? last : undefined;
  const [main, ...before] = mainOrders(segment).reverse();
  // "Dos and don'ts" heads both.
  return main && isProVerb(main) && before.some(({ force }) => force !== "stated") ? undefined : main;
}

interface OpenBan {
  readonly ban: Order;
  readonly from: Statement;
}

function openBanOver(segment: Segment): OpenBan | undefined {
  const { statement } = segment;
  const governor = segmentsAbove(segment).find((above) => !isTransparent(above));
  const ban = governor && closingOrder(governor);
  if (!governor || !ban || !isOpenBan(ban)) return undefined;
  const { segments } = understand(statement);
  const isInline = governor.statement === statement;
  const isListed = ["item", "line", "row"].includes(statement.layout);
  // After a label or a dash an imperative is as likely the remedy, so only a list of names may come there.
  const isFirst = segments[isInline ? segments.indexOf(governor) + 1 : 0] === segment;
  const isNames = mainOrders(segment).every(({ force, verbs }) => force === "mention" && verbs.length === 0);
  const afterRemedy = segments.slice(0, segments.indexOf(segment)).some(({ stop }) => stop === "semicolon");
  const reaches = isInline
    ? isFirst && (isNames || (governor.stop === "colon" && isProVerb(ban)))
    : isListed && !afterRemedy && (isFirst || (isNames && !isProVerb(ban)));
  return reaches ? { ban, from: governor.statement } : undefined;
}

function underBan(order: Order, { ban, from }: OpenBan, statement: Statement): Order | undefined {
  const inherited = { force: ban.force, modifiers: [...order.modifiers, ...ban.modifiers] };
  // After a comma comes the next deed of a list, or else the remedy: "Run `npm`, use `pnpm`".
  const deeds: Sense[] = from === statement ? ["commit", "push", "edit"] : ["commit", "push"];
  const mayBeRemedy = order.follows && order.verbs[0]?.form !== "ing" && !some(order.verbs, ...deeds);
  if (order.host || mayBeRemedy || linked(order.modifiers, "instead").length > 0) return undefined;
  if (isProVerb(ban)) {
    // Under "Avoid" an imperative may be what to do, and so may "Use A instead of B" under any ban.
    const isDeed = order.force === "plain" && ban.force !== "avoid" && !linked(order.modifiers, "not", "insteadOf")[0];
    return order.force === "mention" || isDeed ? { ...order, ...inherited } : undefined;
  }
  const objects = order.subject.length > 0 ? order.subject : order.objects;
  if (statement.layout === "line" && !some(ban.verbs, "run", "use") && namesOf(objects).some(isCommand))
    return undefined;
  // Of "`a.proto` → `a.pb.go`" one is the source.
  if (/` (→|->) `/.test(statement.text) && some(ban.verbs, "edit")) return undefined;
  if (order.force === "mention" && order.verbs.length === 0) return { ...order, ...inherited, verbs: ban.verbs };
  // "`api.md` is generated by `make docs`"
  const isOutput = order.force === "stated" && order.verbs[0]?.form === "ed" && some(order.verbs, "generate");
  return isOutput ? { ...ban, objects } : undefined;
}

/** The conditions that a label or a lead-in puts on all below it. A heading's "When …" only names a topic. */
function conditionsOf(segment: Segment): Modifier[] {
  const links: Link[] = segment.statement.layout === "heading" ? ["in"] : ["if", "when", "in"];
  return mainOrders(segment).flatMap(({ force, verbs, subject, objects, modifiers }): Modifier[] => {
    if (force === "mention" && objects.length > 0 && only(wordsOf(objects), "venue")) {
      return [
        { link: "in", fronted: true, clauses: [{ moods: [], copula: false, verbs, subject, objects, modifiers }] },
      ];
    }
    const opens = force === "mention" || force === "plain" || force === "must";
    return opens ? linked(modifiers, ...links).filter(({ fronted }) => fronted) : [];
  });
}

/** The bans of a segment: its own, and those that it is under. */
export function bansIn(segment: Segment): Order[] {
  const open = openBanOver(segment);
  const basis = open?.from === segment.statement ? undefined : open?.from;
  const inherited = open ? segment.orders.flatMap((order) => underBan(order, open, segment.statement) ?? []) : [];
  const bans = [...segment.orders.filter(forbids), ...inherited.map((ban) => ({ ...ban, basis }))];
  if (bans.length === 0 || segmentsAbove(segment).slice(0, 2).some(introducesExample)) return [];
  const conditions = segmentsAbove(segment).flatMap(conditionsOf);
  return bans.map((ban) => ({ ...ban, modifiers: [...ban.modifiers, ...conditions] }));
}
