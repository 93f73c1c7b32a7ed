// Whether a stated format is required, only preferred, hedged or denied.
import type { Doubt } from "../../../ir/instructions.ts";
import { parseStatement } from "../../meaning/parsed-statement.ts";
import { only, wordsOf } from "../../meaning/words.ts";
import type { Statement } from "../../outline/statement.ts";
import { doubtBecause, doubtFromWords } from "../extraction.ts";

const HEDGE =
  /\w+-ish\b|\b(?:(?:when|where|if) (?:possible|practical|applicable|appropriate)|loosely|roughly|mostly|generally|usually|typically|often|mix(?:ed)?|optionally|optional(?=\W*$)|welcome|unless|except|either)\b/i;
export const PREFERENCE = /\b(?:prefer\w*|recommended|encouraged|ideally|try to)\b/i;
export const ENDS_IN_NEGATION =
  /\b(?:not|no|never|don't|doesn't|avoid|without|instead of|rather than)\b[^.;:—]{0,40}$/i;

/** Whether a sentence says what a tool does: "The release job reads conventional commits". */
function describesTool(statement: Statement): boolean {
  const [first] = parseStatement(statement).directives;
  const subject = wordsOf(first?.subject ?? []);
  const isOurs =
    only(subject, "reader", "repository", "pointer", "article") ||
    subject.some(({ text }) =>
      /^(?:keep|follow|match)$|commit|title|message|history|conventional|semantic|^PRs?$/i.test(text),
    );
  return first?.modality === "stated" && !isOurs && !/\bmust follow\b/.test(statement.text);
}

export function doubtAboutFormat(statement: Statement): Doubt | undefined {
  // A hedge in brackets or after "scope" is about a part of the format.
  const hedge = HEDGE.exec(statement.text.replace(/\([^()]*\)|`[^`]*`|\bscope.*/gi, ""));
  if (hedge) return doubtFromWords([hedge[0]]);
  return describesTool(statement)
    ? doubtBecause("the sentence describes a tool, and may not be an instruction")
    : undefined;
}
