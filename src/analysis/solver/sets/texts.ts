// The texts that the patterns of content and message rules match.
import { escapeRegExp } from "../../../base/text.ts";
import type { TextPattern } from "../../../ir/patterns.ts";
import { matchesRegex } from "../../../patterns/regex.lazy.ts";
import { findsWord } from "../../../patterns/words.ts";
import { ALWAYS, type Formula, is } from "../logic/formula.ts";
import { oneOf, regexSet, type TextSet } from "../texts/text-set.ts";
import { choiceVariable } from "../variables/text.ts";
import type { Precision } from "./paths.ts";

/** The texts in which an RE2 expression finds a match. */
export function searchSet(regex: string, suggestions: readonly string[] = []): TextSet {
  return { regex, isSearch: true, has: (text) => matchesRegex(regex, text), suggestions };
}

function wordSet(word: string, ignoresCase: boolean): TextSet {
  const fold = (text: string): string => (ignoresCase ? text.toLowerCase() : text);
  const [before, after] = [/^\w/.test(word) ? String.raw`(?:^|\W)` : "", /\w$/.test(word) ? String.raw`(?:\W|$)` : ""];
  return {
    regex: `${ignoresCase ? "(?i)" : ""}${before}${escapeRegExp(word)}${after}`,
    isSearch: true,
    has: (text) => findsWord(fold(word), fold(text)),
    suggestions: [word],
    sketch: ["", ` ${word} `, ""],
    inner: ignoresCase ? undefined : word,
  };
}

export function forbiddenSet({ kind, text }: TextPattern, ignoresCase: boolean): TextSet {
  return kind === "regex" ? searchSet(text) : wordSet(text, ignoresCase);
}

export const ONE_LINE: TextSet = { ...regexSet(String.raw`[^\n\r\0]*`), suggestions: ["x"] };

const SUBJECT = choiceVariable("subject", "");

/** At the `plain` precision, two rules overlap only if they have one of these names in common. */
export function plainlyAbout(precision: Precision, names: readonly { readonly text: string }[]): Formula {
  return precision === "plain" ? is(SUBJECT, oneOf(names.map(({ text }) => text))) : ALWAYS;
}
