// Finds when a check is due from the words around its command.
import type { Modifier } from "../../../grammar/sentence/syntax.ts";
import { mustPass } from "./check-paraphrases.ts";
import { commands, type Directive } from "./directive.ts";
import type { DirectiveGroup } from "./parsed-statement.ts";
import { type TriggerResult, triggerOf, EVERY_CHANGE, filesNamed, isScoped, isTimed } from "./triggers.ts";
import { linked, some, wordsOf, wordsUnder } from "./words.ts";

/** Whether "for …" gives a purpose ("for linting") and not a condition ("for UI changes"). */
function isPurpose(modifier: Modifier): boolean {
  return modifier.link === "for" && !modifier.fronted && !some(wordsUnder([modifier]), "edit", "narrowing");
}

/** Recognises "if only docs changed". Such a diff class can skip a check, but cannot require one. */
function isAboutWholeDiff({ link, clauses }: Modifier): boolean {
  return link === "if" && clauses.some(({ modifiers }) => linked(modifiers, "only").length > 0);
}

/** Turns a relative clause into a condition: "after changes that touch `api/`" means "… when they touch `api/`". */
function asFurtherCondition(modifier: Modifier, previous: Modifier | undefined): Modifier {
  const followsCondition = previous !== undefined && !previous.fronted && triggerOf(previous) !== undefined;
  const narrows = modifier.link === "relative" && (modifier.fronted || followsCondition);
  return narrows ? { ...modifier, link: "when" } : modifier;
}

export function triggersIn(written: readonly Modifier[]): TriggerResult[] {
  const modifiers = written.map((modifier, at) => asFurtherCondition(modifier, written[at - 1]));
  const digression = modifiers.findIndex(({ link }) => link === "relative" || link === "because");
  // In "after a rebase, after a review, and before pushing", each time is enough by itself.
  const times = linked(modifiers, "before", "after", "atTheEnd").filter(({ fronted }) => !fronted);
  const isOneOfTimes = (modifier: Modifier): boolean =>
    times.length > 2 && times.includes(modifier) && times.some((each) => isTimed(triggerOf(each) ?? "unknowable"));
  return modifiers.slice(0, digression < 0 ? undefined : digression).flatMap((modifier, at): TriggerResult[] => {
    // "to check for errors in tests"
    if (modifier.link === "for" && modifiers[at - 1]?.link === "purpose" && isPurpose(modifier)) return [];
    const condition = isAboutWholeDiff(modifier) ? "unknowable" : triggerOf(modifier);
    const isIdle = condition === "unknowable" && (isPurpose(modifier) || isOneOfTimes(modifier));
    return condition === undefined || isIdle ? [] : [condition];
  });
}

/** Whether the command is a sample for the reader to fill in: "Run a single test". */
export function describesSample(directive: Directive): boolean {
  return wordsOf(directive.objects).some(({ text }) =>
    ["one", "single", "specific", "individual", "targeted"].includes(text),
  );
}

/** The triggers in a remark after a command: "`x` - run before committing", "`x` (optional)". */
export function triggersInRemark(remark: Directive): TriggerResult[] {
  if (describesSample(remark)) return ["unknowable"];
  if (mustPass(remark)) return [EVERY_CHANGE];
  // "required for optimisations"
  const isForSome =
    remark.modality === "must" &&
    remark.verbs.length === 0 &&
    remark.modifiers.some((each) => each.link === "for" && triggerOf(each) === "unknowable");
  if (isForSome) return ["unknowable"];
  const asks = commands(remark) || remark.modality === "mention";
  const conditions = triggersIn(remark.modifiers.filter(({ fronted }) => asks || fronted));
  // "Rebuild the UI after changes" means changes to what it is built from.
  const isOnItsSources = some(remark.verbs, "generate") && linked(remark.modifiers, "after").length > 0;
  const isLimited = isOnItsSources
    ? conditions.every((each) => each === "unknowable" || !isScoped(each))
    : conditions.length === 0 && linked(remark.modifiers, "only").length > 0;
  return isLimited ? ["unknowable"] : conditions;
}

/** The trigger in a sequence such as "Edit `api.yaml`, then run `x`". */
export function triggersOfSequence(directive: Directive, { directives }: DirectiveGroup): TriggerResult[] {
  const previous = directives
    .slice(0, Math.max(0, directives.indexOf(directive)))
    .findLast(({ attachedTo }) => !attachedTo);
  if (!directive.follows || !some(directive.verbs, "run") || !previous || !commands(previous)) return [];
  const files = filesNamed(previous.objects, true);
  return some(previous.verbs, "edit") && files !== "unknowable" && files.paths.length > 0 ? [files] : [];
}
