import { HOOK_MANAGERS, isProgram } from "../../../grammar/sentence/lexicon/programs.ts";
import { isCommand } from "../../../grammar/sentence/shapes.ts";
import { quoted } from "../../base/text.ts";
import type { Doubt } from "../../ir/instructions.ts";
import { asPlainCheck, mustPass } from "../meaning/check-paraphrases.ts";
import { commands, type Directive, forbids } from "../meaning/directive.ts";
import { isPartOfProcedure, type Schedule, scheduleAbove, scopeAbove } from "../meaning/lead-ins.ts";
import { pointsBack } from "../meaning/names.ts";
import { type DirectiveGroup, groupsAbove, mainDirectives, parseStatement } from "../meaning/parsed-statement.ts";
import { triggersIn, triggersInRemark, triggersOfSequence } from "../meaning/schedule.ts";
import { isExact, isScoped, isTimed, triggerOf, type TriggerResult } from "../meaning/triggers.ts";
import { isName, linked, only, phrasesUnder, some, textOf, wordsIn, wordsOf } from "../meaning/words.ts";
import type { Statement } from "../outline/statement.ts";
import { checkNames, commandsReferredTo, looksLikeCheck, namedChecks } from "./check-commands.ts";
import { isSample, programOf } from "./command-text.ts";
import { doubtBecause, doubtFromWords, type Extraction, type SentenceContext } from "./extraction.ts";
import { globsOf } from "./path-text.ts";

/** The remarks on a command: the text in brackets after it, and its description if it is a list entry. */
function remarksOn(directive: Directive, group: DirectiveGroup, context: SentenceContext): Directive[] {
  const { directives, groups } = parseStatement(context.statement);
  const later = directives.slice(directives.indexOf(directive) + 1);
  const isOwn = (each: Directive): boolean =>
    each.attachedTo !== undefined || !group.directives.includes(each) || !commands(each);
  const nextCommand = later.findIndex(
    (each) => !isOwn(each) || (!each.attachedTo && checkNames(each, context).length > 0),
  );
  // "(try `x` again if needed)"
  const isOtherStep = (each: Directive): boolean => commands(each) && checkNames(each, context).length > 0;
  const isDescribed = directive.modality === "mention" && group.separator !== "semicolon";
  const description = isDescribed ? (groups[groups.indexOf(group) + 1]?.directives ?? []) : [];
  return later
    .slice(0, nextCommand < 0 ? undefined : nextCommand)
    .filter((each) => !each.follows && (each.attachedTo !== undefined || description.includes(each)))
    .filter((each) => !isOtherStep(each));
}

function triggersInRemarks(directive: Directive, group: DirectiveGroup, context: SentenceContext): TriggerResult[] {
  const remarks = remarksOn(directive, group, context);
  // "Do not run" is about the command, and "do not cancel" about something else.
  const isOnRunning = ({ verbs, objects }: Directive): boolean =>
    verbs.length > 0 ? some(verbs, "run", "use") : pointsBack(objects);
  const isWarnedOf =
    directive.modality === "mention" && remarks.some((each) => forbids(each) && !each.preferred && isOnRunning(each));
  return isWarnedOf ? ["unknowable"] : remarks.flatMap(triggersInRemark);
}

/** Whether a line runs only one hook, after another line of the same hook manager: `lefthook run lint`. */
function runsOneHook({ layout, parts: [code = ""] }: Statement, before: Statement | undefined): boolean {
  const [, manager = ""] = (layout === "line" && /^(\S+) run [\w-]+$/.exec(code)) || [];
  return HOOK_MANAGERS.has(manager) && !code.includes(" -") && !!before?.parts[0]?.startsWith(`${manager} run`);
}

/** Whether a line repeats the script of the line before with other arguments: `bin/vet <file>`, `bin/vet --all`. */
function isVariant({ statement, neighbours }: SentenceContext): boolean {
  const usageOf = ({ layout, parts: [code = ""] }: Statement): string | undefined =>
    layout === "line" && code.includes("<") && programOf(code).includes("/") ? programOf(code) : undefined;
  const before = neighbours.findLast(({ span }) => span.start < statement.span.start);
  if (runsOneHook(statement, before)) return true;
  return before !== undefined && usageOf(before) !== undefined && usageOf(before) === usageOf(statement);
}

/** Whether a lead-in applies to a command. It applies only to an item's first: later ones are variants or fallbacks. */
function isStep(directive: Directive, group: DirectiveGroup, context: SentenceContext): boolean {
  const { statement } = group;
  const first = parseStatement(statement).directives.find((each) => checkNames(each, context).length > 0);
  const wordsBefore = statement.earlier.flatMap((each) => parseStatement(each).directives.flatMap(wordsIn));
  const isFirst = group.directives.some((each) => each === first) && !wordsBefore.some(isName);
  const isLabelled = groupsAbove(group)[0]?.statement === statement;
  const isListed = statement.layout !== "prose" || isLabelled || some(directive.verbs, "run");
  const hasOwnAim = linked(directive.modifiers, "purpose").some(({ fronted }) => fronted);
  return isFirst && isListed && !hasOwnAim && !isVariant(context) && statement.layout !== "comment";
}

/** Whether a check is required without a stated time: "Always run `make lint`", but not "Always run tests with `x`". */
function isAlwaysDue(directive: Directive, names: readonly string[], context: SentenceContext): boolean {
  const isContrast = parseStatement(context.statement).directives.some(({ preferred }) => preferred);
  const saysWhat = some(directive.verbs, "run")
    ? linked(directive.modifiers, "with").length === 0
    : directive.verbs.length === 0 && some(wordsOf(directive.objects), "verify");
  // "Verify your changes with `x`", "Run `x` to verify your changes"
  const aims = [directive.objects, phrasesUnder(linked(directive.modifiers, "purpose"))];
  const isOnChanges = aims.some((aim) => /^(verify|validate) (your|all) changes$/.test(textOf(aim)));
  // "Add tests, then run `x`"
  const { directives } = parseStatement(context.statement);
  const isLastStep =
    !!directive.follows &&
    some(directives[0]?.verbs ?? [], "add", "write", "edit") &&
    directives[0]?.modality === "plain";
  const isRoutine =
    directive.modality === "plain" && names.length > 1 && directive.modifiers.every(({ link }) => link === "inOrder");
  // "To run the app, always run `x`" says how, and not when.
  const saysHow = linked(directive.modifiers, "purpose").some(
    ({ fronted, clauses }) => fronted && clauses.some(({ verbs }) => some(verbs, "run", "use")),
  );
  const isFirm = (directive.modality === "must" && !saysHow) || isOnChanges || isLastStep || isRoutine;
  return mustPass(directive) || (isFirm && saysWhat && !isContrast && names.every(looksLikeCheck));
}

/** Whether the reader is to run the commands. In "The hook runs `x`", something else runs them. */
function isForReader(directive: Directive, names: readonly string[], context: SentenceContext): boolean {
  const { modality, subject, verbs, modifiers } = directive;
  const isOthers = subject.length > 0 && !some(wordsOf(subject), "reader") && some(verbs, "run", "use");
  if (isOthers || some(verbs, "skip")) return false;
  // "Headers are present (run `x`)"
  if (directive.attachedTo) return modality === "plain" && some(verbs, "run") && context.statement.layout === "item";
  // A checklist item can state a result: "`x` passes", "Code is formatted (`x`)", "No cycles (`x`)".
  const isEntry = context.statement.layout === "item";
  const describesResult = isEntry && verbs.length === 0 && names.every(looksLikeCheck);
  if (modality === "stated")
    return some(verbs, "pass") || describesResult || (isEntry && verbs[0]?.text === "compiles");
  if (modality === "never") return describesResult && !directive.preferred && !wordsOf(directive.objects).some(isName);
  // "When changing Go code, use `gopls`" and "Use `make test` for the tests" name a tool, not a check.
  const saysWhatFor = linked(modifiers, "for").length > 0 || !names.every(looksLikeCheck);
  const isTool =
    some(verbs, "use") && linked(modifiers, "before").length === 0 && (saysWhatFor || names.every(isProgram));
  return !isTool && (commands(directive) || modality === "mention");
}

/** The time given by the previous sentence: "Always lint before committing. The command is `x`." */
function scheduleBefore(names: readonly string[], context: SentenceContext): Schedule | undefined {
  const [dependsOn] = context.statement.earlier;
  const [requirement, ...others] = dependsOn ? parseStatement(dependsOn).directives : [];
  if (
    !requirement ||
    others.length > 0 ||
    !commands(requirement) ||
    wordsIn(requirement).some(isName) ||
    names.length > 1
  )
    return undefined;
  const conditions = triggersIn(requirement.modifiers);
  const nouns = wordsOf(requirement.objects);
  const isCheck = some(nouns, "verify") && only(nouns, "verify", "article") && conditions.every(isExact);
  const namesCheck = parseStatement(context.statement).directives.some((each) => some(wordsIn(each), "verify"));
  return isCheck && conditions.some(isTimed) && (namesCheck || names.every(looksLikeCheck))
    ? { conditions, dependsOn }
    : undefined;
}

/** Whether a name is certainly a command: its shape shows that, or a sentence says to run it. */
function isProven(name: string, directive: Directive, { statement, shown }: SentenceContext): boolean {
  const isUsualProgram = (shown.get(programOf(name))?.length ?? 0) > 1;
  const directives = [directive, ...statement.leads.slice(0, 2).flatMap((lead) => parseStatement(lead).directives)];
  const isTimedCommand = name.includes(" ") && linked(directive.modifiers, "before").length > 0;
  return (
    isCommand(name) ||
    looksLikeCheck(name) ||
    isUsualProgram ||
    isTimedCommand ||
    directives.some(({ verbs }) => some(verbs, "run"))
  );
}

const UNTIMED: Doubt = doubtBecause("the sentence does not say when the command is due");

/** Whether an untimed command may be required. "Run `make lint`." may be; "Run `make lint` to lint" only says how. */
function mayBeRequirement(directive: Directive, names: readonly string[], statement: Statement): boolean {
  const { modality, verbs, modifiers } = directive;
  const isAlternative = parseStatement(statement).directives.some(forbids);
  const saysHow = isAlternative || linked(modifiers, "with", "purpose", "for", "from").length > 0;
  return (
    some(verbs, "run") && !saysHow && (modality === "must" || (modality === "plain" && names.some(looksLikeCheck)))
  );
}

/** Extracts required checks: "Run `x` before committing", "After changing `*.go`: `x`", "`x` must pass". */
export function checks(written: Directive, group: DirectiveGroup, context: SentenceContext): Extraction[] {
  const directive = asPlainCheck(written);
  // Before a colon, "Run this" refers to what follows.
  const referent = group.separator === "colon" ? undefined : commandsReferredTo(directive, context);
  const namedCommands = namedChecks(directive, context);
  const names = referent?.names ?? namedCommands.names;
  if (names.length === 0) return [];
  const announced = directive.attachedTo || forbids(directive) ? undefined : scheduleBefore(names, context);
  if (!announced && !isForReader(directive, names, context)) return [];

  const own = [
    ...triggersIn(directive.modifiers),
    ...triggersInRemarks(written, group, context),
    ...triggersOfSequence(written, group),
  ];
  const schedule = (): Schedule | undefined => (isStep(directive, group, context) ? scheduleAbove(group) : undefined);
  const above = own.some(isTimed) ? scopeAbove(group) : (schedule() ?? announced);
  const conditions = [...own, ...(above?.conditions ?? [])];
  const triggers = conditions.filter((each) => each !== "unknowable");
  if (triggers.length < conditions.length) return [{ skipReason: "conditional" }];
  const isAlwaysRequired = above?.saysAlways && names.every(looksLikeCheck);
  const isDue = triggers.some(isTimed) || isAlwaysRequired || isAlwaysDue(directive, names, context);
  if (!isDue && !mayBeRequirement(directive, names, context.statement)) return [{ skipReason: "untimed" }];

  const scope = triggers.find(isScoped);
  const isForOneTask = !scope && isPartOfProcedure(group) && !names.every(looksLikeCheck);
  if (isForOneTask) return [{ skipReason: "conditional" }];
  const when_changed = scope ? globsOf(scope, context) : ["**"];
  const dependsOn = directive.dependsOn ?? referent?.dependsOn ?? above?.dependsOn;
  const excluded = triggers.find((each) => each.excluded)?.excluded;
  const unaccounted = [
    ...triggers.flatMap((each) => each.unaccounted ?? []),
    ...namedCommands.substitutes.map((name) => `or ${quoted(name)}`),
  ];
  return names.flatMap((name): Extraction[] => {
    const unproven = isProven(name, directive, context)
      ? undefined
      : doubtBecause(`nothing shows that ${quoted(name)} is a command`);
    const sample = isSample(name) ? doubtBecause(`${quoted(name)} may be only a sample`) : undefined;
    const doubt = doubtFromWords(unaccounted) ?? (isDue ? (unproven ?? sample) : UNTIMED);
    const skipRules = excluded ? [{ when_all_changed: globsOf(excluded, context), skip_checks: [name] }] : [];
    return [{ when_changed, checks: [name], action: "warn" } as const, ...skipRules].map((draft) => ({
      draft,
      dependsOn,
      doubt,
    }));
  });
}

function allowsSkipping({ modality, verbs }: Directive): boolean {
  if (some(verbs, "skip")) return modality === "plain" || modality === "may";
  return modality === "needless" || ((modality === "never" || modality === "avoid") && some(verbs, "run"));
}

/** Extracts diff classes: "Do not run `make e2e` for docs-only changes", "If only `*.md` files changed, skip `x`". */
export function skips(written: Directive, group: DirectiveGroup, context: SentenceContext): Extraction[] {
  const directive = asPlainCheck(written);
  if (!allowsSkipping(directive)) return [];
  const [label] = groupsAbove(group);
  const own = linked(directive.modifiers, "for", "when", "if", "after", "unless");
  const fromLabel = own.length === 0 && label ? mainDirectives(label).flatMap(({ modifiers }) => modifiers) : [];
  const conditions = [...own, ...fromLabel].flatMap((modifier) => triggerOf(modifier) ?? []);
  const [diff] = conditions;
  if (!diff || conditions.length > 1 || diff === "unknowable" || diff.unaccounted || !diff.timed || !isScoped(diff))
    return [];
  const dependsOn = fromLabel.length > 0 && label?.statement !== context.statement ? label?.statement : undefined;
  return checkNames(directive, context).map((name) => ({
    draft: { when_all_changed: globsOf(diff, context), skip_checks: [name] },
    dependsOn,
  }));
}
