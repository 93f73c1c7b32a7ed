// Extracts files that must change together: "If you change `a`, update `b`", "Keep `a` and `b` in sync".
import { MIGRATIONS } from "../../../grammar/sentence/lexicon/files.ts";
import { isCommand, isPath } from "../../../grammar/sentence/shapes.ts";
import type { Modifier, Phrase } from "../../../grammar/sentence/syntax.ts";
import { listOf, unique } from "../../base/collections.ts";
import { baseName } from "../../base/paths.ts";
import { asPlainCheck } from "../meaning/check-paraphrases.ts";
import { commands, type Directive, forbids } from "../meaning/directive.ts";
import { scheduleAbove } from "../meaning/lead-ins.ts";
import { type DirectiveGroup, parseStatement } from "../meaning/parsed-statement.ts";
import { triggersIn } from "../meaning/schedule.ts";
import { EVERY_CHANGE, isScoped, type TriggerResult } from "../meaning/triggers.ts";
import {
  isName,
  linked,
  modifierText,
  only,
  phrasesUnder,
  some,
  sourceText,
  wordsIn,
  wordsOf,
} from "../meaning/words.ts";
import type { Statement } from "../outline/statement.ts";
import { doubtBecause, doubtFromWords, type Extraction, type SentenceContext } from "./extraction.ts";
import { globOf, globsOf } from "./path-text.ts";

const isFile = (text: string): boolean => isPath(text) && !isCommand(text);

/** The files that a phrase says to change, as written. Any one of them will do. */
function filesIn({ words }: Phrase): string[] {
  const paths = words.filter((word) => isName(word) && isFile(word.text)).map(({ text }) => text);
  if (paths.length > 0) return paths.map((path) => (path === "CHANGELOG" ? "CHANGELOG*" : path));
  if (words.some(({ text }) => /^changesets?$/i.test(text))) return [".changeset/"];
  if (words.at(-1)?.text === "migration") return [...MIGRATIONS, "drizzle/"];
  return words.some(({ text }) => /^changelog$/i.test(text)) ? ["CHANGELOG*", "changelog*", ".changeset/"] : [];
}

/** For each thing that a directive says to change, its files. */
function filesToChange({ modality, subject, verbs, objects, modifiers }: Directive): string[][] {
  const isUpdate =
    verbs.length === 0
      ? modality === "must"
      : some(verbs, "edit", "add", "create", "supply", "obtain", "upgrade", "write");
  const isRefresh = /^(?:regenerate|refresh|commit)/.test(verbs[0]?.text ?? "");
  // "Ensure that the list in `a.css` stays sorted" has a verb that the dictionary lacks.
  const hasUnknownVerb =
    verbs.length === 0 &&
    phrasesUnder(modifiers).some(({ words }) => words[1]?.sense === "unknown" && isFile(words[0]?.text ?? ""));
  if ((!isUpdate && !isRefresh) || hasUnknownVerb) return [];
  const places = phrasesUnder(
    linked(modifiers, "in", "to")
      .filter(({ fronted }) => !fronted)
      .slice(0, 1),
  )
    .map(filesIn)
    .filter((files) => files.length > 0);
  const named = [...(objects.length > 0 ? [] : subject), ...objects].map(filesIn).filter((files) => files.length > 0);
  // In "add a changelog entry in `changes/`", the place is the file.
  const all = places.length > 0 && !wordsOf(objects).some((word) => isName(word) && isFile(word.text)) ? places : named;
  const isChoice = [...objects, ...phrasesUnder(modifiers)].some(
    (phrase) => phrase.joiner === "or" && filesIn(phrase).length > 0,
  );
  return isChoice ? [all.flat()] : all;
}

/** The trigger of "Every PR needs a changeset". */
function triggerOfSubject({ subject }: Directive): TriggerResult[] {
  const words = wordsOf(subject);
  if (!some(words, "pullRequest")) return [];
  return [only(words, "article", "pullRequest") ? EVERY_CHANGE : { ...EVERY_CHANGE, unaccounted: sourceText(words) }];
}

/** Turns "with every change" and "in each PR" into conditions, and "after every task" into "at the end". */
function withEveryAsCondition(modifier: Modifier): Modifier {
  const text = modifierText(modifier);
  if (/^after (?:completing |finishing )?(?:every|each|any) (?:task|session)$/.test(text))
    return { ...modifier, link: "atTheEnd" };
  const isEvery = /^(?:with|in|on) (?:every|each) /.test(text);
  return isEvery ? { ...modifier, link: "for" } : modifier;
}

/** Turns "A change to `a` must be reflected in `b`" into "A change to `a` must update `b`". */
function withReflectionAsObject(directive: Directive): Directive {
  const [place, ...rest] = directive.modifiers;
  if (!some(directive.verbs, "reflect") || !place) return directive;
  const subject = [...directive.subject, ...directive.objects];
  return {
    ...directive,
    subject,
    verbs: [{ text: "update", sense: "edit" }],
    objects: phrasesUnder(rest),
    modifiers: [place],
  };
}

/** Gives an item that only names a file the verb of its lead-in: "If you change `a`, also update:". */
function withVerbOfLeadIn(directive: Directive, { statement }: SentenceContext): Directive {
  const [lead] = statement.leads;
  const isEntry =
    statement.layout === "item" &&
    directive.modality === "mention" &&
    directive === parseStatement(statement).directives[0];
  const last = isEntry && lead?.text.endsWith(":") ? parseStatement(lead).directives.at(-1) : undefined;
  const isOpenUpdate =
    last &&
    commands(last) &&
    some(last.verbs, "edit") &&
    only(wordsOf(last.objects), "article", "following", "pointer", "file");
  return isOpenUpdate ? { ...directive, modality: "plain", verbs: last.verbs } : directive;
}

const FOR_ALL = /\b(?:every|each|all|any|always|after making (?:code )?changes)\b/i;
const RELEASE_NOTES = /change(?:log|set)/i;
/** Files that record the work, and so may be due after any change. */
const WORK_LOG = /(?:progress|status|log|journal|history|handoff|changes|news|notes)\.md$|^VERSION$/i;

/** Reads "If you change `a`, update `b`" and "A change to `a` needs a changelog entry". */
function requiredUpdates(written: Directive, group: DirectiveGroup, context: SentenceContext): Extraction[] {
  const directive = asPlainCheck(withReflectionAsObject(withVerbOfLeadIn(written, context)));
  const isCustom = some(directive.verbs, "obtain", "add", "supply", "edit") && triggerOfSubject(directive).length > 0;
  const isDemand = commands(directive) || isCustom;
  const targets = isDemand ? filesToChange(directive) : [];
  if (targets.length === 0) return [];
  const own = [...triggersIn(directive.modifiers.map(withEveryAsCondition)), ...triggerOfSubject(directive)];
  const above = own.length === 0 && context.statement.layout === "item" ? scheduleAbove(group) : undefined;
  const isAlways =
    directive.modality === "must" &&
    directive.verbs.length > 0 &&
    directive.modifiers.length + own.length === 0 &&
    !above;
  const conditions = isAlways ? [EVERY_CHANGE] : [...own, ...(above?.conditions ?? [])];
  const triggers = conditions.filter((each) => each !== "unknowable");
  const scope = triggers.find(isScoped);
  // A checklist says "update the changelog" also where only some changes need it.
  const isForAll = scope || FOR_ALL.test(context.statement.text);
  const isLog = targets.flat().some((path) => RELEASE_NOTES.test(path) || (isForAll && WORK_LOG.test(path)));
  if (triggers.length === 0 || triggers.length < conditions.length || !(scope || isLog)) return [];

  const when_changed = scope ? globsOf(scope, context) : ["**"];
  const untriggered = isForAll ? undefined : doubtBecause("the sentence does not say that every change needs it");
  const doubt = doubtFromWords(triggers.flatMap((each) => each.unaccounted ?? [])) ?? untriggered;
  return targets
    .map((files) => files.map((path) => globOf(path, context)))
    .filter((also_change) => !also_change.some((glob) => when_changed.includes(glob)))
    .map((also_change) => ({
      draft: { when_changed, also_change, action: "warn" },
      dependsOn: above?.dependsOn,
      doubt,
    }));
}

export const IN_SYNC =
  /\b(?:keep|kept|must (?:stay|remain|be))\b.{0,200}\b(?:in[- ]sync|synchroni[sz]ed|identical|in lockstep|aligned)\b|\b(?:update|change|edit) both\b|\b(?:updated|changed?|committed) together\b/i;

/** Words that limit "in sync" to a part of the files, or to some changes. */
const IN_PART =
  /\b(?:version|constant|list|table|section|field|value)s?(?: \w+)? (?:in|of|across|between) `|\bin sync (?:for|when|on) (?:new|adding)\b/i;

const pathsIn = (statement: Statement): string[] =>
  parseStatement(statement)
    .directives.filter(({ attachedTo }) => !attachedTo)
    .flatMap(wordsIn)
    .filter((word) => isName(word) && isFile(word.text))
    .map(({ text }) => text);

const extensionOf = (path: string): string => /\.\w+$/.exec(baseName(path))?.[0] ?? path;

/** Reads "Keep `a` and `b` in sync", with one rule for each direction. "it" and "them" are the files named before. */
function filesInSync(context: SentenceContext): Extraction[] {
  const { statement } = context;
  const own = pathsIn(statement);
  const dependsOn =
    /\bkeep (?:it|them|both|these|the two)\b|\b(?:update|change|edit) both\b/i.test(statement.text) &&
    (own.length < 2 || /\bkeep it\b/i.test(statement.text))
      ? statement.earlier.find((each) => pathsIn(each).length > 0)
      : undefined;
  const self = [statement, dependsOn].some((each) => /\bthis file\b/i.test(each?.text ?? ""))
    ? [baseName(statement.span.file)]
    : [];
  const paths = unique([...self, ...(dependsOn ? pathsIn(dependsOn) : []), ...own]);
  const [first, ...others] = paths;
  if (!first || others.length > 3) return [];
  return others.flatMap((other) => {
    // A page that is "in sync" with code does not change each time that the code does.
    const doubt =
      extensionOf(first) === extensionOf(other)
        ? doubtFromWords(listOf(IN_PART.exec(statement.text)?.[0].replace(" `", "")))
        : doubtBecause("files of different types seldom change together every time");
    const [a, b] = [[globOf(first, context)], [globOf(other, context)]];
    return [
      { when_changed: a, also_change: b },
      { when_changed: b, also_change: a },
    ].map((pair) => ({ draft: { ...pair, action: "warn" as const }, dependsOn, doubt }));
  });
}

export function coChanges(directive: Directive, group: DirectiveGroup, context: SentenceContext): Extraction[] {
  if (forbids(directive) || directive.attachedTo) return [];
  const updates = requiredUpdates(directive, group, context);
  const isFirst = directive === parseStatement(context.statement).directives[0];
  return updates.length === 0 && isFirst && IN_SYNC.test(context.statement.text) ? filesInSync(context) : updates;
}
