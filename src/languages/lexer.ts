// Tells code from comments and string literals, in one pass. A language is a set of modes, as in an editor's grammar.
// A general highlighter takes longer than the rest of the hook on a file of 2,000 lines, and some are not linear.
import { listOf, memoised } from "../base/collections.ts";
import { escapeRegExp } from "../base/text.ts";

export const CODE = 0;
export const COMMENT = 1;
export const STRING = 2;

export type TextRegion = typeof CODE | typeof COMMENT | typeof STRING;

export interface LexerRule {
  /** It may have no capturing group. `^` and `$` match at line ends. */
  readonly pattern: RegExp;
  /** The region of the matched text. The default is that of the mode which it enters, or else of the current one. */
  readonly region?: TextRegion;
  readonly pop?: true;
  /** The modes to enter, after any `pop`. The last is the innermost. */
  readonly push?: (matched: string) => LexerMode | readonly LexerMode[];
}

export interface LexerMode {
  /** The region of the text that no rule matches. */
  readonly region: TextRegion;
  /** Where several match at one position, the first wins. */
  readonly rules: () => readonly LexerRule[];
}

const scanners = new WeakMap<LexerMode, { readonly regex: RegExp; readonly rules: readonly LexerRule[] }>();

function scannerOf(mode: LexerMode): { readonly regex: RegExp; readonly rules: readonly LexerRule[] } {
  const known = scanners.get(mode);
  if (known) return known;
  const rules = mode.rules();
  const scanner = { regex: new RegExp(rules.map(({ pattern }) => `(${pattern.source})`).join("|"), "gm"), rules };
  scanners.set(mode, scanner);
  return scanner;
}

/** The region of each character of a text whose lines end in `\n`. */
export function lexRegions(text: string, start: LexerMode): Uint8Array {
  const regions = new Uint8Array(text.length);
  const stack: LexerMode[] = [];
  for (let at = 0; at < text.length;) {
    const mode = stack.at(-1) ?? start;
    const { regex, rules } = scannerOf(mode);
    regex.lastIndex = at;
    const match = regex.exec(text);
    regions.fill(mode.region, at, match?.index);
    if (!match) break;
    const rule = rules[match.indexOf(match[0], 1) - 1];
    const entered = listOf(rule?.push?.(match[0]));
    at = match.index + match[0].length;
    regions.fill(rule?.region ?? entered.at(-1)?.region ?? mode.region, match.index, at);
    if (rule?.pop) stack.pop();
    stack.push(...entered);
  }
  return regions;
}

const literally = (text: string): RegExp => new RegExp(escapeRegExp(text));

export function enter(pattern: RegExp, mode: LexerMode): LexerRule {
  return { pattern, push: () => mode };
}

export function code(rules: () => readonly LexerRule[]): LexerMode {
  return { region: CODE, rules };
}

/** Code up to the bracket that closes an interpolation. */
export function bracketed([open = "", close = ""]: string, rules: () => readonly LexerRule[]): LexerMode {
  const mode = code(() => [...rules(), enter(literally(open), mode), { pattern: literally(close), pop: true }]);
  return mode;
}

export const ESCAPE: LexerRule = { pattern: /\\[^]/ };
/** Ends a literal that was left open, so that one stray quote does not hide the rest of the file. */
export const END_OF_LINE: LexerRule = { pattern: /$/, pop: true };

/** The inside of a string literal, up to `close`. */
export function literal(close: string | RegExp, ...rules: readonly LexerRule[]): LexerMode {
  return {
    region: STRING,
    rules: () => [...rules, { pattern: typeof close === "string" ? literally(close) : close, pop: true }],
  };
}

/** A string literal that starts and ends with `quote`. */
export function quotedBy(quote: string, ...rules: readonly LexerRule[]): LexerRule {
  return enter(literally(quote), literal(quote, ...rules));
}

/** A string literal whose end depends on its start, as that of Rust's `r##"` does. */
export function delimited(pattern: RegExp, closeOf: (open: string) => string | RegExp): LexerRule {
  return { pattern, push: memoised((open: string) => literal(closeOf(open))) };
}

interface HereDocumentSyntax {
  /** Matches the opening, whose last word is the delimiter. */
  readonly pattern: RegExp;
  /** The rules for the rest of the opening line. */
  readonly rules: () => readonly LexerRule[];
  /** The rules inside the body, unless the opening is in the form that keeps the body literal. */
  readonly interpolation?: { readonly rules: readonly LexerRule[]; readonly unless: RegExp };
  /** A pattern for what may follow the closing delimiter. By default the line ends there. */
  readonly afterEnd?: string;
}

/** A here-document. Its body starts on the next line, and ends at a line that starts with the delimiter. */
export function hereDocument({ pattern, rules, interpolation, afterEnd = "$" }: HereDocumentSyntax): LexerRule {
  const restOfLine = code(() => [...rules(), END_OF_LINE]);
  const body = memoised((open: string) => {
    const delimiter = escapeRegExp(/\w[\w.-]*/.exec(open)?.[0] ?? "");
    const inside = interpolation && !interpolation.unless.test(open) ? interpolation.rules : [];
    return literal(new RegExp(`^[ \\t]*${delimiter}${afterEnd}`), ...inside);
  });
  return { pattern, push: (open) => [body(open), restOfLine] };
}

export function lineComment(start: RegExp): LexerRule {
  return { pattern: new RegExp(`${start.source}.*`), region: COMMENT };
}

export function blockComment(open: string, close: string, nests = false): LexerRule {
  const inside: LexerMode = {
    region: COMMENT,
    rules: () => [{ pattern: literally(close), pop: true }, ...(nests ? [rule] : [])],
  };
  const rule = enter(literally(open), inside);
  return rule;
}

export const C_COMMENTS = [lineComment(/\/\//), blockComment("/*", "*/")];
export const DOUBLE_QUOTED = quotedBy('"', ESCAPE, END_OF_LINE);
export const SINGLE_QUOTED = quotedBy("'", ESCAPE, END_OF_LINE);

/** A `/…/` literal. A slash starts one only where an operand is expected, which is not after `i++` or `a!`. */
export const REGEX_LITERAL: LexerRule = {
  pattern:
    /\/(?<=(?:[=(,:;&|?{[*%~]|(?<![\w)\]])!|(?<!\+)\+|=>|\b(?:return|typeof|case|default|when|if|unless)|^)[ \t]{0,80}\/)(?![*/>])(?:\\.|\[(?:\\.|[^\]\\\n]){0,200}\]|[^/\\\n[]){1,1000}\//,
  region: STRING,
};
