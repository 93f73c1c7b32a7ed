// The modes of JavaScript and TypeScript, with and without JSX, and of the components of Vue and Svelte.
import {
  blockComment,
  bracketed,
  C_COMMENTS,
  CODE,
  code,
  DOUBLE_QUOTED,
  enter,
  ESCAPE,
  type LexerMode,
  type LexerRule,
  quotedBy,
  REGEX_LITERAL,
  SINGLE_QUOTED,
  STRING,
} from "./lexer.ts";

function scriptRules(more: () => readonly LexerRule[]): () => readonly LexerRule[] {
  const rules = (): LexerRule[] => [...C_COMMENTS, DOUBLE_QUOTED, SINGLE_QUOTED, template, REGEX_LITERAL, ...more()];
  const template = quotedBy("`", ESCAPE, enter(/\$\{/, bracketed("{}", rules)));
  return rules;
}

/** `<` starts an element where an operand is expected, unless it starts type parameters such as `<T,>` or `<T>(`. */
const ELEMENT =
  /<(?<=(?:[(,=?:[{;]|&&|\|\||=>|\breturn|\bdefault)\s{0,200}<|^[ \t]{0,200}<)(?=[A-Za-z>])(?!(?:const )?\w+\s*(?:,|=|extends\b)|[A-Z]\w*>\()/;

const PLAIN = scriptRules(() => []);
const WITH_JSX = scriptRules(() => [enter(ELEMENT, TAG)]);
const ATTRIBUTES = [quotedBy('"'), quotedBy("'"), enter(/\{/, bracketed("{}", WITH_JSX))];

/** The text of an element is a literal. */
const CHILDREN: LexerMode = {
  region: STRING,
  rules: () => [{ pattern: /<\/[^<>]*>/, region: CODE, pop: true }, enter(/</, TAG), ...ATTRIBUTES.slice(-1)],
};

const TAG: LexerMode = code(() => [
  ...C_COMMENTS,
  ...ATTRIBUTES,
  enter(/</, bracketed("<>", PLAIN)),
  { pattern: /\/>/, pop: true },
  { pattern: />/, region: CODE, pop: true, push: () => CHILDREN },
]);

export const TYPESCRIPT = code(PLAIN);
export const JSX = code(WITH_JSX);

const SCRIPT = code(() => [{ pattern: /<\/(?:script|style)>/, pop: true }, ...PLAIN()]);
const MARKUP_TAG = code(() => [...ATTRIBUTES, { pattern: />/, pop: true }]);

/** A fragment that does not start with a tag is taken from a `<script>`. */
export const COMPONENT: LexerMode = {
  region: STRING,
  rules: () => [
    enter(/(?<![^])(?!\s*[<{])/, SCRIPT),
    blockComment("<!--", "-->"),
    enter(/<(?:script|style)\b(?:"[^"]{0,200}"|[^<>"]){0,500}>/, SCRIPT),
    enter(/<\/?(?=[A-Za-z])/, MARKUP_TAG),
    { pattern: /\{\/\w+\}/, region: CODE },
    enter(/\{/, bracketed("{}", PLAIN)),
  ],
};
