// statements = { terminator | statement }
// statement  = ( if | loop | do | foreach | switch | try | function | param | section | jump | stage ) { "|" stage }
//              { ( "&&" | "||" ) stage { "|" stage } } [ "&" ]
// stage      = command | expression [ assign statement ] { redirect }
// command    = [ "&" | "." ] list { parameter | parameter ":" list | list | redirect }
// expression = list { operator list }
// list       = unary { "," unary }
// unary      = { prefix } primary { "." primary [ arguments ] | index | postfix }
// primary    = literal | variable | type | template | group | table | block
//
// The grammar accepts some text that PowerShell refuses. That is safe, since PowerShell then runs none of it.
// Chevrotain analyses the rules each time that a process loads them, so they are few and need one token of lookahead.
import { EmbeddedActionsParser, type IToken } from "chevrotain";
import { once } from "../../src/base/collections.ts";
import { plainMessages } from "../parse.ts";
import { tokenize } from "./lexer.ts";
import { precedenceOf } from "./lexicon.ts";
import { LexicalError, NotPowerShell } from "./scanner.ts";
import type {
  BlockNode,
  FileRedirect,
  IfClause,
  ParameterNode,
  PipelineStage,
  PowerShellNode as Node,
} from "./syntax.ts";
import { TOKENS as T } from "./tokens.ts";

/** Builds the tree of `operands[0] operators[0] operands[1] …`, in which equal operators group to the left. */
function byPrecedence(first: Node, rest: readonly (readonly [string, Node])[]): Node {
  let at = 0;
  const climb = (start: Node, least: number): Node => {
    let left = start;
    for (let next = rest[at]; next && precedenceOf(next[0]) >= least; next = rest[at]) {
      at += 1;
      const right = climb(next[1], precedenceOf(next[0]) + 1);
      left = { kind: "binary", operator: next[0], left, right, start: left.start, end: right.end };
    }
    return left;
  };
  return climb(first, 0);
}

class PowerShellParser extends EmbeddedActionsParser {
  constructor(validates: boolean) {
    super(T, { errorMessageProvider: plainMessages, maxLookahead: 1, skipValidations: !validates });
    this.performSelfAnalysis();
  }

  /** The extent from the start of a token to the end of the last one that was consumed. */
  private from({ startOffset }: IToken): { start: number; end: number } {
    return { start: startOffset, end: this.LA(0).endOffset ?? startOffset };
  }

  readonly statements = this.RULE("statements", (): Node[] => {
    const body: Node[] = [];
    this.MANY(() =>
      this.OR([{ ALT: () => this.CONSUME(T.Terminator) }, { ALT: () => body.push(this.SUBRULE(this.statement)) }]),
    );
    return body;
  });

  /** What follows an opening bracket. */
  private readonly contents = this.RULE("contents", (): Node[] => {
    const body = this.SUBRULE(this.statements);
    this.CONSUME(T.Close);
    return body;
  });

  private readonly statement = this.RULE("statement", (): Node => {
    const first = this.LA(1);
    const pipelines = [this.SUBRULE(this.pipeline)];
    const operators: string[] = [];
    this.MANY(() => {
      operators.push(this.CONSUME(T.Chain).image);
      pipelines.push(this.SUBRULE2(this.pipeline));
    });
    this.OPTION(() => operators.push(this.CONSUME(T.Background).image));
    return (operators.length === 0 && pipelines[0]) || { kind: "chain", pipelines, operators, ...this.from(first) };
  });

  private readonly pipeline = this.RULE("pipeline", (): Node => {
    const first = this.LA(1);
    const head = this.SUBRULE(this.stage);
    const stages = [head];
    this.MANY(() => {
      this.CONSUME(T.Pipe);
      stages.push(this.SUBRULE2(this.stage));
    });
    const isAlone = this.ACTION(() => stages.length === 1 && head.redirects.length === 0);
    return isAlone ? head.node : { kind: "pipeline", stages, ...this.from(first) };
  });

  private readonly stage = this.RULE("stage", (): PipelineStage => {
    const redirects: FileRedirect[] = [];
    const node = this.OR<Node>({
      ERR_MSG: "a command or a value",
      DEF: [
        { ALT: () => this.SUBRULE(this.command, { ARGS: [redirects] }) },
        { ALT: () => this.SUBRULE(this.assignment) },
        { ALT: () => this.SUBRULE(this.ifStatement) },
        { ALT: () => this.SUBRULE(this.whileLoop) },
        { ALT: () => this.SUBRULE(this.doLoop) },
        { ALT: () => this.SUBRULE(this.foreachLoop) },
        { ALT: () => this.SUBRULE(this.switchStatement) },
        { ALT: () => this.SUBRULE(this.tryStatement) },
        { ALT: () => this.SUBRULE(this.functionDefinition) },
        { ALT: () => this.SUBRULE(this.param) },
        { ALT: () => this.SUBRULE(this.section) },
        { ALT: () => this.SUBRULE(this.jump) },
      ],
    });
    this.MANY(() => redirects.push(this.SUBRULE(this.redirect)));
    return { node, redirects };
  });

  private readonly redirect = this.RULE("redirect", (): FileRedirect => ({
    operator: this.CONSUME(T.Redirect).image,
    target: this.SUBRULE(this.unary),
  }));

  private readonly command = this.RULE("command", (redirects: FileRedirect[] = []): Node => {
    const first = this.CONSUME(T.Command);
    const name = this.SUBRULE(this.unary);
    const args: (Node | ParameterNode)[] = [];
    this.MANY(() =>
      this.OR([
        { ALT: () => args.push(this.SUBRULE(this.list)) },
        { ALT: () => args.push(this.SUBRULE(this.parameter)) },
        { ALT: () => redirects.push(this.SUBRULE(this.redirect)) },
      ]),
    );
    return { kind: "command", operator: first.image, name, args, ...this.from(first) };
  });

  private readonly parameter = this.RULE("parameter", (): ParameterNode => {
    const first = this.LA(1);
    const named = this.OR<Pick<ParameterNode, "name" | "value">>([
      { ALT: () => ({ name: this.CONSUME(T.Parameter).image.slice(1) }) },
      { ALT: () => ({ name: this.CONSUME(T.ParameterWithColon).image.slice(1, -1), value: this.SUBRULE(this.list) }) },
    ]);
    return { kind: "parameter", ...named, ...this.from(first) };
  });

  private readonly assignment = this.RULE("assignment", (): Node => {
    const first = this.LA(1);
    const head = this.SUBRULE(this.list);
    const rest: [string, Node][] = [];
    this.MANY(() => rest.push([this.CONSUME(T.Operator).image.toLowerCase(), this.SUBRULE2(this.list)]));
    const target = this.ACTION(() => byPrecedence(head, rest));
    const assigned = this.OPTION(() => ({
      operator: this.CONSUME(T.Assign).image,
      value: this.SUBRULE(this.statement),
    }));
    return assigned ? { kind: "assignment", target, ...assigned, ...this.from(first) } : target;
  });

  private readonly list = this.RULE("list", (): Node => {
    const first = this.LA(1);
    const head = this.SUBRULE(this.unary);
    const items = [head];
    this.MANY(() => {
      this.CONSUME(T.Comma);
      items.push(this.SUBRULE2(this.unary));
    });
    return items.length === 1 ? head : { kind: "list", items, ...this.from(first) };
  });

  private readonly unary = this.RULE("unary", (): Node => {
    const prefixes: IToken[] = [];
    this.MANY(() => prefixes.push(this.CONSUME(T.Prefix)));
    const first = this.LA(1);
    const applied = (operand: Node, token: IToken, start = token): Node => ({
      kind: "unary",
      operator: token.image.toLowerCase(),
      operand,
      ...this.from(start),
    });
    let target = this.SUBRULE(this.primary);
    const member = (): Node => {
      this.CONSUME(T.Member);
      const name = this.SUBRULE2(this.primary);
      return { kind: "member", target, name, args: this.OPTION(() => this.SUBRULE(this.args)), ...this.from(first) };
    };
    const index = (): Node => {
      this.CONSUME(T.IndexOpen);
      return { kind: "index", target, index: this.SUBRULE(this.contents), ...this.from(first) };
    };
    const postfix = (): Node => applied(target, this.CONSUME(T.Postfix), first);
    this.MANY2(() => (target = this.OR([{ ALT: member }, { ALT: index }, { ALT: postfix }])));
    return prefixes.reduceRight((operand, token) => applied(operand, token), target);
  });

  private readonly args = this.RULE("args", (): Node[] => {
    this.CONSUME(T.ArgumentsOpen);
    return this.SUBRULE(this.contents);
  });

  private readonly primary = this.RULE("primary", (): Node => {
    const first = this.LA(1);
    const template = (): Node => {
      const isBare = this.CONSUME(T.TemplateOpen).payload === true;
      const parts: Node[] = [];
      this.MANY(() => parts.push(this.SUBRULE(this.primary)));
      this.CONSUME(T.Close);
      return { kind: "template", parts, isBare, ...this.from(first) };
    };
    const table = (): Node => {
      this.CONSUME(T.TableOpen);
      return { kind: "table", entries: this.SUBRULE(this.contents), ...this.from(first) };
    };
    return this.OR<Node>({
      ERR_MSG: "a value",
      DEF: [
        { ALT: () => this.CONSUME(T.Atom).payload },
        { ALT: template },
        { ALT: () => this.SUBRULE(this.group) },
        { ALT: table },
        { ALT: () => this.SUBRULE(this.block) },
      ],
    });
  });

  private readonly group = this.RULE("group", (): Node => {
    const first = this.CONSUME(T.GroupOpen);
    return { kind: "group", body: this.SUBRULE(this.contents), isArray: first.image === "@(", ...this.from(first) };
  });

  private readonly block = this.RULE("block", (): BlockNode => {
    const first = this.CONSUME(T.BlockOpen);
    return { kind: "block", body: this.SUBRULE(this.contents), ...this.from(first) };
  });

  private readonly ifStatement = this.RULE("ifStatement", (): Node => {
    const first = this.CONSUME(T.If);
    const clauses: IfClause[] = [{ condition: this.SUBRULE(this.group), body: this.SUBRULE(this.block) }];
    this.MANY(() => {
      this.CONSUME(T.ElseIf);
      clauses.push({ condition: this.SUBRULE2(this.group), body: this.SUBRULE2(this.block) });
    });
    this.OPTION(() => {
      this.CONSUME(T.Else);
      clauses.push({ body: this.SUBRULE3(this.block) });
    });
    return { kind: "if", clauses, ...this.from(first) };
  });

  /** The three parts of a `for` are the statements of its condition. */
  private readonly whileLoop = this.RULE("whileLoop", (): Node => {
    const first = this.CONSUME(T.Loop);
    return { kind: "loop", condition: this.SUBRULE(this.group), body: this.SUBRULE(this.block), ...this.from(first) };
  });

  private readonly doLoop = this.RULE("doLoop", (): Node => {
    const first = this.CONSUME(T.Do);
    const body = this.SUBRULE(this.block);
    this.CONSUME(T.Loop);
    return { kind: "loop", condition: this.SUBRULE(this.group), body, ...this.from(first) };
  });

  private readonly foreachLoop = this.RULE("foreachLoop", (): Node => {
    const first = this.CONSUME(T.Foreach);
    this.CONSUME(T.GroupOpen);
    const variable = this.SUBRULE(this.unary);
    this.CONSUME(T.In);
    const items = this.SUBRULE(this.contents);
    return { kind: "foreach", variable, items, body: this.SUBRULE(this.block), ...this.from(first) };
  });

  private readonly switchStatement = this.RULE("switchStatement", (): Node => {
    const first = this.CONSUME(T.Switch);
    const options: string[] = [];
    this.MANY(() => options.push(this.CONSUME(T.Parameter).image));
    const subject = this.SUBRULE(this.unary);
    return { kind: "switch", subject, options, clauses: this.SUBRULE(this.block).body, ...this.from(first) };
  });

  private readonly tryStatement = this.RULE("tryStatement", (): Node => {
    const first = this.CONSUME(T.Try);
    const body = this.SUBRULE(this.block);
    const catches: BlockNode[] = [];
    this.MANY(() => {
      this.CONSUME(T.Catch);
      catches.push(this.SUBRULE2(this.block));
    });
    const last = this.OPTION(() => {
      this.CONSUME(T.Finally);
      return this.SUBRULE3(this.block);
    });
    return { kind: "try", body, catches, last, ...this.from(first) };
  });

  /** Parameters after the name become a `param` statement of the body. */
  private readonly functionDefinition = this.RULE("functionDefinition", (): Node => {
    const first = this.CONSUME(T.Function);
    const name = this.CONSUME(T.Atom);
    const head = this.OPTION((): Node[] => [
      { kind: "param", parameters: this.SUBRULE(this.args), ...this.from(name) },
    ]);
    const block = this.SUBRULE(this.block);
    return this.ACTION(() => ({
      kind: "function",
      name: name.payload.text,
      body: { ...block, body: [...(head ?? []), ...block.body] },
      ...this.from(first),
    }));
  });

  private readonly param = this.RULE("param", (): Node => {
    const first = this.CONSUME(T.Param);
    return { kind: "param", parameters: this.SUBRULE(this.args), ...this.from(first) };
  });

  private readonly section = this.RULE("section", (): Node => {
    const first = this.CONSUME(T.Section);
    return { kind: "section", keyword: first.payload, body: this.SUBRULE(this.block), ...this.from(first) };
  });

  private readonly jump = this.RULE("jump", (): Node => {
    const first = this.CONSUME(T.Jump);
    const value = this.OPTION(() => this.SUBRULE(this.pipeline));
    return { kind: "jump", keyword: first.payload, value, ...this.from(first) };
  });
}

/** Throws if the rules are ambiguous. The tests call it, so that no other process pays for the check. */
export function validateGrammar(): void {
  new PowerShellParser(true);
}

const sharedParser = once(() => new PowerShellParser(false));

export type ParsedPowerShell =
  | { readonly statements: readonly Node[]; readonly error?: undefined }
  /** With `mayBeBash`, PowerShell is sure to refuse the script too. */
  | { readonly error: string; readonly mayBeBash: boolean };

/** Throws a `RangeError` if the script is nested too deep. */
export function parsePowerShell(text: string): ParsedPowerShell {
  const parser = sharedParser();
  try {
    parser.input = tokenize(text);
  } catch (error) {
    if (error instanceof LexicalError) return { error: error.message, mayBeBash: error instanceof NotPowerShell };
    throw error;
  }
  const statements = parser.statements();
  const [error] = parser.errors;
  return error ? { error: error.message, mayBeBash: false } : { statements };
}
