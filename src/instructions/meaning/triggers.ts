// When a check is due: "before committing", "after changing `*.go`", "for docs-only changes".
import { FILE_KINDS } from "../../../grammar/sentence/lexicon/files.ts";
import { isPath } from "../../../grammar/sentence/shapes.ts";
import type { Chain, Clause, Modifier, Phrase, Sense, Word } from "../../../grammar/sentence/syntax.ts";
import { namesInBrackets } from "./names.ts";
import {
  isName,
  linked,
  only,
  phrasesIn,
  phrasesUnder,
  some,
  sourceText,
  clauseText,
  modifierText,
  wordsIn,
  wordsOf,
} from "./words.ts";

export interface Trigger {
  /** The trigger says when the check is due, and not only for which files. */
  readonly timed: boolean;
  /** Paths as written. With no paths and no kinds, the trigger covers every file. */
  readonly paths: readonly string[];
  /** Globs for the kinds of file that are named in English. */
  readonly kinds: readonly string[];
  /** The files that are left out, as in "code changes (not docs)". */
  readonly excluded?: Trigger;
  /** Words that narrow the changes in a way that no diff shows: "after changing the routes". */
  readonly unaccounted?: string;
}

/** `unknowable` is a condition that is not about a change, such as "if the build hangs". */
export type TriggerResult = Trigger | "unknowable";

export const EVERY_CHANGE: Trigger = { timed: true, paths: [], kinds: [] };

export const CHANGING: readonly Sense[] = ["edit", "add", "remove", "write", "generate", "create"];
export const SUBMITTING: readonly Sense[] = ["commit", "push", "pullRequest", "merge", "finish"];
/** Words that name no particular files. */
const GENERIC: readonly Sense[] = ["article", "reader", "file", "thing", "repository", "only", "change", "novel"];
const GENERAL: readonly Sense[] = [...GENERIC, ...CHANGING];

function kindsIn({ words }: Phrase): readonly string[] {
  const kindOf = ({ text }: Word): readonly string[] | undefined => FILE_KINDS.get(text.toLowerCase());
  const others = words.filter((word) => !kindOf(word));
  // "Python dependencies" are not Python code.
  const heads = some(words.slice(-1), "dependency") ? words.slice(-1) : words;
  return only(others, ...GENERAL, ...SUBMITTING) ? heads.flatMap((word) => kindOf(word) ?? []) : [];
}

function exclusionsIn(asides: readonly Chain[]): Modifier[] {
  const clauses = asides.flatMap((aside) => aside.clauses.slice(0, 1));
  return linked(
    clauses.flatMap(({ modifiers }) => modifiers.filter(({ fronted }) => fronted)),
    "not",
    "except",
  );
}

/** The files that phrases name. If only some are recognised, a check on those is still correct. */
export function filesNamed(phrases: readonly Phrase[], timed: boolean): TriggerResult {
  const names = phrases.flatMap((phrase) => [
    ...phrase.words.filter(isName).map(({ text }) => text),
    ...namesInBrackets(phrase),
  ]);
  const paths = names.filter(isPath);
  // In "Go files in `cmd/`", the path is used and the kind is ignored.
  const kinds = paths.length > 0 ? [] : phrases.flatMap(kindsIn);
  // Brackets, as in "code (the parser)", narrow the phrase.
  const isNarrowed = ({ words, asides }: Phrase): boolean =>
    asides.length > 0 && some(words.slice(-1), "file") && exclusionsIn(asides).length === 0;
  const isAnyPart = ({ words }: Phrase): boolean => /^any (?:library|package|crate|module)$/.test(sourceText(words));
  const isGeneral = phrases.every(
    (phrase) => (only(phrase.words, ...GENERAL, ...SUBMITTING) || isAnyPart(phrase)) && !isNarrowed(phrase),
  );
  return paths.length > 0 || kinds.length > 0 || isGeneral ? { timed, paths, kinds } : "unknowable";
}

function isSubmission(words: readonly Word[]): boolean {
  const isSubmitting = words.some(({ text }) => text.startsWith("submit")) || words.at(-1)?.text === "opening";
  // "before declaring that CI is broken" is not about finishing the work.
  const isAboutWork = words.filter(({ sense }) => sense === "unknown").length < 2;
  const submits = some(words, "commit", "push", "pullRequest", "merge") || (isAboutWork && some(words, "finish"));
  const isOnce = words.some(({ text }, at) => text === "first" && words[at + 1]?.sense === "commit");
  return (isSubmitting || submits) && !isOnce && !some(words, "release", "tag", "issue", "narrowing");
}

/** Whether a clause names a kind of change that no diff shows: "after adding a rule". */
function isOneKindOfChange(clause: Clause): boolean {
  const nouns = wordsOf(clause.objects);
  const isAnyWork = some(nouns, "change", "edit") || nouns.some(({ text }) => text === "code");
  return some(clause.verbs, "add", "remove") && !isAnyWork;
}

/** The trigger for "before committing". Unknown words narrow it only if they describe changes: "UI changes". */
function submissionTrigger(clause: Clause, files: TriggerResult): TriggerResult {
  if (files !== "unknowable") return files;
  return wordsOf(clause.objects).at(-1)?.sense === "edit" ? changeTrigger(clause, files) : EVERY_CHANGE;
}

/** The words that select part of a folder: "URLs" in "URLs in `docs/`", but not "specs" in "specs in `specs/`". */
function partsOfFolder({ subject, objects, modifiers }: Clause, { paths }: Trigger): Word[] {
  const isFolder = paths.some((path) => !/\.\w+$/.test(path));
  const [last] = (objects.length > 0 ? objects : subject).slice(-1);
  const nouns = last && !last.words.some(isName) && kindsIn(last).length === 0 ? last.words : [];
  const unknown = nouns.filter(({ sense }) => sense === "unknown");
  const isInPath = ({ text }: Word): boolean => paths.join().toLowerCase().includes(text.toLowerCase().slice(0, 4));
  return isFolder && linked(modifiers, "in").length > 0 && !unknown.some(isInPath) ? unknown : [];
}

/** The trigger for a clause about changes. Words that no diff shows are recorded as `unaccounted`. */
function changeTrigger(clause: Clause, files: TriggerResult): Trigger {
  // In "changes to store logic", the noun "store" was tagged as a verb.
  const isCutOff = clause.modifiers.some(({ link, clauses }) => link === "to" && clauses[0]?.objects.length === 0);
  // "their sources" refers to something named earlier.
  const refersBack = wordsIn(clause).some(({ text }) => text === "their" || text === "its");
  if (
    files === "unknowable" ||
    isCutOff ||
    (refersBack && !isScoped(files)) ||
    (!isScoped(files) && isOneKindOfChange(clause))
  ) {
    return { ...EVERY_CHANGE, unaccounted: clauseText(clause) };
  }
  const [exclusion] = phrasesIn(clause).flatMap(({ asides }) => exclusionsIn(asides));
  if (!exclusion) return { ...files, unaccounted: sourceText(partsOfFolder(clause, files)) || undefined };
  const excluded = filesNamed(phrasesUnder([exclusion]), true);
  return excluded !== "unknowable" && isScoped(excluded)
    ? { ...files, excluded }
    : { ...files, unaccounted: modifierText(exclusion) };
}

function triggerOfClause(link: Modifier["link"], clause: Clause): TriggerResult {
  const words = wordsIn(clause);
  const isWork = some(clause.verbs, "write") && link !== "after";
  const files = filesNamed(phrasesIn(clause), !isWork && some(words, ...CHANGING, ...SUBMITTING));
  if (clause.moods.length > 0 || clause.verbs[0]?.text.startsWith("start")) return "unknowable";
  if (link === "before") return isSubmission(words) ? submissionTrigger(clause, files) : "unknowable";
  // "if touched" refers to something named earlier.
  if (link !== "after" && clause.verbs[0]?.form === "ed" && phrasesIn(clause).length === 0) return "unknowable";
  if (link === "after" && some(words, "commit", "push", "merge", "pullRequest")) return "unknowable";
  if (link === "for" && !some(words, "edit")) return some(words, "finish") ? "unknowable" : files;
  if (some(words, ...CHANGING) && !(isWork && files === "unknowable")) return changeTrigger(clause, files);
  // "after every feature"
  if (link === "after" && some(words, "change") && only(words, ...GENERAL)) return EVERY_CHANGE;
  return some(words, ...SUBMITTING) ? files : "unknowable";
}

/** The files in "Run `x` on Go files". "on the host" names none. */
function filesWorkedOn(clauses: readonly Clause[]): Trigger | undefined {
  const phrases = clauses.flatMap(phrasesIn).filter(({ words }) => some(words, "file"));
  const files = filesNamed(phrases, false);
  return files !== "unknowable" && isScoped(files) ? files : undefined;
}

/** The trigger that a modifier gives. Undefined if it is not a condition, but a reason or a place, say. */
export function triggerOf({ link, text, clauses, fronted }: Modifier): TriggerResult | undefined {
  if (link === "like" && fronted) return "unknowable";
  if (link === "hedge" || link === "unless" || link === "except") return "unknowable";
  if (link === "atTheEnd") return EVERY_CHANGE;
  if (link === "on")
    return /^(?:every|each) (?:change|edit)$/.test(clauses.map(clauseText).join())
      ? EVERY_CHANGE
      : filesWorkedOn(clauses);
  // The "each time" of "each time before pushing" has no clause of its own, nor has the "once" of "run it once".
  const isEmpty = (link === "when" || text === "once") && clauses.every((clause) => wordsIn(clause).length === 0);
  if (isEmpty || !["before", "after", "when", "if", "for"].includes(link)) return undefined;
  // "before committing or deploying" is due on either.
  const triggers = clauses.map((clause) => triggerOfClause(link, clause)).filter((each) => each !== "unknowable");
  const known = triggers.filter(({ unaccounted }) => !unaccounted);
  if (known.length === 0) return triggers[0] ?? "unknowable";
  const [paths, kinds] = [known.flatMap((each) => each.paths), known.flatMap((each) => each.kinds)];
  return { timed: link === "before" || known.some(({ timed }) => timed), paths, kinds, excluded: known[0]?.excluded };
}

export const isScoped = ({ paths, kinds }: Trigger): boolean => paths.length + kinds.length > 0;
export const isTimed = (condition: TriggerResult): boolean => condition !== "unknowable" && condition.timed;
export const isExact = (condition: TriggerResult): boolean => condition !== "unknowable" && !condition.unaccounted;
