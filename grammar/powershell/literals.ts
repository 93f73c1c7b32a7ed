import type { IToken } from "chevrotain";
import { tokenize } from "./lexer.ts";
import { LexicalError } from "./scanner.ts";
import type { LiteralNode } from "./syntax.ts";
import { TOKENS as T } from "./tokens.ts";

export interface WrittenLiteral extends Pick<LiteralNode, "start" | "end" | "text"> {
  /** False for the text between the expansions of a string. */
  readonly isWhole: boolean;
  readonly isInHereString: boolean;
}

const OPENERS = new Set([T.TemplateOpen, T.GroupOpen, T.TableOpen, T.BlockOpen, T.ArgumentsOpen, T.IndexOpen]);
const BEFORE_NAME = new Set([T.Command, T.Member, T.Function]);

function literalsOf(tokens: readonly IToken[]): WrittenLiteral[] {
  const open: IToken[] = [];
  return tokens.flatMap((token, at) => {
    if (OPENERS.has(token.tokenType)) open.push(token);
    if (token.tokenType === T.Close) open.pop();
    const node: LiteralNode | undefined = token.tokenType === T.Atom ? token.payload : undefined;
    const isName = BEFORE_NAME.has(tokens[at - 1]?.tokenType ?? T.Atom) || tokens[at + 1]?.tokenType === T.Assign;
    if (node?.kind !== "literal" || isName || (node.isBare && /^\d{1,4}$/.test(node.text))) return [];
    const holder = open.at(-1)?.tokenType === T.TemplateOpen ? open.at(-1) : undefined;
    return { ...node, isWhole: !holder, isInHereString: /^@["']/.test((holder ?? token).image) };
  });
}

/** The strings and words of a script that are values, and not names. Undefined if the text cannot be tokenized. */
export function literalsIn(script: string): WrittenLiteral[] | undefined {
  try {
    return literalsOf(tokenize(script));
  } catch (error) {
    if (error instanceof LexicalError || error instanceof RangeError) return undefined;
    throw error;
  }
}
