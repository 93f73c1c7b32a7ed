// The modes of the languages whose comments are those of C.
import {
  blockComment,
  bracketed,
  C_COMMENTS,
  code,
  delimited,
  DOUBLE_QUOTED,
  END_OF_LINE,
  enter,
  ESCAPE,
  type LexerMode,
  type LexerRule,
  lineComment,
  literal,
  quotedBy,
  SINGLE_QUOTED,
  STRING,
} from "./lexer.ts";

const NESTING_COMMENTS = [lineComment(/\/\//), blockComment("/*", "*/", true)];

/** It is matched whole, so that a Rust lifetime or the separator in `1'000` opens nothing. */
const CHARACTER: LexerRule = {
  pattern: /(?<!\b\d[\da-fA-F]{0,20})'(?:\\.[^'\n]{0,10}|[^'\\\n][\udc00-\udfff]?)'/,
  region: STRING,
};

const hashesOf = (open: string): string => open.replace(/[^#]/g, "");

export const C = code(() => [
  ...C_COMMENTS,
  delimited(/\b(?:u8|[uUL])?R"[^\s()\\]{0,16}\(/, (open) => `)${open.slice(open.indexOf('"') + 1, -1)}"`),
  DOUBLE_QUOTED,
  CHARACTER,
]);

export const GO = code(() => [...C_COMMENTS, quotedBy("`"), DOUBLE_QUOTED, CHARACTER]);

export const JAVA = code(() => [...C_COMMENTS, quotedBy('"""', ESCAPE), DOUBLE_QUOTED, CHARACTER]);

export const RUST = code(() => [
  ...NESTING_COMMENTS,
  delimited(/\b[bc]?r#{0,255}"/, (open) => `"${hashesOf(open)}`),
  quotedBy('"', ESCAPE),
  CHARACTER,
]);

export const KOTLIN: LexerMode = code(() => {
  const interpolation = enter(/\$\{/, bracketed("{}", KOTLIN.rules));
  return [
    ...NESTING_COMMENTS,
    // A name in backticks that has a space describes a test in prose, so it counts as a string.
    { pattern: /`[^`\n ]* [^`\n]*`/, region: STRING },
    { pattern: /`[^`\n]*`/ },
    enter(/"""/, literal(/"{3,}/, interpolation)),
    quotedBy('"', ESCAPE, interpolation, END_OF_LINE),
    CHARACTER,
  ];
});

export const CSHARP: LexerMode = code(() => {
  const interpolation = [{ pattern: /\{\{/ }, enter(/\{/, bracketed("{}", CSHARP.rules))];
  const doubledQuote = { pattern: /""/ };
  return [
    ...C_COMMENTS,
    enter(/\$"""(?!")/, literal('"""', ...interpolation)),
    delimited(/\${0,9}"{3,}/, (open) => open.replaceAll("$", "")),
    enter(/\$@"|@\$"/, literal('"', doubledQuote, ...interpolation)),
    enter(/@"/, literal('"', doubledQuote)),
    enter(/\$"/, literal('"', ESCAPE, ...interpolation, END_OF_LINE)),
    DOUBLE_QUOTED,
    CHARACTER,
  ];
});

export const SWIFT: LexerMode = code(() => {
  const interpolation = enter(/\\\(/, bracketed("()", SWIFT.rules));
  return [
    ...NESTING_COMMENTS,
    delimited(/#{1,9}"(?:"")?/, (open) => open.replaceAll("#", "") + hashesOf(open)),
    quotedBy('"""', interpolation, ESCAPE),
    quotedBy('"', interpolation, ESCAPE, END_OF_LINE),
  ];
});

export const CSS = code(() => [blockComment("/*", "*/"), DOUBLE_QUOTED, SINGLE_QUOTED]);

export const SQL = code(() => [lineComment(/--/), blockComment("/*", "*/"), quotedBy("'")]);
