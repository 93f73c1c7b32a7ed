// What the words around a command say of when it is due.
import type { Modifier } from "../../../../grammar/sentence/syntax.ts";
import type { Statement } from "../outline/statement.ts";
import { mustPass } from "./duties.ts";
import { introducesExample, segmentsAbove } from "./labels.ts";
import { type Condition, conditionOf, EVERY_CHANGE, filesNamed, isScoped, isTimed } from "./occasions.ts";
import { commands, forbids, type Order } from "./order.ts";
import type { Segment } from "./utterance.ts";
import { linked, some, wordsIn, wordsOf, wordsUnder } from "./words.ts";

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
  return wordsOf(order.objects).some(({ text }) => ["single", "specific", "individual", "targeted"].includes(text));
}

/** What a remark adds to the command that it follows: "`x` - run before committing", "`x` (optional)". */
export function conditionsInRemark(remark: Order): Condition[] {
  if (describesSample(remark)) return ["unknowable"];
  if (mustPass(remark)) return [EVERY_CHANGE];
  const asks = commands(remark) || remark.force === "mention";
  const conditions = conditionsIn(remark.modifiers.filter(({ fronted }) => asks || fronted));
  return conditions.length === 0 && linked(remark.modifiers, "only").length > 0 ? ["unknowable"] : conditions;
}

/** The label "Rust" says which files a check is for, and "Rust changes" also when. "Tests" says what it does. */
function languageOf({ force, verbs, objects }: Order): Condition[] {
  const isChange = some(wordsOf(objects).slice(-1), "edit");
  const label = force === "mention" && verbs.length === 0 ? filesNamed(objects, isChange) : "unknowable";
  if (label === "unknowable" || !isScoped(label)) return [];
  const isLanguage = label.paths.length === 0 && label.kinds.every((glob) => glob.startsWith("*"));
  return isLanguage || isChange ? [label] : [];
}

/** Whether the commands below such a lead-in are no duty, whatever stands further up. */
function releases(order: Order): boolean {
  const isAutomatic = order.force === "stated" && (some(order.verbs, "run") || some(wordsIn(order), "hook"));
  const isChoice = order.force === "may" || linked(order.modifiers, "purpose").some(({ fronted }) => fronted);
  // "Run it before committing" has its command already, and what follows only describes that.
  const isComplete = commands(order) && wordsOf(order.objects).some(({ text }) => text === "it");
  const isDenied = forbids(order) || order.force === "needless";
  const digresses = order.verbs.length === 0 && some(wordsOf(order.objects), "example", "digression");
  return (
    isAutomatic || isComplete || isDenied || digresses || (isChoice && !conditionsIn(order.modifiers).some(isTimed))
  );
}

function conditionsInLead(order: Order): Condition[] {
  if (describesSample(order)) return ["unknowable"];
  if (order.host) return order.force === "mention" ? conditionsIn(order.modifiers) : [];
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
  return [...stated, ...(isDuty ? [EVERY_CHANGE] : languageOf(order))];
}

export interface Schedule {
  readonly conditions: readonly Condition[];
  readonly basis?: Statement;
}

/** Gathers the conditions over a segment, as far out as the first that gives a time. Undefined if none does. */
export function scheduleAbove(segment: Segment): Schedule | undefined {
  const conditions: Condition[] = [];
  for (const above of segmentsAbove(segment)) {
    if (introducesExample(above)) return undefined;
    conditions.push(...above.orders.flatMap(conditionsInLead));
    const basis = above.statement === segment.statement ? undefined : above.statement;
    if (conditions.some(isTimed)) return { conditions, basis };
  }
  return undefined;
}
