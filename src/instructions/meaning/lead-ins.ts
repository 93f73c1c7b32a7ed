// What the labels, lead-ins and headings above a command say of when it is due.
import { AREAS } from "../../../grammar/sentence/lexicon/files.ts";
import { isCommand } from "../../../grammar/sentence/shapes.ts";
import type { Modifier } from "../../../grammar/sentence/syntax.ts";
import type { Statement } from "../outline/statement.ts";
import { asPlainCheck, mustPass } from "./check-paraphrases.ts";
import { commands, type Directive, forbids } from "./directive.ts";
import { type DirectiveGroup, groupsAbove, introducesExample, parseStatement } from "./parsed-statement.ts";
import { describesSample, triggersIn } from "./schedule.ts";
import { EVERY_CHANGE, filesNamed, isExact, isScoped, isTimed, triggerOf, type TriggerResult } from "./triggers.ts";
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
function isAutomatic(directive: Directive): boolean {
  const isAfterthought = directive.follows && directive.subject.length === 0;
  return (
    directive.modality === "stated" &&
    !isAfterthought &&
    (some(directive.verbs, "run") || some(wordsIn(directive), "hook"))
  );
}

/** "Run `x` before committing" has its command already, and what follows only describes that. */
function hasItsCommand(directive: Directive): boolean {
  const runsOne =
    some(directive.verbs, "run") && directive.objects.some(({ words }) => words.length > 0 && only(words, "code"));
  return commands(directive) && (runsOne || wordsOf(directive.objects).some(({ text }) => text === "it"));
}

/** "You may run", "To fix the errors" */
function isChoice({ modality, modifiers }: Directive): boolean {
  const isOffered = modality === "may" || linked(modifiers, "purpose").some(({ fronted }) => fronted);
  return isOffered && !triggersIn(modifiers).some(isTimed);
}

/** Whether the commands below such a lead-in are no duty, whatever stands further up. */
function cancelsRequirement(directive: Directive): boolean {
  const label = directive.verbs.length === 0 ? wordsOf(directive.objects) : [];
  // "No lint errors:" states an aim.
  const isDenied = (forbids(directive) && !some(label, "verify")) || directive.modality === "needless";
  const digresses = some(label, "example", "digression");
  return isAutomatic(directive) || hasItsCommand(directive) || isChoice(directive) || isDenied || digresses;
}

function triggersInLead(directive: Directive, lead: Statement): TriggerResult[] {
  const isPartial =
    lead.layout === "comment" && directive.modifiers.some(({ link, fronted }) => link === "only" && !fronted);
  if (describesSample(directive) || isPartial) return ["unknowable"];
  if (directive.attachedTo)
    return directive.modality === "mention" || commands(directive) ? triggersIn(directive.modifiers) : [];
  if (cancelsRequirement(directive)) return ["unknowable"];
  if (directive.modality === "stated") return [];
  // "Fix each failure before going on" orders the steps, and does not say when they are due.
  const isAboutSteps = (modifier: Modifier): boolean =>
    modifier.link === "before" &&
    !modifier.fronted &&
    !some(directive.verbs, "run") &&
    triggerOf(modifier) === "unknowable";
  const stated = triggersIn(directive.modifiers.filter((modifier) => !isAboutSteps(modifier)));
  const isRequired = some(wordsIn(directive), "checklist") || mustPass(directive);
  return [...stated, ...(isRequired ? [EVERY_CHANGE] : filesLabelled(directive, lead))];
}

export interface Schedule {
  readonly conditions: readonly TriggerResult[];
  readonly dependsOn?: Statement;
  /** The lead-in gives no time, but says "always". */
  readonly saysAlways?: boolean;
}

const triggersOfGroup = ({ directives, statement }: DirectiveGroup): TriggerResult[] =>
  directives.flatMap((directive) => triggersInLead(asPlainCheck(directive), statement));

const scopes = (condition: TriggerResult): boolean => condition !== "unknowable" && isScoped(condition);

/** "If you change:" leaves it to each item to say what. */
function isOpenEnded({ modifiers }: Directive): boolean {
  const clauses = linked(modifiers, "if", "when").flatMap((modifier) => modifier.clauses);
  return clauses.some((clause) => some(clause.verbs, "edit") && only(wordsIn(clause), "reader", "edit"));
}

/** "Always run these:", "Run the checks in order:", "Always format your changes.", "Linting (required)" */
function saysAlways({ modality, verbs, objects, modifiers, attachedTo }: Directive): boolean {
  const pointsForward = only(wordsOf(objects), "article", "pointer", "following", "tool", "verify", "edit");
  const asksForCheck =
    verbs.length > 0 ? some(verbs, "run") : !!attachedTo || some(wordsOf(objects).slice(0, 1), "verify");
  const isFirm = modality === "must" || (modality === "plain" && modifiers.length > 0);
  return isFirm && asksForCheck && pointsForward && modifiers.every(({ link }) => link === "inOrder");
}

function namesTask({ verbs, objects }: Directive): boolean {
  const isActivity = verbs[0]?.form === "ing" && some(verbs, "add", "edit", "remove");
  return isActivity && filesNamed(objects, true) === "unknowable";
}

function headsProcedure(heading: Statement): boolean {
  const { directives } = parseStatement(heading);
  const words = directives.flatMap(wordsIn);
  const isAlsoRoutine = some(words, "verify", "commit", "pullRequest", "change");
  return (directives.some(namesTask) || some(words, "release")) && !isAlsoRoutine;
}

/** What is due before a push under "Releasing" or "Adding a provider" is not due before every push. */
export function isPartOfProcedure({ statement }: DirectiveGroup): boolean {
  const headings = statement.leads.filter(({ layout }) => layout === "heading");
  return headings.slice(0, 2).some(headsProcedure);
}

/** For a command that has a time of its own: the files or the case that its label or lead-in is about. */
export function scopeAbove(group: DirectiveGroup): Schedule | undefined {
  const [above] = groupsAbove(group);
  if (above?.separator !== "colon") return undefined;
  const cases = triggersIn(
    above.directives.flatMap(({ modifiers }) => linked(modifiers, "if").filter(({ fronted }) => fronted)),
  );
  const conditions = [...triggersOfGroup(above).filter(scopes), ...cases.filter((each) => !isExact(each))];
  const dependsOn = above.statement === group.statement ? undefined : above.statement;
  return conditions.length > 0 ? { conditions, dependsOn } : undefined;
}

/** Gathers the conditions over a segment, as far out as the first that gives a time. Undefined if none asks for it. */
export function scheduleAbove(group: DirectiveGroup): Schedule | undefined {
  const conditions: TriggerResult[] = [];
  let untimed: Schedule | undefined;
  for (const above of groupsAbove(group)) {
    if (introducesExample(above)) return undefined;
    if (above.directives.some(isOpenEnded) && !conditions.some(scopes)) conditions.push("unknowable");
    conditions.push(...triggersOfGroup(above));
    const dependsOn = above.statement === group.statement ? undefined : above.statement;
    if (conditions.some(isTimed)) return { conditions, dependsOn };
    if (above.directives.some(saysAlways)) untimed ??= { conditions, dependsOn, saysAlways: true };
  }
  return untimed;
}
