// What the labels, lead-ins and headings above a command say of when it is due.
import { AREAS } from "../../../grammar/sentence/lexicon/files.ts";
import { isCommand } from "../../../grammar/sentence/shapes.ts";
import type { Modifier } from "../../../grammar/sentence/syntax.ts";
import type { Statement } from "../outline/statement.ts";
import { asDuty, mustPass } from "./check-paraphrases.ts";
import { introducesExample, segmentsAbove } from "./labels.ts";
import { type TriggerResult, conditionOf, EVERY_CHANGE, filesNamed, isExact, isScoped, isTimed } from "./triggers.ts";
import { commands, forbids, type Directive } from "./directive.ts";
import { conditionsIn, describesSample } from "./schedule.ts";
import { type DirectiveGroup, understand } from "./parsed-statement.ts";
import { linked, only, some, textOf, wordsIn, wordsOf } from "./words.ts";

/** The labels "Rust" and "`api/`" say which files a check is for, and "Rust changes" also when. "Tests" does not. */
function filesLabelled({ modality, verbs, objects }: Directive, { layout }: Statement): TriggerResult[] {
  const isChange = some(wordsOf(objects).slice(-1), "edit");
  const label = modality === "mention" && verbs.length === 0 ? filesNamed(objects, isChange) : "unknowable";
  const isSomeChanges = isChange && verbs.length === 0 && some(wordsOf(objects), "unknown", "narrowing", "file");
  if (label === "unknowable" && (isSomeChanges || AREAS.has(textOf(objects).toLowerCase())))
    return [{ ...EVERY_CHANGE, unaccounted: textOf(objects) }];
  if (label === "unknowable" || !isScoped(label)) return [];
  const isLanguage = label.paths.length === 0 && label.kinds.every((glob) => glob.startsWith("*"));
  const isPlace = label.paths.length > 0 && layout !== "heading" && !label.paths.some(isCommand);
  return isLanguage || isPlace || isChange ? [label] : [];
}

/** "These run on each commit". In "…, to show that they were run" nothing is said to run by itself. */
function isAutomatic(order: Directive): boolean {
  const isAfterthought = order.follows && order.subject.length === 0;
  return order.modality === "stated" && !isAfterthought && (some(order.verbs, "run") || some(wordsIn(order), "hook"));
}

/** "Run `x` before committing" has its command already, and what follows only describes that. */
function hasItsCommand(order: Directive): boolean {
  const runsOne =
    some(order.verbs, "run") && order.objects.some(({ words }) => words.length > 0 && only(words, "code"));
  return commands(order) && (runsOne || wordsOf(order.objects).some(({ text }) => text === "it"));
}

/** "You may run", "To fix the errors" */
function isChoice({ modality, modifiers }: Directive): boolean {
  const isOffered = modality === "may" || linked(modifiers, "purpose").some(({ fronted }) => fronted);
  return isOffered && !conditionsIn(modifiers).some(isTimed);
}

/** Whether the commands below such a lead-in are no duty, whatever stands further up. */
function releases(order: Directive): boolean {
  const label = order.verbs.length === 0 ? wordsOf(order.objects) : [];
  // "No lint errors:" states an aim.
  const isDenied = (forbids(order) && !some(label, "verify")) || order.modality === "needless";
  const digresses = some(label, "example", "digression");
  return isAutomatic(order) || hasItsCommand(order) || isChoice(order) || isDenied || digresses;
}

function conditionsInLead(order: Directive, lead: Statement): TriggerResult[] {
  const isPartial =
    lead.layout === "comment" && order.modifiers.some(({ link, fronted }) => link === "only" && !fronted);
  if (describesSample(order) || isPartial) return ["unknowable"];
  if (order.attachedTo) return order.modality === "mention" || commands(order) ? conditionsIn(order.modifiers) : [];
  if (releases(order)) return ["unknowable"];
  if (order.modality === "stated") return [];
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

export interface Schedule {
  readonly conditions: readonly TriggerResult[];
  readonly context?: Statement;
  /** The lead-in gives no time, but says "always". */
  readonly insists?: boolean;
}

const conditionsOver = ({ orders, statement }: DirectiveGroup): TriggerResult[] =>
  orders.flatMap((order) => conditionsInLead(asDuty(order), statement));

const scopes = (condition: TriggerResult): boolean => condition !== "unknowable" && isScoped(condition);

/** "If you change:" leaves it to each item to say what. */
function isOpenEnded({ modifiers }: Directive): boolean {
  const clauses = linked(modifiers, "if", "when").flatMap((modifier) => modifier.clauses);
  return clauses.some((clause) => some(clause.verbs, "edit") && only(wordsIn(clause), "reader", "edit"));
}

/** "Always run these:", "Run the checks in order:", "Always format your changes.", "Linting (required)" */
function insists({ modality, verbs, objects, modifiers, attachedTo }: Directive): boolean {
  const pointsOn = only(wordsOf(objects), "article", "pointer", "following", "tool", "verify", "edit");
  const asksForCheck =
    verbs.length > 0 ? some(verbs, "run") : !!attachedTo || some(wordsOf(objects).slice(0, 1), "verify");
  const isFirm = modality === "must" || (modality === "plain" && modifiers.length > 0);
  return isFirm && asksForCheck && pointsOn && modifiers.every(({ link }) => link === "inOrder");
}

function namesTask({ verbs, objects }: Directive): boolean {
  const isDeed = verbs[0]?.form === "ing" && some(verbs, "add", "edit", "remove");
  return isDeed && filesNamed(objects, true) === "unknowable";
}

function headsProcedure(heading: Statement): boolean {
  const { orders } = understand(heading);
  const words = orders.flatMap(wordsIn);
  const isAlsoRoutine = some(words, "verify", "commit", "pullRequest", "change");
  return (orders.some(namesTask) || some(words, "release")) && !isAlsoRoutine;
}

/** What is due before a push under "Releasing" or "Adding a provider" is not due before every push. */
export function isPartOfProcedure({ statement }: DirectiveGroup): boolean {
  const headings = statement.leads.filter(({ layout }) => layout === "heading");
  return headings.slice(0, 2).some(headsProcedure);
}

/** For a command that has a time of its own: the files or the case that its label or lead-in is about. */
export function scopeAbove(segment: DirectiveGroup): Schedule | undefined {
  const [above] = segmentsAbove(segment);
  if (above?.stop !== "colon") return undefined;
  const cases = conditionsIn(
    above.orders.flatMap(({ modifiers }) => linked(modifiers, "if").filter(({ fronted }) => fronted)),
  );
  const conditions = [...conditionsOver(above).filter(scopes), ...cases.filter((each) => !isExact(each))];
  const context = above.statement === segment.statement ? undefined : above.statement;
  return conditions.length > 0 ? { conditions, context } : undefined;
}

/** Gathers the conditions over a segment, as far out as the first that gives a time. Undefined if none asks for it. */
export function scheduleAbove(segment: DirectiveGroup): Schedule | undefined {
  const conditions: TriggerResult[] = [];
  let standing: Schedule | undefined;
  for (const above of segmentsAbove(segment)) {
    if (introducesExample(above)) return undefined;
    if (above.orders.some(isOpenEnded) && !conditions.some(scopes)) conditions.push("unknowable");
    conditions.push(...conditionsOver(above));
    const context = above.statement === segment.statement ? undefined : above.statement;
    if (conditions.some(isTimed)) return { conditions, context };
    if (above.orders.some(insists)) standing ??= { conditions, context, insists: true };
  }
  return standing;
}
