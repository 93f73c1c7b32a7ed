import {
  EOF,
  type EmbeddedActionsParser,
  type IParserErrorMessageProvider,
  type IToken,
  type Lexer,
  tokenLabel,
} from "chevrotain";
import type { Parsed, ParseError } from "../src/base/errors.ts";
import { quoted } from "../src/base/text.ts";

function found(token: IToken | undefined): string {
  if (token === undefined || token.tokenType === EOF) return "the end";
  return token.image.trim() === "" ? "a space" : quoted(token.image);
}

function expected(what = "more", actual?: IToken): string {
  return `expected ${what}, but found ${found(actual)}`;
}

export const plainMessages: IParserErrorMessageProvider = {
  buildMismatchTokenMessage: (error) => expected(tokenLabel(error.expected), error.actual),
  buildNotAllInputParsedMessage: (error) => `did not expect ${found(error.firstRedundant)} here`,
  buildNoViableAltMessage: (error) => expected(error.customUserDescription, error.actual[0]),
  buildEarlyExitMessage: (error) => expected(error.customUserDescription, error.actual[0]),
};

export interface Grammar<T> {
  readonly lexer: Lexer;
  readonly parser: EmbeddedActionsParser;
  readonly start: () => T;
  /** Explains a character that begins no token. */
  readonly unexpected: (character: string) => ParseError;
  /** Checks the tokens before they are parsed. */
  readonly precheck?: (tokens: readonly IToken[]) => ParseError | undefined;
}

export function parseWith<T>({ lexer, parser, start, unexpected, precheck }: Grammar<T>, text: string): Parsed<T> {
  const { tokens, errors } = lexer.tokenize(text);
  const offset = errors[0]?.offset;
  if (offset !== undefined) {
    const character = text.charAt(offset);
    const error = `"'`.includes(character) ? { message: "this quote is never closed" } : unexpected(character);
    return { error: { ...error, offset, length: 1 } };
  }
  const rejection = precheck?.(tokens);
  if (rejection) return { error: rejection };

  parser.input = tokens;
  const value = start();
  const [error] = parser.errors;
  if (!error) return { value };
  const { tokenType, startOffset, image } = error.token;
  return {
    error: { message: error.message, offset: tokenType === EOF ? text.length : startOffset, length: image.length },
  };
}
