// What the words around a command say of when it is due.
import { isCommand } from "../../../../grammar/sentence/shapes.ts";
import type { Modifier } from "../../../../grammar/sentence/syntax.ts";
import type { Statement } from "../outline/statement.ts";
import { asDuty, mustPass } from "./duties.ts";
import { introducesExample, segmentsAbove } from "./labels.ts";
import { type Condition, conditionOf, EVERY_CHANGE, filesNamed, isScoped, isTimed } from "./occasions.ts";
import { commands, forbids, type Order } from "./order.ts";
import { type Segment, understand } from "./utterance.ts";
import { linked, only, some, wordsIn, wordsOf, wordsUnder } from "./words.ts";

/** A trailing "for linting" says what a command is for, and limits nothing; "for UI changes" does. */
function isPurpose(modifier: Modifier): boolean {
  return modifier.link === "for" && !modifier.fronted && !some(wordsUnder([modifier]), "edit", "narrowing");
}

/** "if only docs changed" is a class of diff, which can lift a check but not ask for one. */
function isAboutWholeDiff({ link, clauses }: Modifier): boolean {
  return link === "if" && clauses.some(({ modifiers }) => linked(modifiers, "only").length > 0);
}

export function conditionsIn(modifiers: readonly Modifier[]): Condition[] {
  const digression = modifiers.findIndex(({ link }) => link === "relative" || link === "because");
  return modifiers.slice(0, digression < 0 ? undefined : digression).flatMap((modifier): Condition[] => {
    const condition = isAboutWholeDiff(modifier) ? "unknowable" : conditionOf(modifier);
    return condition === undefined || (condition === "unknowable" && isPurpose(modifier)) ? [] : [condition];
  });
}

/** "Run a single test": the command is a sample, to be filled in with the reader's own names. */
function describesSample(order: Order): boolean {
  return wordsOf(order.objects).some(({ text }) =>
    ["one", "single", "specific", "individual", "targeted"].includes(text),
  );
}

/** What a remark adds to the command that it follows: "`x` - run before committing", "`x` (optional)". */
export function conditionsInRemark(remark: Order): Condition[] {
  if (describesSample(remark)) return ["unknowable"];
  if (mustPass(remark)) return [EVERY_CHANGE];
  const asks = commands(remark) || remark.force === "mention";
  const conditions = conditionsIn(remark.modifiers.filter(({ fronted }) => asks || fronted));
  // "Rebuild the UI after changes" means changes to what it is built from.
  const isOnItsSources = some(remark.verbs, "generate") && linked(remark.modifiers, "after").length > 0;
  const isLimited = isOnItsSources
    ? conditions.every((each) => each === "unknowable" || !isScoped(each))
    : conditions.length === 0 && linked(remark.modifiers, "only").length > 0;
  return isLimited ? ["unknowable"] : conditions;
}

/** The labels "Rust" and "`api/`" say which files a check is for, and "Rust changes" also when. "Tests" says what it does. */
function filesLabelled({ force, verbs, objects }: Order, { layout }: Statement): Condition[] {
  const isChange = some(wordsOf(objects).slice(-1), "edit");
  const label = force === "mention" && verbs.length === 0 ? filesNamed(objects, isChange) : "unknowable";
  if (label === "unknowable" || !isScoped(label)) return [];
  const isLanguage = label.paths.length === 0 && label.kinds.every((glob) => glob.startsWith("*"));
  const isPlace = label.paths.length > 0 && layout !== "heading" && !label.paths.some(isCommand);
  return isLanguage || isPlace || isChange ? [label] : [];
}

/** Whether the commands below such a lead-in are no duty, whatever stands further up. */
function releases(order: Order): boolean {
  const isAfterthought = order.follows && order.subject.length === 0;
  const isAutomatic =
    order.force === "stated" && !isAfterthought && (some(order.verbs, "run") || some(wordsIn(order), "hook"));
  const isChoice = order.force === "may" || linked(order.modifiers, "purpose").some(({ fronted }) => fronted);
  // "Run `x` before committing" has its command already, and what follows only describes that.
  const hasCommand =
    some(order.verbs, "run") && order.objects.some(({ words }) => only(words, "code") && words.length > 0);
  const isComplete = commands(order) && (hasCommand || wordsOf(order.objects).some(({ text }) => text === "it"));
  // "No lint errors:" states an aim.
  const isAim = order.verbs.length === 0 && some(wordsOf(order.objects), "verify");
  const isDenied = (forbids(order) && !isAim) || order.force === "needless";
  const digresses = order.verbs.length === 0 && some(wordsOf(order.objects), "example", "digression");
  return (
    isAutomatic || isComplete || isDenied || digresses || (isChoice && !conditionsIn(order.modifiers).some(isTimed))
  );
}

function conditionsInLead(order: Order, lead: Statement): Condition[] {
  const isPartial =
    lead.layout === "comment" && order.modifiers.some(({ link, fronted }) => link === "only" && !fronted);
  if (describesSample(order) || isPartial) return ["unknowable"];
  if (order.host) return order.force === "mention" || commands(order) ? conditionsIn(order.modifiers) : [];
  if (releases(order)) return ["unknowable"];
  if (order.force === "stated") return [];
  // "Fix each failure before going on" orders the steps, and does not say when they are due.
  const isAboutSteps = (modifier: Modifier): boolean =>
    modifier.link === "before" &&
    !modifier.fronted &&
    !some(order.verbs, "run") &&
    conditionOf(modifier) === "unknowable";
  const stated = conditionsIn(order.modifiers.filter((modifier) => !isAboutSteps(modifier)));
  const isDuty = some(wordsIn(order), "checklist") || mustPass(order);
  return [...stated, ...(isDuty ? [EVERY_CHANGE] : filesLabelled(order, lead))];
}

/** "Edit `api.yaml`, then run `x`" */
export function conditionsOfSequence(order: Order, { orders }: Segment): Condition[] {
  const previous = orders.slice(0, Math.max(0, orders.indexOf(order))).findLast(({ host }) => !host);
  if (!order.follows || !some(order.verbs, "run") || !previous || !commands(previous)) return [];
  const files = filesNamed(previous.objects, true);
  return some(previous.verbs, "edit") && files !== "unknowable" && files.paths.length > 0 ? [files] : [];
}

export interface Schedule {
  readonly conditions: readonly Condition[];
  readonly basis?: Statement;
  /** The lead-in gives no time, but says "always". */
  readonly insists?: boolean;
}

const conditionsOver = ({ orders, statement }: Segment): Condition[] =>
  orders.flatMap((order) => conditionsInLead(asDuty(order), statement));

const scopes = (condition: Condition): boolean => condition !== "unknowable" && isScoped(condition);

/** "If you change:" leaves it to each item to say what. */
function isOpenEnded({ modifiers }: Order): boolean {
  const clauses = linked(modifiers, "if", "when").flatMap((modifier) => modifier.clauses);
  return clauses.some((clause) => some(clause.verbs, "edit") && only(wordsIn(clause), "reader", "edit"));
}

/** "Always run these:", "Linting (required)" */
function insists({ force, verbs, objects, modifiers, host }: Order): boolean {
  const pointsOn = only(wordsOf(objects), "article", "pointer", "following", "tool", "verify");
  return force === "must" && (host ? verbs.length === 0 : some(verbs, "run")) && pointsOn && modifiers.length === 0;
}

/** What is due before a push in "Releasing" is not due before every push. */
export function isPartOfRelease({ statement }: Segment): boolean {
  const heading = statement.leads.find(({ layout }) => layout === "heading");
  const words = heading ? understand(heading).orders.flatMap(wordsIn) : [];
  return some(words, "release") && !some(words, "verify", "commit", "pullRequest", "change", "thing");
}

/** For a command that has a time of its own: the files that its label, or the lead-in just above it, is about. */
export function scopeAbove(segment: Segment): Schedule | undefined {
  const [above] = segmentsAbove(segment);
  const conditions = above?.stop === "colon" ? conditionsOver(above).filter(scopes) : [];
  const basis = above?.statement === segment.statement ? undefined : above?.statement;
  return conditions.length > 0 ? { conditions, basis } : undefined;
}

/** Gathers the conditions over a segment, as far out as the first that gives a time. Undefined if none asks for it. */
export function scheduleAbove(segment: Segment): Schedule | undefined {
  const conditions: Condition[] = [];
  let standing: Schedule | undefined;
  for (const above of segmentsAbove(segment)) {
    if (introducesExample(above)) return undefined;
    if (above.orders.some(isOpenEnded) && !conditions.some(scopes)) conditions.push("unknowable");
    conditions.push(...conditionsOver(above));
    const basis = above.statement === segment.statement ? undefined : above.statement;
    if (conditions.some(isTimed)) return { conditions, basis };
    if (above.orders.some(insists)) standing ??= { conditions, basis, insists: true };
  }
  return standing;
}
