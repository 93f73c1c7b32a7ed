import { asDuty, mustPass } from "../meaning/duties.ts";
import { mainOrders, segmentsAbove } from "../meaning/labels.ts";
import { isPartOfProcedure, type Schedule, scheduleAbove, scopeAbove } from "../meaning/lead-ins.ts";
import { pointsBack } from "../meaning/names.ts";
import { type Condition, isScoped, isTimed } from "../meaning/occasions.ts";
import { commands, forbids, type Order } from "../meaning/order.ts";
import { conditionsIn, conditionsInRemark, conditionsOfSequence } from "../meaning/schedule.ts";
import { type Segment, understand } from "../meaning/utterance.ts";
import { isName, linked, phrasesUnder, some, textOf, wordsIn, wordsOf } from "../meaning/words.ts";
import type { Statement } from "../outline/statement.ts";
import { programOf } from "./command-text.ts";
import { commandsOffered, commandsReferredTo, looksLikeCheck } from "./check-commands.ts";
import type { Finding, Site } from "./finding.ts";
import { globsOf } from "./path-text.ts";

/** What stands in brackets after a command, and the description after one that is only named. */
function remarksOn(order: Order, segment: Segment, site: Site): Order[] {
  const { orders, segments } = understand(site.statement);
  const later = orders.slice(orders.indexOf(order) + 1);
  const nextCommand = later.findIndex((each) => !each.host && commandsOffered(each, site).length > 0);
  const isDescribed = order.force === "mention" && segment.stop !== "semicolon";
  const description = isDescribed ? (segments[segments.indexOf(segment) + 1]?.orders ?? []) : [];
  return later
    .slice(0, nextCommand < 0 ? undefined : nextCommand)
    .filter((each) => !each.follows && (each.host !== undefined || description.includes(each)));
}

function conditionsRemarked(order: Order, segment: Segment, site: Site): Condition[] {
  const remarks = remarksOn(order, segment, site);
  // "Do not run" is about the command, and "do not cancel" about something else.
  const isOnRunning = ({ verbs, objects }: Order): boolean =>
    verbs.length > 0 ? some(verbs, "run", "use") : pointsBack(objects);
  const isWarnedOf =
    order.force === "mention" && remarks.some((each) => forbids(each) && !each.favoured && isOnRunning(each));
  return isWarnedOf ? ["unknowable"] : remarks.flatMap(conditionsInRemark);
}

/** `bin/vet <file>` and then `bin/vet --all <folder>` are two ways to use one script. */
function isVariant({ statement, neighbours }: Site): boolean {
  const usageOf = ({ layout, parts: [code = ""] }: Statement): string | undefined =>
    layout === "line" && code.includes("<") && programOf(code).includes("/") ? programOf(code) : undefined;
  const before = neighbours.findLast(({ span }) => span.start < statement.span.start);
  return before !== undefined && usageOf(before) !== undefined && usageOf(before) === usageOf(statement);
}

/** A lead-in speaks for the first command of an item. Later ones are variants of it, or what to do if it fails. */
function isStep(order: Order, segment: Segment, site: Site): boolean {
  const { statement } = segment;
  const first = understand(statement).orders.find((each) => commandsOffered(each, site).length > 0);
  const wordsBefore = statement.earlier.flatMap((each) => understand(each).orders.flatMap(wordsIn));
  const isFirst = mainOrders(segment).some((each) => each === first) && !wordsBefore.some(isName);
  const isLabelled = segmentsAbove(segment)[0]?.statement === statement;
  const isListed = statement.layout !== "prose" || isLabelled || some(order.verbs, "run");
  const hasOwnAim = linked(order.modifiers, "purpose").some(({ fronted }) => fronted);
  return isFirst && isListed && !hasOwnAim && !isVariant(site) && statement.layout !== "comment";
}

/** "Always run `make lint`" gives no time, but a check has only one. "Always run tests with `x`" says how. */
function isStanding(order: Order, names: readonly string[], site: Site): boolean {
  const isContrast = understand(site.statement).orders.some(({ favoured }) => favoured);
  const saysWhat = some(order.verbs, "run")
    ? linked(order.modifiers, "with").length === 0
    : order.verbs.length === 0 && some(wordsOf(order.objects), "verify");
  // "Verify your changes with `x`", "Run `x` to verify your changes"
  const aims = [order.objects, phrasesUnder(linked(order.modifiers, "purpose"))];
  const isOnChanges = aims.some((aim) => /^(verify|validate) (your|all) changes$/.test(textOf(aim)));
  return (
    mustPass(order) ||
    ((order.force === "must" || isOnChanges) && saysWhat && !isContrast && names.every(looksLikeCheck))
  );
}

/** Whether the reader is the one to run the commands. In "The hook runs `x`" something else does. */
function isForReader(order: Order, names: readonly string[], site: Site): boolean {
  const { force, subject, verbs, modifiers } = order;
  const isOthers = subject.length > 0 && !some(wordsOf(subject), "reader") && some(verbs, "run", "use");
  if (order.host || isOthers || some(verbs, "skip")) return false;
  // A checklist holds statements: "`x` passes", "Code is formatted (`x`)", "It compiles (`x`)", "No cycles (`x`)".
  const isEntry = site.statement.layout === "item";
  const describesResult = isEntry && verbs.length === 0 && names.every(looksLikeCheck);
  if (force === "stated") return some(verbs, "pass") || describesResult || (isEntry && verbs[0]?.text === "compiles");
  if (force === "never") return describesResult && !order.favoured && !wordsOf(order.objects).some(isName);
  // "When changing Go code, use `gopls`" and "Use `make test` for the tests" name a tool to work with.
  const saysWhatFor = linked(modifiers, "for").length > 0 || !names.every(looksLikeCheck);
  const isTool = some(verbs, "use") && linked(modifiers, "before").length === 0 && saysWhatFor;
  return !isTool && (commands(order) || force === "mention");
}

/** "Run `x` before committing", "After changing `*.go`: `x`", "`x` must pass". */
export function checks(written: Order, segment: Segment, site: Site): Finding[] {
  const order = asDuty(written);
  // Before a colon, "Run this" points on and not back.
  const referent = segment.stop === "colon" ? undefined : commandsReferredTo(order, site);
  const names = referent?.names ?? commandsOffered(order, site);
  if (names.length === 0 || !isForReader(order, names, site)) return [];

  const own = [
    ...conditionsIn(order.modifiers),
    ...conditionsRemarked(written, segment, site),
    ...conditionsOfSequence(written, segment),
  ];
  const schedule = (): Schedule | undefined => (isStep(order, segment, site) ? scheduleAbove(segment) : undefined);
  const above = own.some(isTimed) ? scopeAbove(segment) : schedule();
  const conditions = [...own, ...(above?.conditions ?? [])];
  const occasions = conditions.filter((each) => each !== "unknowable");
  if (occasions.length < conditions.length) return [{ obstacle: "conditional" }];
  const isInsistedOn = above?.insists && names.every(looksLikeCheck);
  if (!occasions.some(isTimed) && !isInsistedOn && !isStanding(order, names, site)) return [{ obstacle: "untimed" }];

  const scope = occasions.find(isScoped);
  const isForOneTask = !scope && isPartOfProcedure(segment) && !names.every(looksLikeCheck);
  if (isForOneTask) return [{ obstacle: "conditional" }];
  const everything = site.globs.length > 0 ? site.globs : ["**"];
  const when_changed = scope ? globsOf(scope, site) : everything;
  const basis = order.basis ?? referent?.basis ?? above?.basis;
  return names.map((name) => ({ draft: { when_changed, checks: [name], action: "warn" }, basis }));
}
