// Whether the pattern of a search matches a line of a text.
import { escapeRegExp } from "../base/text.ts";
import { isKnown } from "./path-effects.ts";
import { regexTest } from "./search-regex.lazy.ts";

/** `basic` and `extended` are POSIX's. `perl` stands for ripgrep's too. */
export type RegexSyntax = "fixed" | "basic" | "extended" | "perl";

export interface SearchPattern {
  /** A line matches if any of these does. */
  readonly patterns: readonly string[];
  readonly syntax: RegexSyntax;
  readonly ignoresCase?: boolean;
  readonly whole?: "word" | "line";
  /** The search prints the lines that do not match. */
  readonly inverts?: boolean;
  /** A match may span lines. */
  readonly isMultiline?: boolean;
}

const POSIX_TOKEN = /\[\^?\]?(?:\[:\w+:\]|[^\]])*\]|\\.|./gs;

function fromBasic(token: string, before: string | undefined, after: string | undefined): string {
  if (/^\\[|(){}+?]$/.test(token)) return token.slice(1);
  const starts = before === undefined || before === "\\(" || before === "\\|";
  const ends = after === undefined || after === "\\)" || after === "\\|";
  const isLiteral = /^[|(){}+?]$/.test(token) || { "^": !starts, $: !ends, "*": starts }[token];
  return isLiteral ? `\\${token}` : token;
}

/** The pattern in the syntax of RE2. */
export function regexSource(pattern: string, syntax: RegexSyntax): string {
  if (syntax === "fixed") return escapeRegExp(pattern);
  if (syntax === "perl") return pattern;
  const tokens = pattern.match(POSIX_TOKEN) ?? [];
  const translated = tokens.map((token, at) => {
    if (token === "\\<" || token === "\\>") return "\\b";
    if (token.startsWith("[")) return token.replaceAll("\\", "\\\\");
    return syntax === "basic" ? fromBasic(token, tokens[at - 1], tokens[at + 1]) : token;
  });
  return translated.join("");
}

/** With no repeat, group or class, an expression means the same to the built-in engine, and cannot be slow there. */
const SIMPLE = /^(?:[^\\*+?{}()[\]]|\\[^\w<>])*$/;

function lineTest({
  patterns,
  syntax,
  ignoresCase,
  whole,
  isMultiline,
}: SearchPattern): ((line: string) => boolean) | undefined {
  const source = patterns
    .flatMap((pattern) => pattern.split("\n"))
    .map((each) => regexSource(each, syntax))
    .join("|");
  const bounded = whole ? { word: `(?:^|\\W)(?:${source})(?:\\W|$)`, line: `^(?:${source})$` }[whole] : source;
  const flags = (ignoresCase ? "i" : "") + (isMultiline ? "ms" : "");
  if (source.length > 1000 || !SIMPLE.test(source)) return regexTest(flags === "" ? bounded : `(?${flags})${bounded}`);
  const regex = new RegExp(bounded, flags);
  return (line) => regex.test(line);
}

/** Returns a test of whether the search would print a line of a text. The test gives undefined if that is unknown. */
export function printsFrom(search: SearchPattern): (text: string) => boolean | undefined {
  const test = search.patterns.every(isKnown) ? lineTest(search) : undefined;
  return (text) => {
    if (text === "") return false;
    if (!test || !isKnown(text)) return undefined;
    if (search.isMultiline) return search.inverts === true || test(text);
    const lines = text.replace(/\n$/, "").split("\n");
    return lines.some((line) => (search.inverts ? !test(line) : test(line) || test(line.replace(/\r$/, ""))));
  };
}
