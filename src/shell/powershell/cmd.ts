// Reads a batch file, or the line after `cmd /c`, into PowerShell's tree, with a cmdlet in place of each built-in command.
// https://learn.microsoft.com/windows-server/administration/windows-commands/cmd
import type {
  BlockNode,
  FileRedirect,
  ParameterNode,
  PipelineStage,
  PowerShellNode,
} from "../../../grammar/powershell/syntax.ts";
import { LIMITS } from "../../base/limits.ts";
import { UNKNOWN } from "../../ir/invocation.ts";

const TOKEN = /&&|\|\||[&|()\n]|\d?[<>]&\d|\d?>>?|<|(?:"[^"\n]*"?|\^[^]?|[^\s&|()<>"^])+/g;
const OPERATOR = /^(?:[&|)\n]|&&|\|\|)$/;
const REDIRECT = /^\d?[<>]/;
const VARIABLE = /(%\w+%|%%?~?(?:[a-z]*\d|[a-z]+(?![\w%])|\*))/i;
const COMMENT_OR_LABEL = /^[ \t]*(?::|@?rem\b).*/gim;

/** For each built-in command, its cmdlet, and the parameter that each of its switches amounts to. */
const BUILTINS: Readonly<Record<string, string>> = {
  "del|erase": "Remove-Item s:Recurse f:Force",
  "rd|rmdir": "Remove-Item s:Recurse q:Force",
  "md|mkdir": "mkdir",
  "cd|chdir": "Set-Location",
  "ren|rename": "Rename-Item",
  pushd: "Push-Location",
  popd: "Pop-Location",
  copy: "Copy-Item",
  move: "Move-Item",
  type: "Get-Content",
  dir: "Get-ChildItem s:Recurse",
};

interface Token {
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

function literal(text: string, { start, end }: Token, isBare = false): PowerShellNode {
  return { kind: "literal", text, isBare, start, end };
}

/** A word without its quotes and escapes. A parameter and the variable of a `for` are unknown. */
function wordOf(token: Token): PowerShellNode {
  const text = token.text.replace(/"([^"]*)"?|\^([^]?)/g, "$1$2");
  const parts = text.split(VARIABLE).map((part, at): PowerShellNode => {
    if (at % 2 === 0 || !part.endsWith("%")) return literal(at % 2 === 0 ? part : UNKNOWN, token);
    const name = part.slice(1, -1).toLowerCase();
    return { ...token, kind: "variable", name: name === "cd" ? "pwd" : `env:${name}`, isSplat: false };
  });
  return parts.length === 1 ? literal(text, token, true) : { ...token, kind: "template", parts, isBare: true };
}

/** `set NAME=VALUE`. */
function assignmentOf(words: readonly Token[], first: Token): PowerShellNode {
  const [, name = "", value = UNKNOWN] = /^"?(\w+)=(.*?)"?$/.exec(words.map(({ text }) => text).join(" ")) ?? [];
  const target = wordOf({ ...first, text: `%${name || "_"}%` });
  const [, variable = target] = target.kind === "template" ? target.parts : [];
  return { ...first, kind: "assignment", operator: "=", target: variable, value: wordOf({ ...first, text: value }) };
}

function commandOf([first, ...words]: readonly [Token, ...Token[]]): PowerShellNode {
  const name = first.text.replace(/^@/, "").toLowerCase();
  const command = (program: PowerShellNode, args: readonly (PowerShellNode | ParameterNode)[]): PowerShellNode => ({
    ...first,
    kind: "command",
    operator: "&",
    name: program,
    args,
  });
  if (name === "set") return assignmentOf(words, first);
  if (name === "rem") return literal("", first);
  if (/^echo(?:\.|$)/.test(name)) return wordOf({ ...first, text: words.map(({ text }) => text).join(" ") });
  if (name === "exit") return { ...first, kind: "jump", keyword: "exit" };
  if (name === "call" || name === "start") {
    // `start` takes a title in quotes, and switches, before its command.
    const at = words.findIndex(
      ({ text }, index) =>
        !/^(?:\/\w+|@?call|@?start)$/i.test(text) && !(name === "start" && index === 0 && text.startsWith('"')),
    );
    const [program, ...rest] = at < 0 ? [] : words.slice(at);
    const inner = program ? commandOf([program, ...rest]) : literal("", first);
    return name === "call" ? inner : { ...first, kind: "chain", pipelines: [inner], operators: ["&"] };
  }
  const builtin = Object.entries(BUILTINS).find(([names]) => names.split("|").includes(name))?.[1];
  if (builtin === undefined)
    return command(wordOf({ ...first, text: first.text.replace(/^@/, "") }), words.map(wordOf));

  const [cmdlet = "", ...switches] = builtin.split(" ");
  const isSwitch = ({ text }: Token): boolean => /^(?:\/-?[a-z](?::[\w-]*)?)+$/i.test(text);
  const given = words
    .filter(isSwitch)
    .map(({ text }) => `${text.toLowerCase()}/`)
    .join("");
  const parameters = switches.filter((each) => given.includes(`/${each[0]}/`));
  const operands = words.filter((word) => !isSwitch(word)).map(wordOf);
  if (cmdlet === "Set-Location" && operands.length === 0) return literal(UNKNOWN, first);
  return command(literal(cmdlet, first), [
    ...parameters.map((each): ParameterNode => ({ ...first, kind: "parameter", name: each.slice(2) })),
    ...(cmdlet === "mkdir" ? [{ ...first, kind: "list", items: operands } as const] : operands),
  ]);
}

class CmdParser {
  private at = 0;
  private depth = 0;

  constructor(private readonly tokens: readonly Token[]) {}

  /** Reads up to a `)` that closes a group, or to the end. */
  statements(): PowerShellNode[] {
    const body: PowerShellNode[] = [];
    for (let token; (token = this.tokens[this.at]) && (token.text !== ")" || this.depth === 0);) {
      if (OPERATOR.test(token.text)) this.at += 1;
      else body.push(this.chain(token));
    }
    return body;
  }

  private accept(pattern: RegExp): Token | undefined {
    return pattern.test(this.tokens[this.at]?.text ?? "") ? this.tokens[this.at++] : undefined;
  }

  private chain(first: Token): PowerShellNode {
    const [pipelines, operators] = [[this.pipeline(first)], [] as string[]];
    for (let operator; (operator = this.accept(/^(?:&&|\|\|)$/)); pipelines.push(this.pipeline(operator))) {
      operators.push(operator.text);
    }
    return { ...first, kind: "chain", pipelines, operators };
  }

  private pipeline(first: Token): PowerShellNode {
    const stages = this.stage(first);
    while (this.accept(/^\|$/)) stages.push(...this.stage(first));
    return { ...first, kind: "pipeline", stages };
  }

  /** `a < file` is read as `type file | a`. */
  private stage(first: Token): PipelineStage[] {
    const compound = this.compound(first);
    const [words, inputs, redirects]: [Token[], Token[], FileRedirect[]] = [[], [], []];
    for (
      let token;
      (token = this.tokens[this.at]) && (!OPERATOR.test(token.text) || (token.text === ")" && this.depth === 0));
    ) {
      this.at += 1;
      const target = REDIRECT.test(token.text) && !token.text.includes("&") ? this.tokens[this.at++] : undefined;
      if (target && token.text === "<") inputs.push(target);
      else if (target) redirects.push({ operator: token.text, target: wordOf(target) });
      else if (!REDIRECT.test(token.text)) words.push(token);
    }
    const [program, ...rest] = words;
    const node = compound ?? (program ? commandOf([program, ...rest]) : literal("", first));
    const reads = inputs.map((file) => ({ node: commandOf([{ ...file, text: "type" }, file]), redirects: [] }));
    return [...reads, { node, redirects }];
  }

  private nested(read: () => PowerShellNode[], first: Token): BlockNode {
    if (this.depth >= LIMITS.nesting) throw new RangeError();
    return { ...first, kind: "block", body: read() };
  }

  /** A group in parentheses, an `if` or a `for`. The body of the last two is the rest of the line, or a group. */
  private compound(first: Token): PowerShellNode | undefined {
    const group = (): PowerShellNode[] => {
      this.depth += 1;
      const body = this.statements();
      this.depth -= 1;
      this.accept(/^\)$/);
      return body;
    };
    const body = (): BlockNode => this.nested(() => (this.accept(/^\($/) ? group() : [this.chain(first)]), first);
    const condition = literal(UNKNOWN, first);
    if (this.accept(/^\($/)) return { ...this.nested(group, first), kind: "group", isArray: false };
    if (this.accept(/^@?if$/i)) {
      while (this.accept(/^(?:\/i|not)$/i));
      const isUnary = this.accept(/^(?:exist|defined|errorlevel)$/i);
      if (!this.accept(/[^]/)?.text.includes("==") && !isUnary) this.at += 2;
      return {
        ...first,
        kind: "if",
        clauses: [{ condition, body: body() }, ...(this.accept(/^else$/i) ? [{ body: body() }] : [])],
      };
    }
    if (!this.accept(/^@?for$/i)) return undefined;
    const start = this.at;
    while (this.at < this.tokens.length && !this.accept(/^do$/i)) this.at += 1;
    // `for /f … in ('COMMAND')` runs that command.
    const quoted = /\( ['`](.*)['`] \)/.exec(
      this.tokens
        .slice(start, this.at)
        .map(({ text }) => text)
        .join(" "),
    )?.[1];
    const source = quoted === undefined ? [] : new CmdParser(tokensOf(quoted.replaceAll("^", ""), first)).statements();
    return {
      ...first,
      kind: "loop",
      condition: { ...first, kind: "group", body: source, isArray: false },
      body: body(),
    };
  }
}

/** With `place`, every token is said to stand there. */
function tokensOf(text: string, place?: Token): Token[] {
  return Array.from(text.matchAll(TOKEN), ({ 0: word, index }) => ({
    start: index,
    end: index + word.length,
    ...place,
    text: word,
  }));
}

/** `cmd` makes what it can of any line, so there are no syntax errors. */
export function parseCmd(text: string): PowerShellNode[] {
  const withoutComments = text.replace(COMMENT_OR_LABEL, (line) => " ".repeat(line.length));
  return new CmdParser(tokensOf(withoutComments.replaceAll("^\n", "  "))).statements();
}
