// When a check is due: "before committing", "after changing `*.go`", "for docs-only changes".
import { FILE_KINDS } from "../../../../grammar/sentence/lexicon/files.ts";
import { isPath } from "../../../../grammar/sentence/shapes.ts";
import type { Clause, Modifier, Phrase, Sense, Word } from "../../../../grammar/sentence/syntax.ts";
import { namesInBrackets } from "./names.ts";
import { isName, only, phrasesIn, some, wordsIn, wordsOf } from "./words.ts";

export interface Occasion {
  /** It says when, and not just for which files. */
  readonly timed: boolean;
  /** Paths as they are written. None, and no kinds, means every file. */
  readonly paths: readonly string[];
  /** Globs for the kinds of file that it names in words. */
  readonly kinds: readonly string[];
}

/** `unknowable` is a condition that no diff can answer, such as "if the build hangs". */
export type Condition = Occasion | "unknowable";

export const EVERY_CHANGE: Occasion = { timed: true, paths: [], kinds: [] };

const CHANGING: readonly Sense[] = ["edit", "add", "remove", "write", "generate", "create"];
const LANDING: readonly Sense[] = ["commit", "push", "pullRequest", "merge", "finish"];
const GENERAL: readonly Sense[] = ["article", "reader", "file", "thing", "repository", "only", "change", ...CHANGING];

function kindsIn({ words }: Phrase): readonly string[] {
  const kindOf = ({ text }: Word): readonly string[] | undefined => FILE_KINDS.get(text.toLowerCase());
  const isKind = only(
    words.filter((word) => !kindOf(word)),
    ...GENERAL,
    ...LANDING,
  );
  return isKind ? words.flatMap((word) => kindOf(word) ?? []) : [];
}

/** The files that some nouns name. Where we know only some of them, a check on those is still right. */
export function filesNamed(phrases: readonly Phrase[], timed: boolean): Condition {
  const names = phrases.flatMap((phrase) => [
    ...phrase.words.filter(isName).map(({ text }) => text),
    ...namesInBrackets(phrase),
  ]);
  const paths = names.filter(isPath);
  // In "Go files in `cmd/`" the path is the narrower.
  const kinds = paths.length > 0 ? [] : phrases.flatMap(kindsIn);
  // Brackets, as in "code (not the parser)", pick out some of it.
  const isNarrowed = ({ words, asides }: Phrase): boolean => asides.length > 0 && some(words.slice(-1), "file");
  const isGeneral = phrases.every((phrase) => only(phrase.words, ...GENERAL, ...LANDING) && !isNarrowed(phrase));
  return paths.length > 0 || kinds.length > 0 || isGeneral ? { timed, paths, kinds } : "unknowable";
}

function isLanding(words: readonly Word[]): boolean {
  const isSubmitting = words.some(({ text }) => text.startsWith("submit")) || words.at(-1)?.text === "opening";
  // "before declaring that CI is broken" finishes something else than the work.
  const isAboutWork = words.filter(({ sense }) => sense === "unknown").length < 2;
  const lands = some(words, "commit", "push", "pullRequest", "merge") || (isAboutWork && some(words, "finish"));
  const isOnce = words.some(({ text }, at) => text === "first" && words[at + 1]?.sense === "commit");
  return (isSubmitting || lands) && !isOnce && !some(words, "release", "tag", "issue", "narrowing");
}

/** "after adding a rule" is one kind of change, and a diff does not show which. */
function isOneKindOfChange(clause: Clause): boolean {
  const nouns = wordsOf(clause.objects);
  const isAnyWork = some(nouns, "change", "edit") || nouns.some(({ text }) => text === "code");
  return some(clause.verbs, "add", "remove") && !isAnyWork;
}

/** Words that we do not know leave "before a push to GitLab" as it is, and narrow "before committing UI changes". */
function landingOf({ objects }: Clause, files: Condition): Condition {
  const isSomeChanges = wordsOf(objects).at(-1)?.sense === "edit";
  return files === "unknowable" && !isSomeChanges ? EVERY_CHANGE : files;
}

function conditionOfClause(link: Modifier["link"], clause: Clause): Condition {
  const words = wordsIn(clause);
  const isWork = some(clause.verbs, "write") && link !== "after";
  const files = filesNamed(phrasesIn(clause), !isWork && some(words, ...CHANGING, ...LANDING));
  if (clause.moods.length > 0) return "unknowable";
  if (link === "before") return isLanding(words) ? landingOf(clause, files) : "unknowable";
  if (files !== "unknowable" && !isScoped(files) && isOneKindOfChange(clause)) return "unknowable";
  if (link === "after" && some(words, "commit", "push", "merge", "pullRequest")) return "unknowable";
  if (link === "for") return some(words, "finish") ? "unknowable" : files;
  return some(words, ...CHANGING, ...LANDING) ? files : "unknowable";
}

/** "Run `x` on Go files" says for which files, and "on the host" nothing of the kind. */
function filesWorkedOn(clauses: readonly Clause[]): Occasion | undefined {
  const phrases = clauses.flatMap(phrasesIn).filter(({ words }) => some(words, "file"));
  const files = filesNamed(phrases, false);
  return files !== "unknowable" && isScoped(files) ? files : undefined;
}

/** Undefined for a modifier that is no condition, such as a reason or a place. */
export function conditionOf({ link, clauses, fronted }: Modifier): Condition | undefined {
  if (link === "like" && fronted) return "unknowable";
  if (link === "hedge" || link === "unless" || link === "except") return "unknowable";
  if (link === "atTheEnd") return EVERY_CHANGE;
  if (link === "on") return filesWorkedOn(clauses);
  // The "each time" of "each time before pushing" has no clause of its own.
  const isEmpty = link === "when" && clauses.every((clause) => wordsIn(clause).length === 0);
  if (isEmpty || !["before", "after", "when", "if", "for"].includes(link)) return undefined;
  // "before committing or deploying" is due on either.
  const known = clauses.map((clause) => conditionOfClause(link, clause)).filter((each) => each !== "unknowable");
  if (known.length === 0) return "unknowable";
  const [paths, kinds] = [known.flatMap((each) => each.paths), known.flatMap((each) => each.kinds)];
  return { timed: link === "before" || known.some(({ timed }) => timed), paths, kinds };
}

export const isScoped = ({ paths, kinds }: Occasion): boolean => paths.length + kinds.length > 0;
export const isTimed = (condition: Condition): boolean => condition !== "unknowable" && condition.timed;
