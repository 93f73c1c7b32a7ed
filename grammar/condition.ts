// condition   = conjunction { "or" conjunction }
// conjunction = term { "and" term }
// term        = "not" term | "(" condition ")" | "exists" operand | operand [ [ "not" ] operator operand | "exists" ]
// operand     = field | scalar | "[" [ scalar { "," scalar } ] "]"
import { createToken, EmbeddedActionsParser, type IToken, Lexer, type TokenType } from "chevrotain";
import { LIMITS } from "../src/base/limits.ts";
import { once } from "../src/base/collections.ts";
import type { Parsed, ParseError } from "../src/base/errors.ts";
import { quoted } from "../src/base/text.ts";
import { type Grammar, parseWith, plainMessages } from "./parse.ts";

type Scalar = string | number | boolean;

export type OperandSyntax = { readonly offset: number } & (
  { readonly field: string } | { readonly value: Scalar | readonly Scalar[] }
);

export interface ComparisonSyntax {
  readonly kind: "compare";
  readonly left: OperandSyntax;
  readonly operator: string;
  readonly right: OperandSyntax;
}

export type ConditionSyntax =
  | ComparisonSyntax
  | { readonly kind: "exists"; readonly operand: OperandSyntax }
  | { readonly kind: "not"; readonly operand: ConditionSyntax }
  | { readonly kind: "and" | "or"; readonly operands: readonly ConditionSyntax[] };

const Name = createToken({ name: "Name", pattern: /[A-Za-z_][\w.-]*/, label: "a field" });
const keyword = (name: string, pattern: RegExp): TokenType =>
  createToken({ name, pattern, longer_alt: Name, label: "an operator" });
const mark = (name: string, pattern: string): TokenType => createToken({ name, pattern, label: quoted(pattern) });

const Space = createToken({ name: "Space", pattern: /\s+/, group: Lexer.SKIPPED, line_breaks: true });
const And = keyword("And", /and/i);
const Or = keyword("Or", /or/i);
const Not = keyword("Not", /not/i);
const Exists = keyword("Exists", /exists/i);
const Truth = keyword("Truth", /true|false/i);
const Operator = keyword("Operator", /[=!<>]=|[<>]|in|contains|starts_with|ends_with|glob|matches/i);
const Amount = createToken({ name: "Amount", pattern: /-?\d+(?:\.\d+)?(?:e[+-]?\d{1,2})?(?![\w-])/i });
const Text = createToken({ name: "Text", pattern: /"[^"\\]*(?:\\.[^"\\]*)*"|'[^']*'/, line_breaks: true });
const [Open, Close] = [mark("Open", "("), mark("Close", ")")];
const [OpenList, CloseList, Comma] = [mark("OpenList", "["), mark("CloseList", "]"), mark("Comma", ",")];
const WORDS = [And, Or, Not, Exists, Truth, Operator, Name];
const TOKENS = [Space, ...WORDS, Amount, Text, Open, Close, OpenList, CloseList, Comma];

/** Only `\"` and `\\` are escapes, so a regular expression keeps its `\d`. */
function unquote(image: string): string {
  const body = image.slice(1, -1);
  return image.startsWith('"') ? body.replace(/\\(["\\])/g, "$1") : body;
}

function combine(kind: "and" | "or", first: ConditionSyntax, rest: readonly ConditionSyntax[]): ConditionSyntax {
  return rest.length === 0 ? first : { kind, operands: [first, ...rest] };
}

class ConditionParser extends EmbeddedActionsParser {
  constructor() {
    super(TOKENS, { errorMessageProvider: plainMessages, maxLookahead: 1, skipValidations: true });
    this.performSelfAnalysis();
  }

  readonly condition = this.RULE("condition", (): ConditionSyntax => {
    const first = this.SUBRULE(this.conjunction);
    const rest: ConditionSyntax[] = [];
    this.MANY(() => {
      this.CONSUME(Or);
      rest.push(this.SUBRULE2(this.conjunction));
    });
    return combine("or", first, rest);
  });

  private readonly conjunction = this.RULE("conjunction", (): ConditionSyntax => {
    const first = this.SUBRULE(this.term);
    const rest: ConditionSyntax[] = [];
    this.MANY(() => {
      this.CONSUME(And);
      rest.push(this.SUBRULE2(this.term));
    });
    return combine("and", first, rest);
  });

  private readonly term = this.RULE("term", (): ConditionSyntax =>
    this.OR({
      ERR_MSG: "a comparison",
      DEF: [
        { ALT: () => this.SUBRULE(this.negation) },
        { ALT: () => this.SUBRULE(this.group) },
        { ALT: () => this.SUBRULE(this.existence) },
        { ALT: () => this.SUBRULE(this.comparison) },
      ],
    }),
  );

  private readonly negation = this.RULE("negation", (): ConditionSyntax => {
    this.CONSUME(Not);
    return { kind: "not", operand: this.SUBRULE(this.term) };
  });

  private readonly group = this.RULE("group", (): ConditionSyntax => {
    this.CONSUME(Open);
    const inner = this.SUBRULE(this.condition);
    this.CONSUME(Close);
    return inner;
  });

  private readonly existence = this.RULE("existence", (): ConditionSyntax => {
    this.CONSUME(Exists);
    return { kind: "exists", operand: this.SUBRULE(this.operand) };
  });

  private readonly comparison = this.RULE("comparison", (): ConditionSyntax => {
    const left = this.SUBRULE(this.operand);
    const compared = (): ConditionSyntax => {
      const negated = this.OPTION(() => this.CONSUME(Not));
      const operator = this.CONSUME(Operator).image.toLowerCase();
      const comparison = { kind: "compare", left, operator, right: this.SUBRULE2(this.operand) } as const;
      return negated ? { kind: "not", operand: comparison } : comparison;
    };
    const exists = (): ConditionSyntax => {
      this.CONSUME(Exists);
      return { kind: "exists", operand: left };
    };
    const isTrue = (): ConditionSyntax => ({
      kind: "compare",
      left,
      operator: "==",
      right: { value: true, offset: 0 },
    });
    return this.OR([{ ALT: compared }, { ALT: exists }, { ALT: isTrue }]);
  });

  private readonly operand = this.RULE("operand", (): OperandSyntax => {
    const offset = this.ACTION(() => this.LA(1).startOffset);
    return this.OR<OperandSyntax>({
      ERR_MSG: "a field or a value",
      DEF: [
        { ALT: () => ({ field: this.CONSUME(Name).image, offset }) },
        { ALT: () => ({ value: this.SUBRULE(this.scalar), offset }) },
        { ALT: () => ({ value: this.SUBRULE(this.list), offset }) },
      ],
    });
  });

  private readonly list = this.RULE("list", (): Scalar[] => {
    const items: Scalar[] = [];
    this.CONSUME(OpenList);
    this.MANY_SEP({ SEP: Comma, DEF: () => items.push(this.SUBRULE(this.scalar)) });
    this.CONSUME(CloseList);
    return items;
  });

  private readonly scalar = this.RULE("scalar", (): Scalar =>
    this.OR<Scalar>({
      ERR_MSG: "a number, a quoted text, `true` or `false`",
      DEF: [
        { ALT: () => Number(this.CONSUME(Amount).image) },
        { ALT: () => unquote(this.CONSUME(Text).image) },
        { ALT: () => this.CONSUME(Truth).image.toLowerCase() === "true" },
      ],
    }),
  );
}

/** Limits nesting: each open bracket and pending `not` is one more level of recursion in the parser. */
function tooDeep(tokens: readonly IToken[]): ParseError | undefined {
  const depths = [0];
  let depth = 0;
  for (const { tokenType, startOffset } of tokens) {
    if (tokenType === Not || tokenType === Open) depth += 1;
    if (tokenType === Open) depths.push(depth);
    if (tokenType === Close) depths.pop();
    if (tokenType === And || tokenType === Or) depth = depths.at(-1) ?? 0;
    if (depth > LIMITS.nesting) return { message: `it nests more than ${LIMITS.nesting} deep`, offset: startOffset };
  }
  return undefined;
}

const SPELLINGS: Readonly<Record<string, string>> = {
  "&": "`and`",
  "|": "`or`",
  "!": "`not`",
  "=": "`==`",
  "“": 'a straight quote, `"`',
  "‘": "a straight quote, `'`",
};

function unexpected(character: string): ParseError {
  if (/\d/.test(character)) return { message: "this is not a number", hint: "put text, such as a date, in quotes" };
  const spelling = SPELLINGS[character];
  return { message: `did not expect ${quoted(character)} here`, hint: spelling && `write ${spelling}` };
}

const grammar = once((): Grammar<ConditionSyntax> => {
  const parser = new ConditionParser();
  const lexer = new Lexer(TOKENS, {
    positionTracking: "onlyOffset",
    safeMode: true,
    recoveryEnabled: false,
    skipValidations: true,
  });
  return { lexer, parser, start: () => parser.condition(), unexpected, precheck: tooDeep };
});

export function parseConditionSyntax(text: string): Parsed<ConditionSyntax> {
  return parseWith(grammar(), text);
}
