import type { Modifier } from "../../../../grammar/sentence/syntax.ts";
import { unique } from "../../../base/collections.ts";
import { introducesExample, mainOrders, segmentsAbove } from "../meaning/government.ts";
import {
  type Condition,
  conditionOf,
  EVERY_CHANGE,
  filesNamed,
  isScoped,
  type Occasion,
} from "../meaning/occasions.ts";
import { commands, forbids, type Order } from "../meaning/order.ts";
import { type Segment, understand } from "../meaning/utterance.ts";
import { isName, linked, some, wordsIn, wordsOf, wordsUnder } from "../meaning/words.ts";
import type { Statement } from "../outline/statement.ts";
import { commandsOffered, looksLikeCheck } from "./check-commands.ts";
import type { Finding, Site } from "./finding.ts";
import { globOf } from "./path-text.ts";

export function globsOf({ paths, kinds }: Occasion, site: Site): string[] {
  return unique([...paths.map((path) => globOf(path, site)), ...kinds]);
}

/** A trailing "for linting" says what a command is for, and limits nothing; "for UI changes" does. */
function conditionsIn(modifiers: readonly Modifier[]): Condition[] {
  const isPurpose = (modifier: Modifier): boolean =>
    modifier.link === "for" && !modifier.fronted && !some(wordsUnder([modifier]), "edit", "narrowing");
  const told = modifiers.findIndex(({ link }) => link === "relative" || link === "because");
  return modifiers.slice(0, told < 0 ? undefined : told).flatMap((modifier): Condition[] => {
    const condition = conditionOf(modifier);
    return condition === undefined || (condition === "unknowable" && isPurpose(modifier)) ? [] : [condition];
  });
}

/** "All tests must pass", "Ensure that `x` is clean" */
function mustPass(order: Order): boolean {
  const isClean = wordsOf(order.objects).some(({ text }) => text === "clean" || text === "green");
  return order.force === "must" && (some(order.verbs, "pass") || isClean);
}

/** The label "Rust" says which files a check is for. "Tests" and "Docs" say what it does. */
function isLanguage(label: Condition | undefined): label is Occasion {
  return typeof label === "object" && label.kinds.length > 0 && label.kinds.every((glob) => glob.startsWith("*."));
}

/** What a label, a lead-in or a heading says of when the commands below it are due. */
function conditionsFrom(segment: Segment): Condition[] {
  if (introducesExample(segment)) return ["unknowable"];
  return segment.orders.flatMap((order): Condition[] => {
    const isAutomatic = order.force === "stated" && (some(order.verbs, "run") || some(wordsIn(order), "hook"));
    const isChoice = order.force === "may" || linked(order.modifiers, "purpose").some(({ fronted }) => fronted);
    const stated = conditionsIn(order.modifiers);
    const hasTime = stated.some((each) => each !== "unknowable" && each.timed);
    if (order.host) return order.force === "mention" ? stated : [];
    if (isAutomatic || forbids(order) || order.force === "needless" || (isChoice && !hasTime)) return ["unknowable"];
    if (order.force === "stated") return [];
    // "Run it before committing" has its command already, and what follows only describes that.
    if (wordsOf(order.objects).some(({ text }) => text === "it")) return ["unknowable"];
    if (some(wordsIn(order), "checklist") || mustPass(order)) return [...stated, EVERY_CHANGE];
    const label = order.force === "mention" && order.verbs.length === 0 ? filesNamed(order.objects, false) : undefined;
    return isLanguage(label) ? [...stated, label] : stated;
  });
}

/** The remarks that follow a command: "`x` - run before committing", "`x` (optional)". */
function remarksOn(order: Order, site: Site): Order[] {
  const { orders, segments } = understand(site.statement);
  const later = orders.slice(orders.indexOf(order) + 1);
  const next = later.findIndex((each) => !each.host && commandsOffered(each, site).length > 0);
  const own = segments.find((segment) => segment.orders.includes(order));
  const isDescribed = own && order.force === "mention" && own.stop !== "semicolon";
  const description = isDescribed ? segments[segments.indexOf(own) + 1] : undefined;
  const isRemark = (each: Order): boolean => !each.follows && (!!each.host || !!description?.orders.includes(each));
  return later.slice(0, next < 0 ? undefined : next).filter(isRemark);
}

function ownConditions(order: Order, site: Site): Condition[] {
  const remarks = remarksOn(order, site);
  if (order.force === "mention" && remarks.some((each) => forbids(each) && !each.favoured)) return ["unknowable"];
  const remarked = remarks.flatMap((remark): Condition[] => {
    if (mustPass(remark)) return [EVERY_CHANGE];
    const asks = commands(remark) || remark.force === "mention";
    const conditions = conditionsIn(asks ? remark.modifiers : remark.modifiers.filter(({ fronted }) => fronted));
    return linked(remark.modifiers, "only").length > 0 && conditions.length === 0 ? ["unknowable"] : conditions;
  });
  return [...conditionsIn(order.modifiers), ...remarked];
}

/** A lead-in speaks for the first command of an item. Later ones are variants of it, or what to do if it fails. */
function takesOverTime(order: Order, segment: Segment, site: Site): boolean {
  const { statement } = segment;
  const { orders } = understand(statement);
  const first = orders.find((each) => commandsOffered(each, site).length > 0);
  const hasCode = (earlier: Statement): boolean => understand(earlier).orders.flatMap(wordsIn).some(isName);
  const isStep =
    statement.layout !== "prose" || some(order.verbs, "run") || segmentsAbove(segment)[0]?.statement === statement;
  const isFirst = first !== undefined && mainOrders(segment).includes(first) && !statement.earlier.some(hasCode);
  const isAimed = linked(order.modifiers, "purpose").some(({ fronted }) => fronted);
  return isStep && isFirst && !isAimed && statement.layout !== "comment";
}

interface Due {
  readonly conditions: readonly Condition[];
  readonly basis?: Statement;
}

const isTimed = (condition: Condition): boolean => condition !== "unknowable" && condition.timed;

/** Gathers conditions outwards, as far as the first that gives a time. */
function dueFromAbove(own: readonly Condition[], segment: Segment): Due {
  const conditions = [...own];
  for (const above of segmentsAbove(segment)) {
    conditions.push(...conditionsFrom(above));
    if (conditions.some(isTimed)) return { conditions, basis: above.statement };
  }
  return { conditions };
}

/** "Always run `make lint`" gives no time, but a check has only one. "Always run tests with `x`" says how. */
function isStanding(order: Order, names: readonly string[], segment: Segment): boolean {
  if (mustPass(order)) return true;
  const isContrast = understand(segment.statement).orders.some(({ favoured }) => favoured);
  const hasMeans = linked(order.modifiers, "with").length > 0;
  const saysWhat = some(order.verbs, "run")
    ? !hasMeans
    : order.verbs.length === 0 && some(wordsOf(order.objects), "verify");
  return order.force === "must" && saysWhat && !isContrast && names.every(looksLikeCheck);
}

/** "Never commit without running `x`" says "run `x` before committing". */
function asDuty(order: Order): Order {
  const [omitted] = linked(order.modifiers, "without", "until", "before").flatMap(({ clauses }) => clauses);
  if (order.force !== "never" || !omitted || !some(omitted.verbs, "run", "pass")) return order;
  const landing = { moods: [], copula: false, subject: [], verbs: order.verbs, objects: order.objects, modifiers: [] };
  return { ...omitted, force: "must", modifiers: [{ link: "before", fronted: false, clauses: [landing] }] };
}

/** "Run `x` before committing", "After changing `*.go`: `x`", "`x` must pass". */
export function checks(written: Order, segment: Segment, site: Site): Finding[] {
  const order = asDuty(written);
  const passes = order.force === "stated" && some(order.verbs, "pass");
  const isOthers = order.subject.length > 0 && !some(wordsOf(order.subject), "reader") && !some(order.verbs, "pass");
  if (order.host || isOthers || !(commands(order) || order.force === "mention" || passes)) return [];
  const names = commandsOffered(order, site);
  if (names.length === 0) return [];

  const own = order === written ? ownConditions(order, site) : conditionsIn(order.modifiers);
  const inherits = !own.some(isTimed) && takesOverTime(order, segment, site);
  const above = inherits ? dueFromAbove(own, segment) : undefined;
  const { conditions, basis }: Due = above?.basis ? above : { conditions: own };
  const known = conditions.filter((each) => each !== "unknowable");
  if (known.length < conditions.length) return [{ obstacle: "conditional" }];
  if (!known.some(isTimed) && !isStanding(order, names, segment)) return [{ obstacle: "untimed" }];
  // "When changing Go code, use `gopls`" names a tool to work with.
  if (some(order.verbs, "use") && !names.every(looksLikeCheck)) return [];

  const scope = known.find(isScoped);
  const when_changed = scope ? globsOf(scope, site) : site.globs.length > 0 ? site.globs : ["**"];
  return names.map((name) => ({
    draft: { when_changed, checks: [name], action: "warn" },
    basis: basis === site.statement ? undefined : basis,
  }));
}
