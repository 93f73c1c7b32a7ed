// PowerShell reads the same characters differently in a command and in an expression: `-not $a.b` is a parameter and
// an argument in one, and an operator and its operand in the other. So the lexer keeps a mode for each open bracket.
// https://learn.microsoft.com/powershell/module/microsoft.powershell.core/about/about_parsing
import type { IToken } from "chevrotain";
import { LIMITS } from "../../src/base/limits.ts";
import { BINARY_OPERATOR, KEYWORDS, PREFIX_OPERATOR } from "./lexicon.ts";
import { LexicalError, NotPowerShell, Scanner, VARIABLE } from "./scanner.ts";
import type { TokenName } from "./tokens.ts";

/** What comes next. A `stage` of a pipeline is a command or an expression, and a `member` is that of a class. */
type Mode = "statement" | "stage" | "argument" | "operand" | "operator" | "key" | "member";

/** What a pair of brackets holds, as the mode in which each of its items starts. */
type Content = Extract<Mode, "statement" | "argument" | "operand" | "key" | "member">;

const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "{": "}", "[": "]" };
const KEYWORD = /(?::\w+\s+)?[a-z]+(?=[\s;(){}]|$)|catch(?=\[)/iy;
const LABEL = /[ \t]+\w+/y;
const NUMBER =
  /(?:0x[\da-f]+|(?:\d+(?:\.(?!\.)\d*)?|\.\d+)(?:e[-+]?\d+)?)(?:u?[lsy]|[dnu])?(?:[kmgtp]b)?(?![\w\\]|\.[a-z])/iy;
const TYPE = /\[ *[a-z_][\w.+`, =-]*(?:\[[\w.+`, =[\]]{0,200}?\])?\](?!\])/iy;
const TYPE_ARGUMENTS = /\[[a-z][\w., [\]]{0,200}\](?=\()/iy;
const ATTRIBUTE = /\[ *[a-z_][\w.]*\s*(?=\()/iy;
const AFTER_CAST = /[^\S\r\n]*(?:[$@"'({[!\d\0]|-(?:[\d$(]|not\b|split\b|join\b))/iy;
const EXPRESSION_START = /["'({[!,+]|@["'({]|\$[^\s\\/]|-(?![a-z])/iy;
/** An outer shell has put unknown text, a NUL, where PowerShell's variable was meant: `pwsh -c "$_.Name"`. */
const LOST_VARIABLE = /\0(?::\w+)?/y;
const LOST_VARIABLE_IN_USE = /\0(?::\w+)?(?:\.\w|\[|\s*\+?=|\s+-[ci]?(?:eq|ne|[gl][te]|(?:not)?(?:like|match|in))\b)/iy;
const AFTER_VARIABLE_ARGUMENT = /[\s;|&(){},[]|\.[\w$"'(]|::|`\s|$/y;
const SPLAT = /@\w+(?=[\s;|&(){},]|$)/y;
const METHOD = /(?:\[[\w.,[\] ]+\]\s*)?\w+(?=\s*\()/y;

class Lexer extends Scanner {
  private depth = 0;

  script(): void {
    this.sequence("statement");
    if (this.at < this.text.length) throw this.unexpected();
  }

  protected subexpression(): void {
    this.bracketed(/\$\(/y, "GroupOpen", "statement");
  }

  /** Scans up to a closing bracket, or the end. */
  private sequence(content: Content): void {
    let mode: Mode = content;
    for (this.skipBlanks(); this.peek(/[)}]|$/y) === undefined; this.skipBlanks()) {
      if (this.text[this.at] === "]" && mode === "operator") return;
      mode = this.separator(mode, content) ?? this.next(mode, content);
    }
  }

  private bracketed(opener: RegExp, name: TokenName, content: Content): boolean {
    if (!this.accept(opener, name)) return false;
    const closer = CLOSERS[this.text.charAt(this.at - 1)];
    if (++this.depth > LIMITS.nesting) throw new RangeError();
    this.sequence(content);
    this.depth -= 1;
    if (this.text[this.at] !== closer) throw new LexicalError(`a \`${closer}\` is missing`);
    this.emit("Close", this.at++);
    return true;
  }

  /** An operator after which a statement may go on in the next line. */
  private continuing(pattern: RegExp, name: TokenName): boolean {
    if (!this.accept(pattern, name)) return false;
    this.skipLines();
    return true;
  }

  /** Scans what ends a command or an expression, if that is here. */
  private separator(mode: Mode, content: Content): Mode | undefined {
    if (this.peek(/[\r\n]/y)) {
      this.skipLines();
      if (content === "operand" || this.peek(/\|(?!\|)/y)) return mode;
      this.emit("Terminator");
      return content;
    }
    if (this.accept(content === "operand" && mode === "operator" ? /,/y : /;/y, "Terminator")) return content;
    if (mode !== "argument" && mode !== "operator") return undefined;
    if (this.continuing(/&&|\|\|/y, "Chain") || this.continuing(/\|/y, "Pipe")) return "stage";
    if (this.accept(/&/y, "Background")) return content;
    if (this.text[this.at] === "<" && content !== "argument") throw new NotPowerShell("there is no `<` operator");
    // One stream is merged into another, which opens no file.
    if (this.take(/[1-6*]>&[12]/y)) return mode;
    if (!this.accept(/[1-6*]?>>?/y, "Redirect")) return undefined;
    this.skipBlanks();
    this.argumentValue();
    return mode;
  }

  private next(mode: Mode, content: Content): Mode {
    switch (mode) {
      case "statement":
        return this.keywordStatement(content) ?? this.stage(content);
      case "stage":
        return this.stage(content);
      case "argument":
        this.argument();
        return mode;
      case "operand":
        return this.operand(content);
      case "operator":
        return this.operator(content);
      case "key":
        return this.literal(/[^\s=;$"'()[\]{}@]+/y) ? "operator" : this.operand(content);
      case "member":
        return this.classMember();
    }
  }

  private keyword(isAllowed: (keyword: string) => boolean): string | undefined {
    const start = this.at;
    const keyword = this.take(KEYWORD)?.split(/\s/).at(-1)?.toLowerCase() ?? "";
    const syntax = KEYWORDS.get(keyword);
    if (syntax && isAllowed(keyword)) {
      this.emit(syntax.token, start, keyword);
      return keyword;
    }
    this.at = start;
    return undefined;
  }

  private keywordStatement(content: Content): Mode | undefined {
    let keyword = this.keyword((word) => {
      const { onlyContinues, needsBlock } = KEYWORDS.get(word) ?? {};
      return !onlyContinues && (!needsBlock || this.peek(/\s*(?:\w+\s*)?\{/y) !== undefined);
    });
    if (keyword === undefined) return undefined;
    if (keyword === "break" || keyword === "continue") this.take(LABEL);
    if (KEYWORDS.get(keyword)?.token === "Jump") return "stage";
    if (/^(?:if|for|while)$/.test(keyword) && this.peek(/ +[\w[!]/y)) throw new NotPowerShell("a `(` is missing");
    for (let previous = ""; keyword !== undefined;) {
      this.clause(keyword, keyword !== "param" && previous !== "do");
      const { followers = [] } = KEYWORDS.get(keyword) ?? {};
      this.skipLines();
      [previous, keyword] = [keyword, this.keyword((word) => followers.includes(word))];
    }
    // In `foreach (…) {…} | sort` PowerShell finds an empty stage, and runs nothing. It is read as it was meant.
    if (this.text[this.at] === "|") return "operator";
    this.emit("Terminator");
    return content;
  }

  /** Scans what follows a keyword, up to the end of its block, or of its parentheses if it has no block. */
  private clause(keyword: string, hasBlock: boolean): void {
    const { token, body = "statement" } = KEYWORDS.get(keyword) ?? {};
    const hasParameters = token === "Function" || token === "Param";
    for (this.skipLines(); !this.bracketed(/\{/y, "BlockOpen", body); this.skipLines()) {
      if (hasParameters ? this.argumentList() : this.bracketed(/\(/y, "GroupOpen", "statement")) {
        if (!hasBlock) return;
      } else if (token === "Switch") this.argument();
      else if (token === "Function") this.word();
      // The types of a `catch` and the name of a class have no bearing on what runs.
      else if (!(token === "Catch" || token === "Section") || !this.take(/[\w.,:[\]]+/y)) throw this.unexpected();
    }
  }

  /** A method is read as a function that nothing calls, and a property as an assignment. */
  private classMember(): Mode {
    this.take(/(?:(?:static|hidden)\s+)*/iy);
    const start = this.at;
    if (!this.take(METHOD)) return this.operand("member");
    this.emit("Function", start);
    this.atom(this.literalFrom(start, `method ${start}`, true));
    this.clause("function", true);
    return "member";
  }

  private stage(content: Content): Mode {
    const isExpression = [EXPRESSION_START, NUMBER, PREFIX_OPERATOR, LOST_VARIABLE_IN_USE].some((start) =>
      this.peek(start),
    );
    if (isExpression) return this.operand(content);
    if (this.accept(/&|\.(?=[\s"'$({])/y, "Command")) {
      this.skipBlanks();
      this.argumentValue();
    } else {
      this.emit("Command");
      this.commandName();
      // As in Bash's `src/{a,b}`.
      if (this.text[this.at] === ",") throw new NotPowerShell("a `,` follows the name of a command");
    }
    return "argument";
  }

  private argument(): void {
    if (this.take(/--%(?=\s)/y)) this.verbatimArguments();
    else if (this.continuing(/,/y, "Comma")) this.argumentValue();
    else if (this.accept(/-[a-z_?][\w-]*:(?=[ \t]*[^\s;|&)},>])/iy, "ParameterWithColon")) {
      this.skipBlanks();
      this.argumentValue();
    } else if (!this.accept(/-[a-z_?][\w-]*(?=[\s;|&(){}]|`\s|$)/iy, "Parameter")) this.argumentValue();
  }

  /** After `--%`, the rest of the line goes to the program as it is. */
  private verbatimArguments(): void {
    for (this.take(/[ \t]+/y); this.peek(/[^\s|]/y) && !this.peek(/&&/y); this.take(/[ \t]+/y)) {
      const start = this.at;
      const word = this.take(/(?:"[^"\r\n]*"?|[^\s|"])+/y) ?? "";
      this.atom(this.literalFrom(start, word.replaceAll('"', ""), true));
    }
  }

  private argumentValue(): void {
    const start = this.at;
    // `$a.b` is a property, while `$a\b` and `$a-b` are words.
    const isVariable = this.take(VARIABLE) !== undefined && this.peek(AFTER_VARIABLE_ARGUMENT) !== undefined;
    this.at = start;
    if (isVariable ? this.variable() : this.variable(SPLAT) || this.string() || this.group()) this.accessors(false);
    else this.word();
  }

  private group(): boolean {
    return (
      this.bracketed(/[$@]?\(/y, "GroupOpen", "statement") ||
      this.bracketed(/@\{/y, "TableOpen", "key") ||
      this.bracketed(/\{/y, "BlockOpen", "statement")
    );
  }

  private argumentList(): boolean {
    return this.bracketed(/\(/y, "ArgumentsOpen", "operand");
  }

  /** Scans the properties, method calls and indexes that follow a value with no space between. */
  private accessors(inExpression: boolean): void {
    const dot = inExpression ? /\??\.(?!\.)|::/y : /(?:\??\.|::)(?=[\w$"'(])/y;
    for (;;) {
      if (this.bracketed(/\??\[/y, "IndexOpen", "operand")) continue;
      if (!this.continuing(dot, "Member")) return;
      if (!(this.literal(/[\w\u00c0-\u1fff\u3040-\ud7ff]+/y) || this.variable() || this.string() || this.group())) {
        throw this.unexpected();
      }
      this.take(TYPE_ARGUMENTS);
      if (this.text[this.at] === "{") this.blockAsArgumentList();
      else this.argumentList();
    }
  }

  /** `.Where{…}` is short for `.Where({…})`. */
  private blockAsArgumentList(): void {
    this.emit("ArgumentsOpen");
    this.group();
    this.emit("Close");
  }

  private operand(content: Content): Mode {
    const start = this.at;
    if (this.take(ATTRIBUTE)) return this.attribute(content);
    if (this.continuing(PREFIX_OPERATOR, "Prefix")) return "operand";
    const type = this.take(TYPE);
    if (type && (this.peek(AFTER_CAST) || (content === "operand" && this.peek(/\s*[$[]/y)))) {
      this.emit("Prefix", start);
      return "operand";
    }
    const name = type?.replace(/^\[\s*(?:system\.)?|\s*\]$/gi, "").toLowerCase();
    if (name !== undefined) this.atom({ kind: "type", name, start, end: this.at });
    else if (!(this.variable() || this.string() || this.group() || this.literal(NUMBER))) {
      // A bare name is an argument of an attribute.
      if (!this.literal(LOST_VARIABLE) && !(content === "operand" && this.literal(/\w+/y))) throw this.unexpected();
    }
    this.accessors(true);
    return "operator";
  }

  /** The arguments of `[Parameter(…)]` are read as a statement of their own, since a block among them can run. */
  private attribute(content: Content): Mode {
    this.bracketed(/\(/y, "GroupOpen", "operand");
    if (!this.take(/\s*\]/y)) throw this.unexpected();
    this.emit("Terminator");
    return content;
  }

  private operator(content: Content): Mode {
    if (this.accept(/\+\+|--/y, "Postfix")) return "operator";
    if (this.continuing(/(?:[-+*/%]|\?\?)?=/y, "Assign")) return content === "operand" ? "operand" : "statement";
    if (this.continuing(/in\b/iy, "In")) return "stage";
    if (this.continuing(/,/y, "Comma") || this.continuing(BINARY_OPERATOR, "Operator")) return "operand";
    throw this.unexpected();
  }
}

/** Throws a `LexicalError`, or a `RangeError` if the text is nested too deep. */
export function tokenize(source: string): IToken[] {
  const lexer = new Lexer(source);
  lexer.script();
  return lexer.tokens;
}
