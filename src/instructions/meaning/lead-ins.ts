// Finds when a check is due from the labels, lead-ins and headings above its command.
import { AREAS } from "../../../grammar/sentence/lexicon/files.ts";
import { isCommand } from "../../../grammar/sentence/shapes.ts";
import type { Modifier } from "../../../grammar/sentence/syntax.ts";
import { weaklyMemoised } from "../../base/collections.ts";
import type { Statement } from "../outline/statement.ts";
import { asPlainCheck, mustPass } from "./check-paraphrases.ts";
import { commands, type Directive, forbids } from "./directive.ts";
import { type DirectiveGroup, groupsAbove, introducesExample, parseStatement } from "./parsed-statement.ts";
import { describesSample, triggersIn } from "./schedule.ts";
import { EVERY_CHANGE, filesNamed, isExact, isScoped, isTimed, triggerOf, type TriggerResult } from "./triggers.ts";
import { linked, only, some, textOf, wordsIn, wordsOf } from "./words.ts";

/** The files that a label limits a check to: "Rust", "`api/`", "Rust changes". The label "Tests" names none. */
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

/** Whether a lead-in says that the commands run automatically: "These run on each commit". */
function isAutomatic(directive: Directive): boolean {
  const isAfterthought = directive.follows && directive.subject.length === 0;
  return (
    directive.modality === "stated" &&
    !isAfterthought &&
    (some(directive.verbs, "run") || some(wordsIn(directive), "hook"))
  );
}

/** Whether a lead-in names its own command, as "Run `x` before committing" does. The list then only describes it. */
function hasItsCommand(directive: Directive): boolean {
  const runsOne =
    some(directive.verbs, "run") && directive.objects.some(({ words }) => words.length > 0 && only(words, "code"));
  return commands(directive) && (runsOne || wordsOf(directive.objects).some(({ text }) => text === "it"));
}

/** Whether a lead-in makes the commands optional: "You may run", "To fix the errors". */
function isChoice({ modality, modifiers }: Directive): boolean {
  const isOffered = modality === "may" || linked(modifiers, "purpose").some(({ fronted }) => fronted);
  return isOffered && !triggersIn(modifiers).some(isTimed);
}

/** Whether the commands below a lead-in are not required, whatever the headings above it say. */
function cancelsRequirement(directive: Directive): boolean {
  const label = directive.verbs.length === 0 ? wordsOf(directive.objects) : [];
  // "No lint errors:" states a goal, and is not a ban.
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
    ![directive, ...modifier.clauses].some(({ verbs }) => some(verbs, "run")) &&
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

/** A lead-in is asked once for each of its items. */
const triggersOfGroup = weaklyMemoised(({ directives, statement }: DirectiveGroup): readonly TriggerResult[] =>
  directives.flatMap((directive) => triggersInLead(asPlainCheck(directive), statement)),
);

const scopes = (condition: TriggerResult): boolean => condition !== "unknowable" && isScoped(condition);

/** Whether a lead-in leaves the changed files to its items: "If you change:". */
function isOpenEnded({ modifiers }: Directive): boolean {
  const clauses = linked(modifiers, "if", "when").flatMap((modifier) => modifier.clauses);
  return clauses.some((clause) => some(clause.verbs, "edit") && only(wordsIn(clause), "reader", "edit"));
}

/** Whether a lead-in requires checks but gives no time: "Always run these:", "Linting (required)". */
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

/** Whether a group is under a heading such as "Releasing". What is due before a push there is not always due. */
export function isPartOfProcedure({ statement }: DirectiveGroup): boolean {
  const headings = statement.leads.filter(({ layout }) => layout === "heading");
  return headings.slice(0, 2).some(headsProcedure);
}

/** For a command with its own time: the files or the case that its label or lead-in limits it to. */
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

/** Collects the triggers above a group, up to the first that gives a time. Undefined if nothing requires the check. */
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
