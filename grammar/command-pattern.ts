// pattern     = word { space word } [ space "$" ]
// word        = [ "!" ] alternative { "|" alternative }
// alternative = ( text | quoted | "*" )+
import { createToken, EmbeddedActionsParser, Lexer } from "chevrotain";
import { once } from "../src/base/collections.ts";
import type { Parsed } from "../src/base/errors.ts";
import { quoted } from "../src/base/text.ts";
import { type Grammar, parseWith, plainMessages } from "./parse.ts";

export interface WordSyntax {
  readonly negated: boolean;
  /** Each alternative is the list of literal pieces between its wildcards. */
  readonly alternatives: readonly (readonly string[])[];
}

export interface CommandSyntax {
  readonly words: readonly WordSyntax[];
  readonly closed: boolean;
}

const End = createToken({ name: "End", pattern: /\s+\$(?![^])/, line_breaks: true, label: "`$`" });
const Space = createToken({ name: "Space", pattern: /\s+/, line_breaks: true, label: "a space" });
const Not = createToken({ name: "Not", pattern: /!(?=-)/, label: "`!`" });
const Or = createToken({ name: "Or", pattern: /\|/, label: "`|`" });
const Star = createToken({ name: "Star", pattern: /\*+/, label: "`*`" });
const Quoted = createToken({ name: "Quoted", pattern: /"[^"]*"|'[^']*'/, line_breaks: true });
const Text = createToken({ name: "Text", pattern: /[^\s|*"';&<>]+/, line_breaks: false });
const TOKENS = [End, Space, Not, Or, Star, Quoted, Text];

class CommandPatternParser extends EmbeddedActionsParser {
  constructor() {
    super(TOKENS, { errorMessageProvider: plainMessages, maxLookahead: 1, skipValidations: true });
    this.performSelfAnalysis();
  }

  readonly pattern = this.RULE("pattern", (): CommandSyntax => {
    const words = [this.SUBRULE(this.word)];
    this.MANY(() => {
      this.CONSUME(Space);
      words.push(this.SUBRULE2(this.word));
    });
    return { words, closed: this.OPTION(() => this.CONSUME(End)) !== undefined };
  });

  private readonly word = this.RULE("word", (): WordSyntax => {
    const negated = this.OPTION(() => this.CONSUME(Not)) !== undefined;
    const alternatives = [this.SUBRULE(this.alternative)];
    this.MANY(() => {
      this.CONSUME(Or);
      alternatives.push(this.SUBRULE2(this.alternative));
    });
    return { negated, alternatives };
  });

  private readonly alternative = this.RULE("alternative", (): string[] => {
    const pieces: string[] = [];
    let piece = "";
    const wildcard = (): void => {
      this.CONSUME(Star);
      pieces.push(piece);
      piece = "";
    };
    this.AT_LEAST_ONE({
      ERR_MSG: "a word",
      DEF: () =>
        this.OR([
          { ALT: () => (piece += this.CONSUME(Text).image) },
          { ALT: () => (piece += this.CONSUME(Quoted).image.slice(1, -1)) },
          { ALT: wildcard },
        ]),
    });
    return [...pieces, piece];
  });
}

const grammar = once((): Grammar<CommandSyntax> => {
  const parser = new CommandPatternParser();
  return {
    lexer: new Lexer(TOKENS, {
      positionTracking: "onlyOffset",
      safeMode: true,
      recoveryEnabled: false,
      skipValidations: true,
    }),
    parser,
    start: () => parser.pattern(),
    unexpected: (character) => ({ message: `${quoted(character)} belongs to the shell, and a pattern is one command` }),
  };
});

/** Most patterns are only words with a space between them, which need no parser. */
const PLAIN_WORDS = /^[\w./:=-]+(?: [\w./:=-]+)*$/;

export function parseCommandSyntax(text: string): Parsed<CommandSyntax> {
  if (PLAIN_WORDS.test(text)) {
    return {
      value: { words: text.split(" ").map((word) => ({ negated: false, alternatives: [[word]] })), closed: false },
    };
  }
  return parseWith(grammar(), text);
}
