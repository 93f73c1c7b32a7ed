// PowerShell's keywords and operators.
import type { TokenName } from "./tokens.ts";

interface KeywordSyntax {
  readonly token: TokenName;
  /** The keywords that may carry on its statement. */
  readonly followers?: readonly string[];
  /** At the start of a statement it is the name of a command. */
  readonly onlyContinues?: boolean;
  /** It is the name of a command unless a block follows. */
  readonly needsBlock?: boolean;
  /** The lexer's mode for the items of its block, if they are not statements. */
  readonly body?: "argument" | "key" | "member";
}

function each(keywords: string, syntax: KeywordSyntax): [string, KeywordSyntax][] {
  return keywords.split(" ").map((keyword) => [keyword, syntax]);
}

export const KEYWORDS: ReadonlyMap<string, KeywordSyntax> = new Map([
  ...each("if", { token: "If", followers: ["elseif", "else"] }),
  ...each("elseif", { token: "ElseIf", followers: ["elseif", "else"], onlyContinues: true }),
  ...each("else", { token: "Else", onlyContinues: true }),
  ...each("while for", { token: "Loop" }),
  ...each("until", { token: "Loop", onlyContinues: true }),
  ...each("do", { token: "Do", followers: ["while", "until"] }),
  ...each("foreach", { token: "Foreach" }),
  ...each("switch", { token: "Switch", body: "argument" }),
  ...each("try", { token: "Try", followers: ["catch", "finally"] }),
  ...each("catch", { token: "Catch", followers: ["catch", "finally"], onlyContinues: true }),
  ...each("finally", { token: "Finally", onlyContinues: true }),
  ...each("function filter", { token: "Function" }),
  ...each("param", { token: "Param" }),
  ...each("begin process end clean dynamicparam data", { token: "Section", needsBlock: true }),
  ...each("trap", { token: "Section" }),
  ...each("class", { token: "Section", body: "member" }),
  ...each("enum", { token: "Section", body: "key" }),
  ...each("return throw exit break continue", { token: "Jump" }),
]);

export const PREFIX_OPERATOR = /\+\+|--|-(?:b?not|[ci]?split|join)\b|[!,+]|-(?![a-z])/iy;

export const BINARY_OPERATOR =
  /-(?:[ci]?(?:eq|ne|[gl][te]|(?:not)?(?:like|match|contains|in)|replace|split)|b?(?:and|x?or)|sh[lr]|is(?:not)?|as|join|f)(?![a-z])|\.\.|\?\?|[-+*/%?:]/iy;

/** From the loosest to the tightest. The comparisons, with `-join` and the like, are all that is not listed. */
const PRECEDENCE = ["? :", "??", "-and -or -xor", "-band -bor -bxor", "", "+ -", "* / %", "-f", ".."];

export function precedenceOf(operator: string): number {
  const level = PRECEDENCE.findIndex((operators) => operators.split(" ").includes(operator));
  return level < 0 ? PRECEDENCE.indexOf("") : level;
}
