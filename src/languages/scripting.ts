// The modes of the languages whose comments start with `#`.
import { memoised, once } from "../base/collections.ts";
import {
  blockComment,
  bracketed,
  CODE,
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
  STRING,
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

const rubyInterpolation = once(() => enter(/#\{/, bracketed("{}", RUBY.rules)));

/** The inside of a literal that `opening`, such as `%w(`, starts. Its brackets nest. */
const percentLiteral = memoised((opening: string): LexerMode => {
  const open = opening.slice(-1);
  const nested = { pattern: new RegExp(`\\${open}`), push: () => percentLiteral(opening) };
  const interpolation = /[qwis]/.test(opening) ? [] : [rubyInterpolation()];
  return literal(CLOSING[open] ?? open, ESCAPE, ...interpolation, ...(open in CLOSING ? [nested] : []));
});

export const RUBY: LexerMode = code(
  once(() => {
    const interpolation = rubyInterpolation();
    return [
      { pattern: /\$['"`]|(?<![\w)\]])\?['"#](?!\w)/ },
      enter(/^=begin\b/, { region: COMMENT, rules: () => [{ pattern: /^=end\b.*/, pop: true }] }),
      HASH_COMMENT,
      { pattern: /^__END__$[^]*/, region: STRING },
      hereDocument({
        pattern: /<<(?:[~-]["'`]?\w+["'`]?|["'][A-Z_]+["']|[A-Z_]{2,}\b)/,
        rules: RUBY.rules,
        interpolation: { rules: [ESCAPE, interpolation], unless: /'/ },
      }),
      { pattern: /(?<![\w)\]])%(?:[qQwWiIrsx][^\w\s]|[([{])/, push: percentLiteral },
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
    hereDocument({ pattern: /<<<[ \t]*["']?\w+["']?/, rules: PHP.rules, afterEnd: "\\b" }),
    quotedBy('"', ESCAPE),
    quotedBy("'", ESCAPE),
  ]),
);

export const SHELL: LexerMode = code(
  once(() => {
    const substitutions = [
      enter(/\$\(/, bracketed("()", SHELL.rules)),
      { pattern: /`[^`\n]*`/, region: CODE } as const,
    ];
    return [
      ESCAPE,
      // Neither a here-string nor a shift in arithmetic starts a here-document.
      { pattern: /<<<|\(\((?:[^()\n]|\([^()\n]*\)){0,200}\)\)/ },
      lineComment(/(?<![^\s;&|(])#/),
      hereDocument({
        pattern: /<<-?[ \t]*["'\\]?[A-Za-z_][\w.-]*["']?/,
        rules: SHELL.rules,
        interpolation: { rules: [ESCAPE, ...substitutions], unless: /["'\\]/ },
      }),
      enter(/\$'/, literal("'", ESCAPE)),
      quotedBy("'"),
      quotedBy('"', ESCAPE, ...substitutions),
    ];
  }),
);
