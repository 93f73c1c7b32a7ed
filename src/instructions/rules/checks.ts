import { isProgram } from "../../../grammar/sentence/lexicon/programs.ts";
import { isCommand } from "../../../grammar/sentence/shapes.ts";
import { quoted } from "../../base/text.ts";
import type { Doubt } from "../../ir/instructions.ts";
import { asDuty, mustPass } from "../meaning/check-paraphrases.ts";
import { segmentsAbove } from "../meaning/labels.ts";
import { isPartOfProcedure, type Schedule, scheduleAbove, scopeAbove } from "../meaning/lead-ins.ts";
import { pointsBack } from "../meaning/names.ts";
import { type TriggerResult, isExact, isScoped, isTimed } from "../meaning/triggers.ts";
import { commands, forbids, type Directive } from "../meaning/directive.ts";
import { conditionsIn, conditionsInRemark, conditionsOfSequence } from "../meaning/schedule.ts";
import { type DirectiveGroup, understand } from "../meaning/parsed-statement.ts";
import { isName, linked, only, phrasesUnder, some, textOf, wordsIn, wordsOf } from "../meaning/words.ts";
import type { Statement } from "../outline/statement.ts";
import { programOf } from "./command-text.ts";
import { commandsOffered, commandsReferredTo, looksLikeCheck, offerOf } from "./check-commands.ts";
import { doubtOver, type Extraction, type SentenceContext } from "./extraction.ts";
import { globsOf } from "./path-text.ts";

/** What stands in brackets after a command, and the description after one that is only named. */
function remarksOn(order: Directive, segment: DirectiveGroup, site: SentenceContext): Directive[] {
  const { orders, segments } = understand(site.statement);
  const later = orders.slice(orders.indexOf(order) + 1);
  const isOwn = (each: Directive): boolean =>
    each.attachedTo !== undefined || !segment.orders.includes(each) || !commands(each);
  const nextCommand = later.findIndex(
    (each) => !isOwn(each) || (!each.attachedTo && commandsOffered(each, site).length > 0),
  );
  const isDescribed = order.modality === "mention" && segment.stop !== "semicolon";
  const description = isDescribed ? (segments[segments.indexOf(segment) + 1]?.orders ?? []) : [];
  return later
    .slice(0, nextCommand < 0 ? undefined : nextCommand)
    .filter((each) => !each.follows && (each.attachedTo !== undefined || description.includes(each)));
}

function conditionsRemarked(order: Directive, segment: DirectiveGroup, site: SentenceContext): TriggerResult[] {
  const remarks = remarksOn(order, segment, site);
  // "Do not run" is about the command, and "do not cancel" about something else.
  const isOnRunning = ({ verbs, objects }: Directive): boolean =>
    verbs.length > 0 ? some(verbs, "run", "use") : pointsBack(objects);
  const isWarnedOf =
    order.modality === "mention" && remarks.some((each) => forbids(each) && !each.favoured && isOnRunning(each));
  return isWarnedOf ? ["unknowable"] : remarks.flatMap(conditionsInRemark);
}

/** `bin/vet <file>` and then `bin/vet --all <folder>` are two ways to use one script. */
function isVariant({ statement, neighbours }: SentenceContext): boolean {
  const usageOf = ({ layout, parts: [code = ""] }: Statement): string | undefined =>
    layout === "line" && code.includes("<") && programOf(code).includes("/") ? programOf(code) : undefined;
  const before = neighbours.findLast(({ span }) => span.start < statement.span.start);
  return before !== undefined && usageOf(before) !== undefined && usageOf(before) === usageOf(statement);
}

/** A lead-in speaks for the first command of an item. Later ones are variants of it, or what to do if it fails. */
function isStep(order: Directive, segment: DirectiveGroup, site: SentenceContext): boolean {
  const { statement } = segment;
  const first = understand(statement).orders.find((each) => commandsOffered(each, site).length > 0);
  const wordsBefore = statement.earlier.flatMap((each) => understand(each).orders.flatMap(wordsIn));
  const isFirst = segment.orders.some((each) => each === first) && !wordsBefore.some(isName);
  const isLabelled = segmentsAbove(segment)[0]?.statement === statement;
  const isListed = statement.layout !== "prose" || isLabelled || some(order.verbs, "run");
  const hasOwnAim = linked(order.modifiers, "purpose").some(({ fronted }) => fronted);
  return isFirst && isListed && !hasOwnAim && !isVariant(site) && statement.layout !== "comment";
}

/** "Always run `make lint`" gives no time, but a check has only one. "Always run tests with `x`" says how. */
function isStanding(order: Directive, names: readonly string[], site: SentenceContext): boolean {
  const isContrast = understand(site.statement).orders.some(({ favoured }) => favoured);
  const saysWhat = some(order.verbs, "run")
    ? linked(order.modifiers, "with").length === 0
    : order.verbs.length === 0 && some(wordsOf(order.objects), "verify");
  // "Verify your changes with `x`", "Run `x` to verify your changes"
  const aims = [order.objects, phrasesUnder(linked(order.modifiers, "purpose"))];
  const isOnChanges = aims.some((aim) => /^(verify|validate) (your|all) changes$/.test(textOf(aim)));
  // "Add tests, then run `x`"
  const { orders } = understand(site.statement);
  const isLastStep =
    !!order.follows && some(orders[0]?.verbs ?? [], "add", "write", "edit") && orders[0]?.modality === "plain";
  const isRoutine =
    order.modality === "plain" && names.length > 1 && order.modifiers.every(({ link }) => link === "inOrder");
  const isFirm = order.modality === "must" || isOnChanges || isLastStep || isRoutine;
  return mustPass(order) || (isFirm && saysWhat && !isContrast && names.every(looksLikeCheck));
}

/** Whether the reader is the one to run the commands. In "The hook runs `x`" something else does. */
function isForReader(order: Directive, names: readonly string[], site: SentenceContext): boolean {
  const { modality, subject, verbs, modifiers } = order;
  const isOthers = subject.length > 0 && !some(wordsOf(subject), "reader") && some(verbs, "run", "use");
  if (isOthers || some(verbs, "skip")) return false;
  // "Headers are present (run `x`)"
  if (order.attachedTo) return modality === "plain" && some(verbs, "run") && site.statement.layout === "item";
  // A checklist holds statements: "`x` passes", "Code is formatted (`x`)", "It compiles (`x`)", "No cycles (`x`)".
  const isEntry = site.statement.layout === "item";
  const describesResult = isEntry && verbs.length === 0 && names.every(looksLikeCheck);
  if (modality === "stated")
    return some(verbs, "pass") || describesResult || (isEntry && verbs[0]?.text === "compiles");
  if (modality === "never") return describesResult && !order.favoured && !wordsOf(order.objects).some(isName);
  // "When changing Go code, use `gopls`" and "Use `make test` for the tests" name a tool to work with.
  const saysWhatFor = linked(modifiers, "for").length > 0 || !names.every(looksLikeCheck);
  const isTool =
    some(verbs, "use") && linked(modifiers, "before").length === 0 && (saysWhatFor || names.every(isProgram));
  return !isTool && (commands(order) || modality === "mention");
}

/** "Always lint before committing. The command is `x`.": the sentence before gives the time, and has no command. */
function scheduleBefore(names: readonly string[], site: SentenceContext): Schedule | undefined {
  const [context] = site.statement.earlier;
  const [duty, ...others] = context ? understand(context).orders : [];
  if (!duty || others.length > 0 || !commands(duty) || wordsIn(duty).some(isName) || names.length > 1) return undefined;
  const conditions = conditionsIn(duty.modifiers);
  const nouns = wordsOf(duty.objects);
  const isCheck = some(nouns, "verify") && only(nouns, "verify", "article") && conditions.every(isExact);
  const namesItsJob = understand(site.statement).orders.some((each) => some(wordsIn(each), "verify"));
  return isCheck && conditions.some(isTimed) && (namesItsJob || names.every(looksLikeCheck))
    ? { conditions, context }
    : undefined;
}

/** A line of a fence or an item is a command only if its shape shows that, or a sentence says to run it. */
function isProven(name: string, order: Directive, { statement, shown }: SentenceContext): boolean {
  const isUsualProgram = (shown.get(programOf(name))?.length ?? 0) > 1;
  const orders = [order, ...statement.leads.slice(0, 2).flatMap((lead) => understand(lead).orders)];
  const isTimedCommand = name.includes(" ") && linked(order.modifiers, "before").length > 0;
  return (
    isCommand(name) ||
    looksLikeCheck(name) ||
    isUsualProgram ||
    isTimedCommand ||
    orders.some(({ verbs }) => some(verbs, "run"))
  );
}

const UNTIMED: Doubt = { reason: "the sentence does not say when the command is due", words: [] };

/** "Run `make lint`." may be a duty. "Run `make lint` to lint" only says how. */
function mayBeDuty(
  { modality, verbs, modifiers }: Directive,
  names: readonly string[],
  { statement }: SentenceContext,
): boolean {
  const isRemedy = understand(statement).orders.some(forbids);
  const saysHow = isRemedy || linked(modifiers, "with", "purpose", "for", "from").length > 0;
  return (
    some(verbs, "run") && !saysHow && (modality === "must" || (modality === "plain" && names.some(looksLikeCheck)))
  );
}

/** "Run `x` before committing", "After changing `*.go`: `x`", "`x` must pass". */
export function checks(written: Directive, segment: DirectiveGroup, site: SentenceContext): Extraction[] {
  const order = asDuty(written);
  // Before a colon, "Run this" points on and not back.
  const referent = segment.stop === "colon" ? undefined : commandsReferredTo(order, site);
  const offer = offerOf(order, site);
  const names = referent?.names ?? offer.names;
  if (names.length === 0) return [];
  const announced = order.attachedTo || forbids(order) ? undefined : scheduleBefore(names, site);
  if (!announced && !isForReader(order, names, site)) return [];

  const own = [
    ...conditionsIn(order.modifiers),
    ...conditionsRemarked(written, segment, site),
    ...conditionsOfSequence(written, segment),
  ];
  const schedule = (): Schedule | undefined => (isStep(order, segment, site) ? scheduleAbove(segment) : undefined);
  const above = own.some(isTimed) ? scopeAbove(segment) : (schedule() ?? announced);
  const conditions = [...own, ...(above?.conditions ?? [])];
  const triggers = conditions.filter((each) => each !== "unknowable");
  if (triggers.length < conditions.length) return [{ skipReason: "conditional" }];
  const isInsistedOn = above?.insists && names.every(looksLikeCheck);
  const isDue = triggers.some(isTimed) || isInsistedOn || isStanding(order, names, site);
  if (!isDue && !mayBeDuty(order, names, site)) return [{ skipReason: "untimed" }];

  const scope = triggers.find(isScoped);
  const isForOneTask = !scope && isPartOfProcedure(segment) && !names.every(looksLikeCheck);
  if (isForOneTask) return [{ skipReason: "conditional" }];
  const when_changed = scope ? globsOf(scope, site) : ["**"];
  const context = order.context ?? referent?.context ?? above?.context;
  const spared = triggers.find((each) => each.spared)?.spared;
  const unaccounted = [
    ...triggers.flatMap((each) => each.unaccounted ?? []),
    ...offer.alternatives.map((name) => `or ${quoted(name)}`),
  ];
  return names.flatMap((name): Extraction[] => {
    const unproven = isProven(name, order, site)
      ? undefined
      : { reason: `nothing shows that ${quoted(name)} is a command`, words: [] };
    const doubt = doubtOver(unaccounted) ?? (isDue ? unproven : UNTIMED);
    const lifted = spared ? [{ when_all_changed: globsOf(spared, site), skip_checks: [name] }] : [];
    return [{ when_changed, checks: [name], action: "warn" } as const, ...lifted].map((draft) => ({
      draft,
      context,
      doubt,
    }));
  });
}
