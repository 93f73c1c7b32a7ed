// How a label, a lead-in or a heading passes its ban down to the items below it.
import { isCommand } from "../../../grammar/sentence/shapes.ts";
import type { Link, Modifier, Sense } from "../../../grammar/sentence/syntax.ts";
import type { Statement } from "../outline/statement.ts";
import { asDuty } from "./check-paraphrases.ts";
import { introducesExample, mainOrders, segmentsAbove } from "./labels.ts";
import { isKindOfFile, nameOf, namesOf } from "./names.ts";
import { forbids, isConsent, isFragment, type Directive } from "./directive.ts";
import { type DirectiveGroup, understand } from "./parsed-statement.ts";
import { isName, linked, only, phrasesIn, some, textOf, wordsIn, wordsOf } from "./words.ts";

/** It has no verb, or only the "do" of "Never do". */
const lacksVerb = ({ verbs }: Directive): boolean => verbs.every(({ text }) => text === "do" || text === "doing");

function pointsOn({ objects }: Directive): boolean {
  return wordsOf(objects).some(({ text, sense }) => sense === "following" || text === "these");
}

/** A ban that leaves it to a list to say what is banned. "Never run tests directly:" goes on to the remedy. */
function isOpenBan(order: Directive): boolean {
  const nouns = wordsOf(order.objects);
  if (!forbids(asDuty(order)) || order.favoured || nouns.some(isName)) return false;
  if (lacksVerb(order) && textOf(order.objects) === "this") return true;
  // "Ask before destructive actions:"
  const namesKind =
    /^(actions|operations)$/.test(nouns.at(-1)?.text ?? "") ||
    (nouns.at(-1)?.text === "commands" && some(nouns, "unknown", "describing"));
  if (lacksVerb(order)) return pointsOn(order) || namesKind || only(nouns, "tool", "thing", "file", "article");
  if (some(order.verbs, "run", "use")) return pointsOn(order) || namesKind || nouns.length === 0;
  if (!some(order.verbs, "edit", "commit", "read", "create")) return false;
  return pointsOn(order) || order.objects.every((phrase) => isKindOfFile(phrase) || only(phrase.words, "pointer"));
}

/** "They are made by `x`" */
const isAboutThem = ({ subject, verbs }: Directive): boolean =>
  some(wordsOf(subject), "pointer") && some(verbs, "generate");

/** A label such as "Git" or "They are generated" lets a ban through; "Instead" and "Use:" do not. */
function isTransparent(segment: DirectiveGroup): boolean {
  const isNeutral = (order: Directive): boolean =>
    ["mention", "stated"].includes(order.modality) &&
    !order.modifiers.some(({ link }) => link !== "because" && link !== "by" && link !== "in") &&
    !some(wordsIn(order), "example", "digression") &&
    (!wordsIn(order).some(isName) || isAboutThem(order)) &&
    !wordsIn(order).some(({ text }) => text.startsWith("source"));
  return segment.orders.length > 0 && mainOrders(segment).every(isNeutral) && !segment.orders.some(forbids);
}

/** The order that leads on to what follows. It may stand in brackets: "Generated files (do not edit)". */
function closingOrder(segment: DirectiveGroup): Directive | undefined {
  const last = segment.orders.at(-1);
  // "(fast, no output)" describes.
  const isDescribing = !!last?.follows && last.verbs.length === 0;
  if (last?.attachedTo && forbids(last))
    return nameOf(last.attachedTo) === undefined && !isDescribing ? last : undefined;
  const [main, ...before] = mainOrders(segment).reverse();
  // "Dos and don'ts" heads both.
  return main && lacksVerb(main) && before.some(({ modality }) => modality !== "stated") ? undefined : main;
}

interface ListBan {
  readonly ban: Directive;
  readonly from: Statement;
}

/** After a label or a dash an imperative is as likely the remedy, so mostly a list of names may come there. */
function reaches(governor: DirectiveGroup, ban: Directive, segment: DirectiveGroup): boolean {
  const { statement } = segment;
  const { segments } = understand(statement);
  const before = segments.slice(0, segments.indexOf(segment));
  const isNames = mainOrders(segment).every(({ modality, verbs }) => modality === "mention" && verbs.length === 0);
  if (governor.statement === statement) {
    return before.at(-1) === governor && (isNames || (governor.stop === "colon" && lacksVerb(ban)));
  }
  // "Report the status; wait for approval." is a step, and heads no list.
  const isStep =
    lacksVerb(ban) &&
    !governor.stop &&
    understand(governor.statement).segments.some(({ stop }) => stop === "semicolon");
  if (isStep || !["item", "line", "row"].includes(statement.layout)) return false;
  return before.length === 0 || (isNames && !lacksVerb(ban) && before.every(({ stop }) => stop !== "semicolon"));
}

/** In "Never edit these; change their sources instead:" the list is still what the ban points at. */
function isPassingRemedy(segment: DirectiveGroup): boolean {
  const { segments } = understand(segment.statement);
  const ban = segments[segments.indexOf(segment) - 1]?.orders.find(forbids);
  return ban !== undefined && pointsOn(ban) && !segment.orders.some((order) => pointsOn(order) || forbids(order));
}

function openBanOver(segment: DirectiveGroup): ListBan | undefined {
  const letsThrough = (above: DirectiveGroup): boolean =>
    isTransparent(above) || (above.statement !== segment.statement && isPassingRemedy(above));
  const governor = segmentsAbove(segment).find((above) => !letsThrough(above));
  const ban = governor && closingOrder(governor);
  return governor && ban && isOpenBan(ban) && reaches(governor, ban, segment)
    ? { ban, from: governor.statement }
    : undefined;
}

/** After a comma comes the next deed of a list, or else the remedy: "Run `npm`, use `pnpm`". */
function mayBeRemedy({ follows, verbs, modifiers }: Directive, isInline: boolean): boolean {
  const deeds: Sense[] = isInline ? ["commit", "push", "edit"] : ["commit", "push"];
  const isDeed = verbs[0]?.form === "ing" || some(verbs, ...deeds);
  return (!!follows && !isDeed) || linked(modifiers, "instead").length > 0;
}

/** Under "Never" an item brings its own verb. Under "Avoid" an imperative may be what to do, as may "A, not B". */
function underBareBan(order: Directive, ban: Directive): Directive | undefined {
  const hasContrast = linked(order.modifiers, "not", "insteadOf").length > 0;
  const isDeed =
    order.modality === "mention" || (order.modality === "plain" && ban.modality !== "avoid" && !hasContrast);
  return isDeed ? { ...order, modality: ban.modality, modifiers: [...order.modifiers, ...ban.modifiers] } : undefined;
}

/** Under "Never edit these" an item brings only the object: "`a.md`", or "`a.md` is generated by `make docs`". */
function underVerb(order: Directive, ban: Directive, { layout, text }: Statement): Directive | undefined {
  const objects = order.subject.length > 0 ? order.subject : order.objects;
  const isGenerator = layout === "line" && namesOf(objects).some(isCommand);
  const hasSource = /` (→|->) `/.test(text);
  if (!some(ban.verbs, "run", "use") && (isGenerator || hasSource)) return undefined;
  if (order.modality === "mention" && order.verbs.length === 0) {
    return { ...order, modality: ban.modality, verbs: ban.verbs, modifiers: [...order.modifiers, ...ban.modifiers] };
  }
  const isOutput = order.modality === "stated" && order.verbs[0]?.form === "ed" && some(order.verbs, "generate");
  return isOutput ? { ...ban, objects } : undefined;
}

/** "Ask first: before editing `x`" */
function deedsAskedAbout(order: Directive, ban: Directive): Directive[] {
  const times = ban.modality === "ask" && isFragment(order) ? linked(order.modifiers, "before") : [];
  const deeds = times.flatMap(({ clauses }) => clauses);
  const rest = order.modifiers.filter(({ link }) => link !== "before");
  return deeds.map((deed) => ({ ...deed, modality: "ask", modifiers: [...deed.modifiers, ...rest] }));
}

function underBan(order: Directive, { ban, from }: ListBan, statement: Statement): Directive[] {
  if (order.attachedTo || mayBeRemedy(order, from === statement)) return [];
  const asked = deedsAskedAbout(order, ban);
  const governed = lacksVerb(ban) ? underBareBan(order, ban) : underVerb(order, ban, statement);
  return asked.length > 0 || !governed ? asked : [governed];
}

/** The conditions that a label or a lead-in puts on all below it. A heading's "When …" only names a topic. */
function conditionsOf(segment: DirectiveGroup, governed: Statement): Modifier[] {
  const links: Link[] = segment.statement.layout === "heading" ? ["in"] : ["if", "when", "unless", "in", "on"];
  return mainOrders(segment).flatMap((order): Modifier[] => {
    const { modality, objects, modifiers } = order;
    if (modality === "mention" && objects.length > 0 && only(wordsOf(objects), "venue")) {
      return [{ link: "in", text: "in", fronted: true, clauses: [{ ...order, moods: [], copula: false }] }];
    }
    // "Tests in a sparse checkout: avoid `x`"
    const isLabel = modality === "mention" && segment.statement === governed && !wordsOf(objects).some(isName);
    if (isLabel && segment.stop === "colon") return linked(modifiers, ...links, "for");
    const opens = modality === "mention" || modality === "plain" || modality === "must";
    return opens ? linked(modifiers, ...links).filter(({ fronted }) => fronted) : [];
  });
}

/** The conditions that stand apart from a ban, in its brackets or after a dash: "Never push (unless asked)". */
function afterthoughts(ban: Directive, segment: DirectiveGroup): Modifier[] {
  const { segments } = understand(segment.statement);
  const hosts = phrasesIn(ban);
  const inBrackets = segment.orders.filter(({ attachedTo }) => attachedTo && hosts.includes(attachedTo));
  const afterStop = segments[segments.indexOf(segment) + 1]?.orders.slice(0, 1) ?? [];
  const modifiersOf = (orders: readonly Directive[]): Modifier[] =>
    orders.flatMap((order) => (order.modality === "mention" && isFragment(order) ? order.modifiers : []));
  // The consent at the end of a list is for all of it, also where the parser has lost track of the list.
  const rest = segment.orders.slice(segment.orders.findIndex(({ objects }) => objects === ban.objects) + 1);
  const unmooded = rest.filter(
    ({ modality, attachedTo, follows }) => follows && !attachedTo && (modality === "plain" || modality === "mention"),
  );
  return [
    ...linked(
      unmooded.flatMap(({ modifiers }) => modifiers),
      "unless",
      "without",
    ).filter(isConsent),
    ...linked(modifiersOf(inBrackets), "unless", "except", "lastResort", "without", "until", "if", "when"),
    ...linked(modifiersOf(afterStop), "unless", "except", "lastResort"),
  ];
}

/** The bans of a segment: its own, and those that it is under. */
export function bansIn(segment: DirectiveGroup): Directive[] {
  const open = openBanOver(segment);
  const context = open?.from === segment.statement ? undefined : open?.from;
  const inherited = open ? segment.orders.flatMap((order) => underBan(order, open, segment.statement)) : [];
  const bans = [...segment.orders.filter(forbids), ...inherited.map((ban) => ({ ...ban, context }))];
  if (bans.length === 0 || segmentsAbove(segment).slice(0, 2).some(introducesExample)) return [];
  const conditions = segmentsAbove(segment).flatMap((above) => conditionsOf(above, segment.statement));
  return bans.map((ban) => ({ ...ban, modifiers: [...ban.modifiers, ...afterthoughts(ban, segment), ...conditions] }));
}
