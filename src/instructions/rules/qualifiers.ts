// Interprets the qualifiers of a ban. Some set its action, and some change nothing. Any other that its rule does not
// express makes the rule doubtful.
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

/** Reasons, examples and alternatives, which do not change a ban. */
const REMARKS: readonly Link[] = ["because", "benefit", "like", "instead", "insteadOf", "not", "inOrder"];

const EXCEPTIONS: readonly Link[] = ["unless", "except", "lastResort"];

/** Words that do not narrow a ban after any link: "for any task", "in the terminal". */
const GENERIC: readonly Sense[] = ["article", "pointer", "thing", "repository", "terminal"];
/** Words that do not narrow a ban as its purpose: "to run commands". */
const ANY_USE: readonly Sense[] = [...GENERIC, "run", "use", "wrap", "tool"];
/** Words that do not narrow a ban after "in": "in feature PRs". */
const ANY_PLACE: readonly Sense[] = [...GENERIC, "change", "commit", "pullRequest"];
/** Words that do not narrow a ban after "when": "when making changes", "during development". */
const ANY_TIME: readonly Sense[] = [...ANY_USE, ...ANY_PLACE, "reader", "edit", "write", "push"];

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
  return REMARKS.includes(link) || (["for", "on", "from", "to", "purpose"].includes(link) && only(words, ...ANY_USE));
}

function asksConsent(modifier: Modifier): boolean {
  return modifier.link === "unasked" || (["unless", "without", "until"].includes(modifier.link) && isConsent(modifier));
}

export interface Qualifiers {
  readonly action: Extract<Action, "block" | "require_approval" | "warn">;
  /** The modifiers that the rule must still account for. */
  readonly remaining: readonly Modifier[];
}

/** Hoists the place out of an example: in "commands like `rm` in scripts", "in scripts" limits the ban. */
function withPlaces(modifier: Modifier): Modifier[] {
  return [modifier, ...(modifier.link === "like" ? modifier.clauses.flatMap(({ modifiers }) => modifiers) : [])];
}

/** Removes a reason and all that follows it, except for exceptions: "because it is slow for large trees". */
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

/** Senses that can narrow the noun that they precede. */
const RESTRICTIVE: readonly Sense[] = ["unknown", "narrowing", "verify", "root", "venue", "novel"];

/** The words that narrow a phrase: "existing `*.sql` files", "`npm ci` there", but not "the old `lib/` folder". */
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

/** Whether a modifier states a command's main purpose, and so does not narrow its ban: `pip` "to install packages". */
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

/** Whether the sentence says "directly". The tagger drops that word as a filler, so the text is searched. */
export function saysDirectly({ text }: Statement): boolean {
  return /\b(direct(ly)?|bare|raw)\b/i.test(text);
}

const OPENS_EXCEPTION = /^(the (only|one|sole) )?exceptions?\b|^(unless|except)\b|^only \w+ (if|when)\b/i;

/** The words that open an exception to a ban: in the next sentence, or in a later one that repeats its verb. */
function exceptionAfter({ verbs: [verb] }: Directive, { statement, neighbours }: SentenceContext): string | undefined {
  const isOnBan = ({ earlier, text }: Statement): boolean =>
    earlier[0] === statement || (earlier.includes(statement) && text.startsWith(`Only ${verb?.text} `));
  return neighbours.filter(isOnBan).flatMap(({ text }) => OPENS_EXCEPTION.exec(text)?.[0] ?? [])[0];
}

/** The parts of a ban that its rule does not express. */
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
  const exception = exceptionAfter(ban, context);
  const words = [sourceText(restrictive), ...modifiers.map(modifierText), ...others, ban.overflow, exception];
  return doubtFromWords(unique(words.flatMap((each) => each || [])));
}
