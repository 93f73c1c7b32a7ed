// What the modifiers of a ban do to it: some set its action, some change nothing, and the rest stay open.
import { PURPOSES } from "../../../grammar/sentence/lexicon/programs.ts";
import type { Link, Modifier, Phrase, Sense, Word } from "../../../grammar/sentence/syntax.ts";
import { unique } from "../../base/collections.ts";
import type { Action } from "../../ir/action.ts";
import type { Doubt } from "../../ir/instructions.ts";
import { type Directive, isConsent } from "../meaning/directive.ts";
import { isName, modifierText, only, some, sourceText, wordsOf, wordsUnder } from "../meaning/words.ts";
import type { Statement } from "../outline/statement.ts";
import { programOf } from "./command-text.ts";
import { doubtFromWords, type SentenceContext } from "./extraction.ts";

/** Reasons, examples and remedies leave a ban as it is. */
const REMARKS: readonly Link[] = ["because", "benefit", "like", "instead", "insteadOf", "not", "inOrder"];

const EXCEPTIONS: readonly Link[] = ["unless", "except", "lastResort"];

/** "for any task", "in the terminal" and "to run commands" rule out nothing. */
const ANYWHERE: readonly Sense[] = ["article", "pointer", "run", "use", "tool", "thing", "repository", "terminal"];
/** Nor do "when making changes" and "during development". "to edit files" does, being one use of several. */
const ANY_TIME: readonly Sense[] = [...ANYWHERE, "reader", "edit", "write", "change", "commit", "pullRequest"];
/** Nor does "in feature PRs". */
const ANY_PLACE: readonly Sense[] = [
  "article",
  "pointer",
  "thing",
  "repository",
  "terminal",
  "change",
  "commit",
  "pullRequest",
];

function isNeutral(modifier: Modifier): boolean {
  const { link } = modifier;
  const words = wordsUnder([modifier]).filter(({ text }) => !/^(anything|everything)$/.test(text));
  if (link === "on" && words.at(-1)?.text === "PATH") return true;
  if (link === "when") {
    const isOurDoing = modifier.clauses.every(({ subject }) => only(wordsOf(subject), "reader"));
    return isOurDoing && words.every(({ sense, text }) => ANY_TIME.includes(sense) || text === "code");
  }
  if (link === "in") return only(words, ...ANY_PLACE);
  if (link === "by") return some(words, "reader") && only(words, "reader", "article");
  if (link === "for" && some(words, "reader") && only(words, "reader", "article")) return true;
  // "for GitHub tasks" is one use of several, "to upstream" one remote, and "to this list" one place.
  if (words.some(({ text }) => ["for github", "to upstream", "to list"].includes(`${link} ${text}`))) return false;
  return REMARKS.includes(link) || (["for", "on", "from", "to", "purpose"].includes(link) && only(words, ...ANYWHERE));
}

function asksConsent(modifier: Modifier): boolean {
  return modifier.link === "unasked" || (["unless", "without", "until"].includes(modifier.link) && isConsent(modifier));
}

export interface Qualifiers {
  readonly action: Extract<Action, "block" | "require_approval" | "warn">;
  /** The modifiers that are still to be accounted for. */
  readonly remaining: readonly Modifier[];
}

/** In "commands like `rm` in scripts" the parser gives the place to the example, though it limits the ban. */
function withPlaces(modifier: Modifier): Modifier[] {
  return [modifier, ...(modifier.link === "like" ? modifier.clauses.flatMap(({ modifiers }) => modifiers) : [])];
}

/** In "because it is slow for large trees" all that follows the reason belongs to it, short of an exception. */
function withoutReason(modifiers: readonly Modifier[]): Modifier[] {
  const reason = modifiers.findIndex(({ link, fronted }) => link === "because" && !fronted);
  return modifiers.filter(({ link, fronted }, at) => reason < 0 || at < reason || fronted || EXCEPTIONS.includes(link));
}

export function qualifiersOf(directive: Directive): Qualifiers {
  const { modality } = directive;
  const modifiers = withoutReason(directive.modifiers).flatMap(withPlaces);
  const consent = modifiers.findIndex(asksConsent);
  // What follows "unless asked" says by whom or for what.
  const isPartOfConsent = ({ link }: Modifier, at: number): boolean =>
    consent >= 0 && at > consent && ["by", "for", "purpose", "with", "if"].includes(link);
  const isSoft = modifiers.some(({ link }) => link === "lastResort");
  const remaining = modifiers.filter(
    (modifier, at) =>
      !asksConsent(modifier) &&
      !isPartOfConsent(modifier, at) &&
      !isNeutral(modifier) &&
      modifier.link !== "lastResort",
  );
  if (modality === "avoid" || isSoft) return { action: "warn", remaining };
  return { action: modality === "ask" || consent >= 0 ? "require_approval" : "block", remaining };
}

// The account of a ban's words. A word that could narrow the ban, and that its rule does not express, casts doubt on it.

/** Ahead of a name or of "files", these can pick out some of what it stands for. */
const RESTRICTIVE: readonly Sense[] = ["unknown", "narrowing", "verify", "root", "venue", "novel"];

/** "existing `*.sql` files" and "`npm ci` there" are only some of them. "the old `lib/` folder" is all of it. */
export function restrictiveWords({ words }: Phrase): Word[] {
  const head = words.some(isName) ? words.findIndex(isName) : words.length - 1;
  const before = words
    .slice(0, head)
    .filter(({ sense, text }) => RESTRICTIVE.includes(sense) && !text.endsWith("-style"));
  const isDefinite = ["the", "this", "these"].includes(words[0]?.text ?? "") || some(words, "generate");
  const isPlural = words.at(-1)?.text.endsWith("s") ?? false;
  const narrows = ({ sense }: Word): boolean => !isDefinite || sense === "root" || (sense === "narrowing" && isPlural);
  return [...before.filter(narrows), ...words.filter(({ text }) => text === "there")];
}

/** "to install packages" leaves `pip` no other use. "to parse JSON" leaves `python` many. */
export function isMainPurpose(command: string, modifier: Modifier): boolean {
  const words = wordsUnder([modifier]);
  if (!["for", "purpose", "when"].includes(modifier.link) || some(words, "narrowing", "code", "novel")) return false;
  const purposes = PURPOSES.filter(({ programs }) => programs.has(programOf(command))).flatMap(({ stems }) => stems);
  const stems = [...purposes, ...command.split(" ").slice(1, 3)];
  return words.some(({ text }) => stems.some((stem) => text.toLowerCase().startsWith(stem)));
}

export function nextSentence({ statement, neighbours }: SentenceContext): Statement | undefined {
  return neighbours.find(({ earlier }) => earlier[0] === statement);
}

/** The word is dropped as a filler, since it leaves most bans as they are. */
export function saysDirectly({ text }: Statement): boolean {
  return /\b(direct(ly)?|bare|raw)\b/i.test(text);
}

const OPENS_EXCEPTION = /^(the (only|one|sole) )?exceptions?\b|^(unless|except)\b|^only \w+ (if|when)\b/i;

/** What is left of a ban once its rule has taken what it can express. */
interface Remainder {
  readonly modifiers: readonly Modifier[];
  readonly restrictive?: readonly Word[];
  readonly others?: readonly string[];
}

export function doubtAbout(
  ban: Directive,
  { modifiers, restrictive = [], others = [] }: Remainder,
  context: SentenceContext,
): Doubt | undefined {
  const exception = OPENS_EXCEPTION.exec(nextSentence(context)?.text ?? "")?.[0];
  const words = [sourceText(restrictive), ...modifiers.map(modifierText), ...others, ban.overflow, exception];
  return doubtFromWords(unique(words.flatMap((each) => each || [])));
}
