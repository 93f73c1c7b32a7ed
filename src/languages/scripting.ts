// The modes of the languages whose comments start with `#`.
import { memoised, once } from "../base/collections.ts";
import {
  blockComment,
  bracketed,
  code,
  COMMENT,
  END_OF_LINE,
  enter,
  ESCAPE,
  hereDocument,
  type LexerMode,
  type LexerRule,
  lineComment,
  literal,
  quotedBy,
  REGEX_LITERAL,
} from "./lexer.ts";

const HASH_COMMENT = lineComment(/#/);
const PYTHON_QUOTES = ['"""', "'''", '"', "'"];

/** A field of an f-string has no comments, since `#` is part of a format such as `{n:#x}`. */
const pythonStrings = once((): LexerRule[] => {
  const field = [{ pattern: /\{\{|\\N\{|\\(?=\{)/ }, enter(/\{/, bracketed("{}", pythonStrings))];
  return PYTHON_QUOTES.flatMap((quote) => {
    const rules = quote.length === 1 ? [ESCAPE, END_OF_LINE] : [ESCAPE];
    return [
      enter(new RegExp(`\\b(?:[fFtT][rR]?|[rR][fFtT])${quote}`), literal(quote, ...field, ...rules)),
      enter(new RegExp(`(?:\\b[rRbBuU]{1,2})?${quote}`), literal(quote, ...rules)),
    ];
  });
});

export const PYTHON = code(() => [HASH_COMMENT, ...pythonStrings()]);

const CLOSING: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}", "<": ">" };

/** The inside of `%w(…)` and its like, in which brackets nest. */
const percentLiteral = memoised((open: string): LexerMode => {
  const nested = { pattern: new RegExp(`\\${open}`), push: () => percentLiteral(open) };
  return literal(CLOSING[open] ?? open, ESCAPE, ...(open in CLOSING ? [nested] : []));
});

export const RUBY: LexerMode = code(
  once(() => {
    const interpolation = enter(/#\{/, bracketed("{}", RUBY.rules));
    return [
      { pattern: /\$['"`]|(?<![\w)\]])\?['"#](?!\w)/ },
      enter(/^=begin\b/, { region: COMMENT, rules: () => [{ pattern: /^=end\b.*/, pop: true }] }),
      HASH_COMMENT,
      hereDocument(/<<(?:[~-]["'`]?\w+["'`]?|["'][A-Z_]+["']|[A-Z_]{2,}\b)/, RUBY.rules),
      { pattern: /(?<![\w)\]])%(?:[qQwWiIrsx][^\w\s]|[([{])/, push: (open) => percentLiteral(open.slice(-1)) },
      quotedBy('"', ESCAPE, interpolation),
      quotedBy("`", ESCAPE, interpolation, END_OF_LINE),
      quotedBy("'", ESCAPE),
      REGEX_LITERAL,
    ];
  }),
);

/** What lies outside `<?php … ?>` is printed, and so is a literal. */
const PHP_OUTPUT = literal(/<\?(?:php|=)/);

export const PHP: LexerMode = code(
  once(() => [
    enter(/\?>|(?<![^])\s*<(?![?<])/, PHP_OUTPUT),
    { pattern: /(?:\/\/|#(?!\[)).*?(?=\?>|$)/, region: COMMENT },
    blockComment("/*", "*/"),
    hereDocument(/<<<[ \t]*["']?\w+["']?/, PHP.rules, "\\b"),
    quotedBy('"', ESCAPE),
    quotedBy("'", ESCAPE),
  ]),
);

export const SHELL: LexerMode = code(
  once(() => [
    ESCAPE,
    // Neither a here-string nor a shift in arithmetic starts a here-document.
    { pattern: /<<<|\(\([^()\n]*\)\)/ },
    lineComment(/(?<![^\s;&|(])#/),
    hereDocument(/<<-?[ \t]*["'\\]?[A-Za-z_]\w*["']?/, SHELL.rules),
    enter(/\$'/, literal("'", ESCAPE)),
    quotedBy("'"),
    quotedBy('"', ESCAPE, enter(/\$\(/, bracketed("()", SHELL.rules))),
  ]),
);
