import { maxBy } from "../base/collections.ts";
import type { Parsed } from "../base/errors.ts";
import type { TextPattern } from "../ir/patterns.ts";
import { regexError } from "../patterns/regex.lazy.ts";
import { lastWordOf } from "../patterns/words.ts";

/** An escape, a class, a quantifier, or any one character of a regular expression. */
const REGEX_TOKEN =
  /\\[pPx]\{[^}]*\}|\\[pP].|\\x..|\\\d+|\\.|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*\]|\{\d+(?:,\d*)?\}|./gsu;

/** For each top-level alternative, the longest literal text that every match of it holds. That may be empty. */
function hintsOf(regex: string): string[] {
  if (regex.includes("\\Q")) return [""];
  const branches: string[][] = [[""]];
  const tokens = regex.match(REGEX_TOKEN) ?? [];
  let depth = 0;
  for (const [index, token] of tokens.entries()) {
    const runs = branches.at(-1) ?? [];
    depth += Number(token === "(") - Number(token === ")");
    // Only ASCII is kept, since other letters have no one form in lower case.
    const isLiteral = /^(?:\\[!-/:-@[-`{-~]|(?![\\^$.*+?()[|])[ -~])$/.test(token);
    // A quantifier that follows a group of flags, as in `a(?i)*`, applies to the character before the group.
    const isOptional = /^(?:\(\?[a-zA-Z-]*\))*[*?{]/.test(tokens.slice(index + 1, index + 12).join(""));
    if (depth === 0 && token === "|") branches.push([""]);
    else if (depth === 0 && isLiteral && !isOptional) runs.push(`${runs.pop()}${token.at(-1)}`);
    else runs.push("");
  }
  return branches.map((runs) => maxBy(runs, ({ length }) => length)?.toLowerCase() ?? "");
}

export function parseText(text: string): Parsed<TextPattern> {
  if (/[\r\n]/.test(text))
    return { error: { message: "it has more than one line", hint: "give each as an item of a list" } };
  return { value: { kind: "text", text, hints: [text.toLowerCase()] } };
}

export function parseRegex(given: string): Parsed<TextPattern> {
  // A YAML block scalar ends in a line break.
  const text = given.replace(/\n$/, "");
  const message = text.includes("\b")
    ? "in double quotes, YAML takes `\\b` for a backspace; use single quotes"
    : regexError(text);
  return message ? { error: { message } } : { value: { kind: "regex", text, hints: hintsOf(text) } };
}

/** A statement may split a module's name over lines, but the line that is reported has the name's last word. */
export function parseModule(text: string): Parsed<TextPattern> {
  const name = text.trim().replace(/(?<=\w)(?:[/.\\]|::)\*{0,2}$/, "");
  if (/[\s*]/.test(name))
    return { error: { message: "it must name one module", hint: "all below the module is covered" } };
  return { value: { kind: "import", text: name, hints: [lastWordOf(name).toLowerCase()] } };
}
