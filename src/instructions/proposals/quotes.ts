// Finds the sentence that an agent quotes. A rule cites that sentence in the file's own words, never in the agent's.
import { groupBy, maxBy, uniqueBy } from "../../base/collections.ts";
import type { SourceFile } from "../../base/source.ts";
import type { Sentence } from "../../ir/instructions.ts";
import { outlineOf } from "../outline/outline.ts";
import { citations, type Statement } from "../outline/statement.ts";

/** The words of a text with a space on each side of each, so that a search finds whole words only. */
export function spacedWords(text: string): string {
  return ` ${(text.normalize("NFC").match(/[\p{L}\p{N}]+/gu) ?? []).join(" ")} `;
}

/** The forms of a quote to search for: it may be copied from the Markdown source or from the rendered text. */
function variantsOf(quote: string): string[] {
  const rendered = (outlineOf({ path: "", text: quote }) ?? []).map(({ text }) => text).join(" ");
  return [quote, rendered].map(spacedWords).filter((words) => words.trim() !== "");
}

/** Finds a quote. If it spans more sentences than can be cited, one for which `isAbout` holds is chosen. */
export type QuoteFinder = (quote: string, isAbout: (text: string) => boolean) => Sentence | "absent" | "ambiguous";

export function quoteFinder(file: SourceFile): QuoteFinder {
  const statements = (outlineOf(file) ?? []).filter(({ text }) => spacedWords(text).trim() !== "");
  const byWords = groupBy(statements.flatMap(citations), ({ text }) => spacedWords(text));
  const spaced = statements.map(({ text }) => spacedWords(text).slice(1));
  const wholeFile = ` ${spaced.join("")}`;
  let offset = 0;
  const ends = spaced.map((words) => (offset += words.length));

  /** The statements that the words span, at their first and their last occurrence. */
  const passagesWith = (words: string): Statement[][] =>
    [wholeFile.indexOf(words), wholeFile.lastIndexOf(words)]
      .filter((start) => start >= 0)
      .map((start) => {
        const statementAt = (position: number): number => ends.findIndex((end) => position < end);
        return statements.slice(statementAt(start), statementAt(start + words.length - 2) + 1);
      });

  return (quote, isAbout) => {
    const variants = variantsOf(quote);
    const whole = variants.flatMap((words) => byWords.get(words) ?? []);
    const exact = whole.find(({ text }) => quote.includes(text)) ?? whole[0];
    if (exact) return exact;

    const passages = variants.map(passagesWith).find((found) => found.length > 0) ?? [];
    const [passage, other] = uniqueBy(passages, (each) => each.map(({ text }) => text).join());
    if (!passage || other) return other ? "ambiguous" : "absent";
    const passageWords = new Set(passage.map(({ text }) => text));
    const inside = passage
      .flatMap(citations)
      .filter(({ text }) => passageWords.has(text) || text.split(" › ").every((part) => passageWords.has(part)));
    const relevant = inside.filter(({ text }) => isAbout(text));
    return maxBy(relevant.length > 0 ? relevant : inside, ({ text }) => text.length) ?? "absent";
  };
}
