// The base class of the lexer. It keeps the position in the text, and scans strings, words and variables.
import { createTokenInstance, type IToken } from "chevrotain";
import type { LiteralNode, PowerShellNode } from "./syntax.ts";
import { type TokenName, TOKENS } from "./tokens.ts";

export class LexicalError extends Error {}

/** An error that PowerShell is sure to report too, and that is typical of text written for Bash. */
export class NotPowerShell extends LexicalError {}

const NAME = String.raw`[\w?\u00c0-\u1fff\u3040-\ud7ff]+`;
export const VARIABLE = new RegExp(String.raw`\$(?:\{[^}]{1,300}\}|[$^]|${NAME}(?::${NAME})?)`, "y");
const BLANKS = /(?:[^\S\r\n]+|`(?:\r\n?|\s)|#[^\r\n]*|<#[^]*?#>)*/y;
const LINE_END = /[\r\n]+/y;
const HERE_STRING_START = /@["'][^\S\r\n]*(?:\r\n?|\n)/y;
const SINGLE_QUOTED = /'[^']*'/y;
const ESCAPE = /`(?:u\{[\da-f]{1,5}\}|[^])/iy;
/** A NUL would be taken for unknown text, so `` `0 `` is left as the digit. */
const ESCAPED: Readonly<Record<string, string>> = {
  a: "\x07",
  b: "\b",
  e: "\x1b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
};

/** How one kind of expandable text is scanned. */
interface TextSyntax {
  /** A run of characters that stand for themselves. */
  readonly plain: RegExp;
  readonly end: RegExp;
}

const WORD: TextSyntax = { plain: /[^\s;|&(){},'"`$]+|[$`]/y, end: /(?=[\s;|&(){},]|`[\r\n]|$)/y };
/** PowerShell splits such a word after its first character, or takes its backtick for text. Nobody means either. */
const ODD_WORD = /[\]<>][^\s;|&)}]|-[a-z_?][\w-]*`\S/iy;
const STRING: TextSyntax = { plain: /[^"`$]+|\$/y, end: /"(?!")/y };
const HERE_STRING: TextSyntax = { plain: /[^\r\n`$]+|[\r\n$]/y, end: /(?:\r\n?|\n|(?<=[\r\n]))"@/y };

/** PowerShell takes typographic quotes and dashes for the plain ones. */
function withPlainPunctuation(source: string): string {
  return source.replace(/[\u2013-\u2015\u2018-\u201e]/g, (mark) =>
    mark < "\u2018" ? "-" : mark < "\u201c" ? "'" : '"',
  );
}

export abstract class Scanner {
  readonly tokens: IToken[] = [];
  protected at = 0;
  /** `source` with plain punctuation, which the patterns are matched against. Literals keep the text of `source`. */
  protected readonly text: string;
  /** The literal text of the string or word being scanned, since its last expansion. */
  private pending = "";
  private pendingStart = 0;

  constructor(private readonly source: string) {
    this.text = withPlainPunctuation(source);
  }

  /** Scans the `$(…)` that starts here. */
  protected abstract subexpression(): void;

  protected peek(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    return pattern.exec(this.text)?.[0];
  }

  protected take(pattern: RegExp): string | undefined {
    const found = this.peek(pattern);
    this.at += found?.length ?? 0;
    return found;
  }

  /** Adds a token that ends here. Its `endOffset` is exclusive. */
  protected emit(name: TokenName, start = this.at, payload?: unknown): void {
    const token = createTokenInstance(TOKENS[name], this.text.slice(start, this.at), start, this.at, 0, 0, 0, 0);
    token.payload = payload;
    this.tokens.push(token);
  }

  protected accept(pattern: RegExp, name: TokenName): boolean {
    const start = this.at;
    if (this.take(pattern) === undefined) return false;
    this.emit(name, start);
    return true;
  }

  protected atom(node: PowerShellNode): void {
    this.emit("Atom", node.start, node);
  }

  protected skipBlanks(): void {
    this.take(BLANKS);
  }

  protected skipLines(): void {
    do this.skipBlanks();
    while (this.take(LINE_END));
  }

  /** If the pattern matches here, emits the matched text as a literal. */
  protected literal(pattern: RegExp): boolean {
    const start = this.at;
    if (this.take(pattern) === undefined) return false;
    this.atom(this.literalFrom(start, this.source.slice(start, this.at), true));
    return true;
  }

  protected variable(pattern = VARIABLE): boolean {
    const start = this.at;
    const image = this.take(pattern);
    if (image === undefined) return false;
    const name = (image[1] === "{" ? image.slice(2, -1) : image.slice(1)).toLowerCase();
    this.atom({ kind: "variable", name, isSplat: image.startsWith("@"), start, end: this.at });
    return true;
  }

  /** Scans a string of any of the four kinds, if one starts here. */
  protected string(): boolean {
    const start = this.at;
    const opener = this.take(HERE_STRING_START)?.slice(0, 2) ?? this.text[start];
    if (opener === "@'") this.atom(this.verbatimHereString(start));
    else if (opener === "'") this.atom(this.literalFrom(start, this.singleQuoted(), false));
    else if (opener === '@"') this.template(start, HERE_STRING);
    else if (opener === '"') this.template(this.at++, STRING);
    else return false;
    return true;
  }

  /** Scans an argument that starts with no quote. It may hold quotes and expansions further on. */
  protected word(): void {
    if (this.peek(WORD.end) !== undefined || this.peek(ODD_WORD)) throw this.unexpected();
    this.template(this.at, WORD);
  }

  /** Scans a word whose variables and subexpressions are not expanded. */
  protected commandName(): void {
    const [start, count] = [this.at, this.tokens.length];
    this.word();
    if (this.tokens.length === count + 1) return;
    this.tokens.length = count;
    this.atom(this.literalFrom(start, this.source.slice(start, this.at).replace(/["']/g, ""), true));
  }

  protected unexpected(): LexicalError {
    const [found] = /^\S{1,20}/.exec(this.source.slice(this.at, this.at + 20)) ?? [];
    return new LexicalError(found ? `did not expect \`${found}\` here` : "expected more, but found the end of a line");
  }

  protected literalFrom(start: number, text: string, isBare: boolean): LiteralNode {
    const offset = this.source.slice(start, this.at).indexOf(text, isBare ? 0 : 1);
    return { kind: "literal", text, isBare, start, end: this.at, textStart: offset < 0 ? undefined : start + offset };
  }

  private singleQuoted(): string {
    const parts: string[] = [];
    for (let start = this.at; this.text[start] === "'"; start = this.at) {
      if (!this.take(SINGLE_QUOTED)) throw new NotPowerShell("a quote is never closed");
      parts.push(this.source.slice(start + 1, this.at - 1));
    }
    return parts.join("'");
  }

  private verbatimHereString(start: number): LiteralNode {
    const bodyStart = this.at;
    if (!this.take(/[^]*?(?<=[\r\n])'@/y)) throw new LexicalError("a here-string is never closed");
    return this.literalFrom(start, this.source.slice(bodyStart, this.at - 2).replace(/(?:\r\n?|\n)$/, ""), false);
  }

  /** Text with no expansion in it becomes one literal. */
  private template(start: number, syntax: TextSyntax): void {
    const isBare = syntax === WORD;
    const count = this.tokens.length;
    this.emit("TemplateOpen", start, isBare);
    this.pendingStart = this.at;
    const end = this.expandable(syntax);
    if (this.tokens.length > count + 1) {
      this.flush(end);
      this.emit("Close");
    } else {
      this.tokens.pop();
      this.atom(this.literalFrom(start, this.pending, isBare));
      this.pending = "";
    }
  }

  private flush(end: number): void {
    if (this.pending) this.atom({ kind: "literal", text: this.pending, isBare: false, start: this.pendingStart, end });
    this.pending = "";
  }

  /** Scans text with its closing quote, and returns where the text ends. */
  private expandable(syntax: TextSyntax): number {
    for (;;) {
      const start = this.at;
      if (this.take(syntax.end) !== undefined) return start;
      const character = this.text[start];
      if (character === "$" && (this.text[start + 1] === "(" || this.peek(VARIABLE))) {
        this.flush(start);
        if (!this.variable()) this.subexpression();
        this.pendingStart = this.at;
      } else if (character === "`" && this.take(ESCAPE))
        this.pending += unescaped(this.source.slice(start + 1, this.at));
      else if (this.take(syntax.plain)) this.pending += this.source.slice(start, this.at);
      else if (character === "'") this.pending += this.singleQuoted();
      else if (character !== '"') throw new NotPowerShell("a quote is never closed");
      else if (syntax === WORD) this.quotedPartOfWord();
      else this.pending += this.take(/""/y)?.slice(1) ?? "";
    }
  }

  private quotedPartOfWord(): void {
    this.at += 1;
    this.expandable(STRING);
  }
}

function unescaped(escape: string): string {
  if (escape.length === 1) return ESCAPED[escape] ?? escape;
  return String.fromCodePoint(Number.parseInt(escape.slice(2, -1), 16));
}
