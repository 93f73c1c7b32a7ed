// The tokens have no patterns: what a character means in PowerShell depends on its context, which lexer.ts follows.
import { createToken, type TokenType } from "chevrotain";

const LABELS = {
  Terminator: "the end of a statement",
  Pipe: "`|`",
  Chain: "`&&`",
  Background: "`&`",
  /** `&` or `.`, or no text at all before the name of a command. */
  Command: "a command",
  Parameter: "a parameter",
  ParameterWithColon: "a parameter",
  Redirect: "`>`",
  /** A literal, a variable or a type. Its payload is its node. */
  Atom: "a value",
  /** Starts a string or a word with expansions in it. */
  TemplateOpen: "a string",
  GroupOpen: "`(`",
  TableOpen: "`@{`",
  BlockOpen: "`{`",
  ArgumentsOpen: "`(`",
  IndexOpen: "`[`",
  /** Ends any of the six above. The lexer sees to it that the brackets match. */
  Close: "a closing bracket",
  Prefix: "an operator",
  Postfix: "`++`",
  Operator: "an operator",
  Comma: "`,`",
  Assign: "`=`",
  Member: "`.`",
  If: "`if`",
  ElseIf: "`elseif`",
  Else: "`else`",
  Loop: "`while`",
  Do: "`do`",
  Foreach: "`foreach`",
  In: "`in`",
  Switch: "`switch`",
  Try: "`try`",
  Catch: "`catch`",
  Finally: "`finally`",
  Function: "`function`",
  Param: "`param`",
  Section: "`process`",
  Jump: "`return`",
};

export type TokenName = keyof typeof LABELS;

export const TOKENS = Object.fromEntries(
  Object.entries(LABELS).map(([name, label]) => [name, createToken({ name, label })]),
) as Readonly<Record<TokenName, TokenType>>;
