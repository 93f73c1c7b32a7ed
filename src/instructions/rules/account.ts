// The account of a ban's words. A word that could narrow the ban, and that its rule does not express, casts doubt on it.
import { JOBS } from "../../../grammar/sentence/lexicon/programs.ts";
import type { Modifier, Phrase, Sense, Word } from "../../../grammar/sentence/syntax.ts";
import { unique } from "../../base/collections.ts";
import type { Doubt } from "../../ir/instructions.ts";
import type { Directive } from "../meaning/directive.ts";
import { isName, some, spelt, speltModifier, wordsUnder } from "../meaning/words.ts";
import type { Statement } from "../outline/statement.ts";
import { programOf } from "./command-text.ts";
import { doubtOver, type SentenceContext } from "./extraction.ts";

/** Ahead of a name or of "files", these can pick out some of what it stands for. */
const QUALIFIERS: readonly Sense[] = ["unknown", "narrowing", "verify", "root", "venue", "novel"];

/** "existing `*.sql` files" and "`npm ci` there" are only some of them. "the old `lib/` folder" is all of it. */
export function qualifiersOf({ words }: Phrase): Word[] {
  const head = words.some(isName) ? words.findIndex(isName) : words.length - 1;
  const before = words
    .slice(0, head)
    .filter(({ sense, text }) => QUALIFIERS.includes(sense) && !text.endsWith("-style"));
  const isDefinite = ["the", "this", "these"].includes(words[0]?.text ?? "") || some(words, "generate");
  const isPlural = words.at(-1)?.text.endsWith("s") ?? false;
  const narrows = ({ sense }: Word): boolean => !isDefinite || sense === "root" || (sense === "narrowing" && isPlural);
  return [...before.filter(narrows), ...words.filter(({ text }) => text === "there")];
}

/** "to install packages" leaves `pip` no other use. "to parse JSON" leaves `python` many. */
export function isItsWholeJob(command: string, modifier: Modifier): boolean {
  const words = wordsUnder([modifier]);
  if (!["for", "purpose", "when"].includes(modifier.link) || some(words, "narrowing", "code", "novel")) return false;
  const jobs = JOBS.filter(({ programs }) => programs.has(programOf(command))).flatMap(({ stems }) => stems);
  const stems = [...jobs, ...command.split(" ").slice(1, 3)];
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
  readonly qualifiers?: readonly Word[];
  readonly others?: readonly string[];
}

export function doubtOn(
  ban: Directive,
  { modifiers, qualifiers = [], others = [] }: Remainder,
  site: SentenceContext,
): Doubt | undefined {
  const exception = OPENS_EXCEPTION.exec(nextSentence(site)?.text ?? "")?.[0];
  const words = [spelt(qualifiers), ...modifiers.map(speltModifier), ...others, ban.overflow, exception];
  return doubtOver(unique(words.flatMap((each) => each || [])));
}
