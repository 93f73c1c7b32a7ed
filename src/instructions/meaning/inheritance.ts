// How a label, a lead-in or a heading passes its ban down to the items below it.
import { isCommand } from "../../../grammar/sentence/shapes.ts";
import type { Link, Modifier, Sense } from "../../../grammar/sentence/syntax.ts";
import type { Statement } from "../outline/statement.ts";
import { asPlainCheck } from "./check-paraphrases.ts";
import { type Directive, forbids, isConsent, isFragment } from "./directive.ts";
import { isKindOfFile, nameOf, namesOf } from "./names.ts";
import {
  type DirectiveGroup,
  groupsAbove,
  introducesExample,
  mainDirectives,
  parseStatement,
} from "./parsed-statement.ts";
import { isName, linked, only, phrasesIn, some, textOf, wordsIn, wordsOf } from "./words.ts";

/** It has no verb, or only the "do" of "Never do". */
const lacksVerb = ({ verbs }: Directive): boolean => verbs.every(({ text }) => text === "do" || text === "doing");

function pointsForward({ objects }: Directive): boolean {
  return wordsOf(objects).some(({ text, sense }) => sense === "following" || text === "these");
}

/** A ban that leaves it to a list to say what is banned. "Never run tests directly:" goes on to the remedy. */
function introducesList(directive: Directive): boolean {
  const nouns = wordsOf(directive.objects);
  if (!forbids(asPlainCheck(directive)) || directive.preferred || nouns.some(isName)) return false;
  if (lacksVerb(directive) && textOf(directive.objects) === "this") return true;
  // "Ask before destructive actions:"
  const namesKind =
    /^(actions|operations)$/.test(nouns.at(-1)?.text ?? "") ||
    (nouns.at(-1)?.text === "commands" && some(nouns, "unknown", "describing"));
  if (lacksVerb(directive))
    return pointsForward(directive) || namesKind || only(nouns, "tool", "thing", "file", "article");
  if (some(directive.verbs, "run", "use")) return pointsForward(directive) || namesKind || nouns.length === 0;
  if (!some(directive.verbs, "edit", "commit", "read", "create")) return false;
  return (
    pointsForward(directive) ||
    directive.objects.every((phrase) => isKindOfFile(phrase) || only(phrase.words, "pointer"))
  );
}

/** "They are made by `x`" */
const isAboutThem = ({ subject, verbs }: Directive): boolean =>
  some(wordsOf(subject), "pointer") && some(verbs, "generate");

/** A label such as "Git" or "They are generated" lets a ban through; "Instead" and "Use:" do not. */
function isTransparent(group: DirectiveGroup): boolean {
  const isNeutral = (directive: Directive): boolean =>
    ["mention", "stated"].includes(directive.modality) &&
    !directive.modifiers.some(({ link }) => link !== "because" && link !== "by" && link !== "in") &&
    !some(wordsIn(directive), "example", "digression") &&
    (!wordsIn(directive).some(isName) || isAboutThem(directive)) &&
    !wordsIn(directive).some(({ text }) => text.startsWith("source"));
  return group.directives.length > 0 && mainDirectives(group).every(isNeutral) && !group.directives.some(forbids);
}

/** The order that leads on to what follows. It may stand in brackets: "Generated files (do not edit)". */
function closingDirective(group: DirectiveGroup): Directive | undefined {
  const last = group.directives.at(-1);
  // "(fast, no output)" describes.
  const isDescribing = !!last?.follows && last.verbs.length === 0;
  if (last?.attachedTo && forbids(last))
    return nameOf(last.attachedTo) === undefined && !isDescribing ? last : undefined;
  const [main, ...before] = mainDirectives(group).reverse();
  // "Dos and don'ts" heads both.
  return main && lacksVerb(main) && before.some(({ modality }) => modality !== "stated") ? undefined : main;
}

interface ListBan {
  readonly ban: Directive;
  readonly from: Statement;
}

/** After a label or a dash an imperative is as likely the remedy, so mostly a list of names may come there. */
function reaches(leadIn: DirectiveGroup, ban: Directive, group: DirectiveGroup): boolean {
  const { statement } = group;
  const { groups } = parseStatement(statement);
  const before = groups.slice(0, groups.indexOf(group));
  const isNames = mainDirectives(group).every(({ modality, verbs }) => modality === "mention" && verbs.length === 0);
  if (leadIn.statement === statement) {
    return before.at(-1) === leadIn && (isNames || (leadIn.separator === "colon" && lacksVerb(ban)));
  }
  // "Report the status; wait for approval." is a step, and heads no list.
  const isStep =
    lacksVerb(ban) &&
    !leadIn.separator &&
    parseStatement(leadIn.statement).groups.some(({ separator }) => separator === "semicolon");
  if (isStep || !["item", "line", "row"].includes(statement.layout)) return false;
  return (
    before.length === 0 || (isNames && !lacksVerb(ban) && before.every(({ separator }) => separator !== "semicolon"))
  );
}

/** In "Never edit these; change their sources instead:" the list is still what the ban points at. */
function isInterposedAlternative(group: DirectiveGroup): boolean {
  const { groups } = parseStatement(group.statement);
  const ban = groups[groups.indexOf(group) - 1]?.directives.find(forbids);
  return (
    ban !== undefined &&
    pointsForward(ban) &&
    !group.directives.some((directive) => pointsForward(directive) || forbids(directive))
  );
}

function listBanOver(group: DirectiveGroup): ListBan | undefined {
  const letsThrough = (above: DirectiveGroup): boolean =>
    isTransparent(above) || (above.statement !== group.statement && isInterposedAlternative(above));
  const leadIn = groupsAbove(group).find((above) => !letsThrough(above));
  const ban = leadIn && closingDirective(leadIn);
  return leadIn && ban && introducesList(ban) && reaches(leadIn, ban, group)
    ? { ban, from: leadIn.statement }
    : undefined;
}

/** After a comma comes the next deed of a list, or else the remedy: "Run `npm`, use `pnpm`". */
function mayBeAlternative({ follows, verbs, modifiers }: Directive, isInline: boolean): boolean {
  const activities: Sense[] = isInline ? ["commit", "push", "edit"] : ["commit", "push"];
  const isActivity = verbs[0]?.form === "ing" || some(verbs, ...activities);
  return (!!follows && !isActivity) || linked(modifiers, "instead").length > 0;
}

/** Under "Never" an item brings its own verb. Under "Avoid" an imperative may be what to do, as may "A, not B". */
function underBareBan(directive: Directive, ban: Directive): Directive | undefined {
  const hasContrast = linked(directive.modifiers, "not", "insteadOf").length > 0;
  const isActivity =
    directive.modality === "mention" || (directive.modality === "plain" && ban.modality !== "avoid" && !hasContrast);
  return isActivity
    ? { ...directive, modality: ban.modality, modifiers: [...directive.modifiers, ...ban.modifiers] }
    : undefined;
}

/** Under "Never edit these" an item brings only the object: "`a.md`", or "`a.md` is generated by `make docs`". */
function underVerb(directive: Directive, ban: Directive, { layout, text }: Statement): Directive | undefined {
  const objects = directive.subject.length > 0 ? directive.subject : directive.objects;
  const isGenerator = layout === "line" && namesOf(objects).some(isCommand);
  const hasSource = /` (→|->) `/.test(text);
  if (!some(ban.verbs, "run", "use") && (isGenerator || hasSource)) return undefined;
  if (directive.modality === "mention" && directive.verbs.length === 0) {
    return {
      ...directive,
      modality: ban.modality,
      verbs: ban.verbs,
      modifiers: [...directive.modifiers, ...ban.modifiers],
    };
  }
  const isOutput =
    directive.modality === "stated" && directive.verbs[0]?.form === "ed" && some(directive.verbs, "generate");
  return isOutput ? { ...ban, objects } : undefined;
}

/** "Ask first: before editing `x`" */
function activitiesAskedAbout(directive: Directive, ban: Directive): Directive[] {
  const times = ban.modality === "ask" && isFragment(directive) ? linked(directive.modifiers, "before") : [];
  const activities = times.flatMap(({ clauses }) => clauses);
  const rest = directive.modifiers.filter(({ link }) => link !== "before");
  return activities.map((activity) => ({ ...activity, modality: "ask", modifiers: [...activity.modifiers, ...rest] }));
}

function underBan(directive: Directive, { ban, from }: ListBan, statement: Statement): Directive[] {
  if (directive.attachedTo || mayBeAlternative(directive, from === statement)) return [];
  const asked = activitiesAskedAbout(directive, ban);
  const governed = lacksVerb(ban) ? underBareBan(directive, ban) : underVerb(directive, ban, statement);
  return asked.length > 0 || !governed ? asked : [governed];
}

/** The conditions that a label or a lead-in puts on all below it. A heading's "When …" only names a topic. */
function conditionsOf(group: DirectiveGroup, governed: Statement): Modifier[] {
  const links: Link[] = group.statement.layout === "heading" ? ["in"] : ["if", "when", "unless", "in", "on"];
  return mainDirectives(group).flatMap((directive): Modifier[] => {
    const { modality, objects, modifiers } = directive;
    if (modality === "mention" && objects.length > 0 && only(wordsOf(objects), "venue")) {
      return [{ link: "in", text: "in", fronted: true, clauses: [{ ...directive, moods: [], copula: false }] }];
    }
    // "Tests in a sparse checkout: avoid `x`"
    const isLabel = modality === "mention" && group.statement === governed && !wordsOf(objects).some(isName);
    if (isLabel && group.separator === "colon") return linked(modifiers, ...links, "for");
    const opens = modality === "mention" || modality === "plain" || modality === "must";
    return opens ? linked(modifiers, ...links).filter(({ fronted }) => fronted) : [];
  });
}

/** The conditions that stand apart from a ban, in its brackets or after a dash: "Never push (unless asked)". */
function trailingConditions(ban: Directive, group: DirectiveGroup): Modifier[] {
  const { groups } = parseStatement(group.statement);
  const anchors = phrasesIn(ban);
  const inBrackets = group.directives.filter(({ attachedTo }) => attachedTo && anchors.includes(attachedTo));
  const afterSeparator = groups[groups.indexOf(group) + 1]?.directives.slice(0, 1) ?? [];
  const modifiersOf = (directives: readonly Directive[]): Modifier[] =>
    directives.flatMap((directive) =>
      directive.modality === "mention" && isFragment(directive) ? directive.modifiers : [],
    );
  // The consent at the end of a list is for all of it, also where the parser has lost track of the list.
  const rest = group.directives.slice(group.directives.findIndex(({ objects }) => objects === ban.objects) + 1);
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
    ...linked(modifiersOf(afterSeparator), "unless", "except", "lastResort"),
  ];
}

/** The bans of a segment: its own, and those that it is under. */
export function bansIn(group: DirectiveGroup): Directive[] {
  const listBan = listBanOver(group);
  const dependsOn = listBan?.from === group.statement ? undefined : listBan?.from;
  const inherited = listBan
    ? group.directives.flatMap((directive) => underBan(directive, listBan, group.statement))
    : [];
  const bans = [...group.directives.filter(forbids), ...inherited.map((ban) => ({ ...ban, dependsOn }))];
  if (bans.length === 0 || groupsAbove(group).slice(0, 2).some(introducesExample)) return [];
  const conditions = groupsAbove(group).flatMap((above) => conditionsOf(above, group.statement));
  return bans.map((ban) => ({
    ...ban,
    modifiers: [...ban.modifiers, ...trailingConditions(ban, group), ...conditions],
  }));
}
