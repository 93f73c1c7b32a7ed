import { parser } from "@lezer/python";
import { append } from "../../../base/collections.ts";
import { UNKNOWN } from "../../../ir/invocation.ts";
import { type CodeAction, actionsOf } from "./actions.ts";
import {
  type CallExpression,
  type CodeExpression,
  type CodeSummary,
  nameExpression,
  stringExpression,
  UNKNOWN_EXPRESSION,
  withPlaceholders,
} from "./syntax.ts";

type PythonNode = ReturnType<typeof parser.parse>["topNode"];

const ESCAPES: Readonly<Record<string, string>> = {
  n: "\n",
  t: "\t",
  r: "\r",
  "\n": "",
  "\\": "\\",
  "'": "'",
  '"': '"',
};
const PUNCTUATION = new Set(["(", ")", "[", "]", ",", "Comment"]);

function childrenOf(node: PythonNode): PythonNode[] {
  const children: PythonNode[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

function unescaped(text: string): string {
  return text.replace(
    /\\([^])/g,
    (escape, letter: string) => ESCAPES[letter] ?? (/[xuUN\d]/.test(letter) ? UNKNOWN : escape),
  );
}

class PythonReader {
  readonly summary: CodeSummary = { calls: [], bindings: new Map() };

  constructor(private readonly code: string) {}

  /** Collects the calls and bindings in a node, and returns its value. */
  read(node: PythonNode): CodeExpression {
    const children = childrenOf(node);
    const operands = children.filter(({ name }) => !PUNCTUATION.has(name));
    const [first, second, third] = operands;
    switch (node.name) {
      case "String":
      case "FormatString":
        return this.readString(node);
      case "Boolean":
        return stringExpression(this.textOf(node).toLowerCase());
      case "VariableName":
        return nameExpression(this.textOf(node), this.summary);
      case "ContinuedString":
        return { kind: "concat", items: operands.map((each) => this.read(each)) };
      case "ArrayExpression":
      case "TupleExpression":
        return { kind: "list", items: operands.filter(({ name }) => name !== "*").map((each) => this.read(each)) };
      case "ImportStatement":
        this.readImport(operands);
        return UNKNOWN_EXPRESSION;
      case "AssignStatement":
        this.readAssignment(children);
        return UNKNOWN_EXPRESSION;
    }
    if (node.name === "ParenthesizedExpression" && first && !second) return this.read(first);
    if (node.name === "CallExpression" && first && second) return this.readCall(first, second);
    if (node.name === "MemberExpression" && first && third?.name === "PropertyName") {
      return { kind: "member", object: this.read(first), name: this.textOf(third) };
    }
    if (node.name === "BinaryExpression" && first && second && third) return this.readOperator(first, second, third);
    if (node.name === "ForStatement" && second && third?.name === "in") this.readLoop(second, operands.slice(3));
    else if (node.name === "ParamList") this.readParameters(node, operands);
    else this.readChildren(node, children);
    return UNKNOWN_EXPRESSION;
  }

  private textOf({ from, to }: PythonNode): string {
    return this.code.slice(from, to);
  }

  private bind(target: PythonNode, value = UNKNOWN_EXPRESSION): void {
    if (target.name === "VariableName") append(this.summary.bindings, this.textOf(target), value);
    else if (/^(?:Tuple|Array)Expression$/.test(target.name)) for (const each of childrenOf(target)) this.bind(each);
    else this.read(target);
  }

  private readLoop(variable: PythonNode, [list, ...rest]: readonly PythonNode[]): void {
    this.bind(variable, list && { kind: "element", list: this.read(list) });
    for (const each of rest) this.read(each);
  }

  /** The parameters before the first `*` take the arguments of the function's calls, by their position. */
  private readParameters({ prevSibling: name }: PythonNode, operands: readonly PythonNode[]): void {
    let owner = name?.name === "VariableName" ? this.textOf(name) : "";
    let index = 0;
    for (const [at, child] of operands.entries()) {
      if (child.name === "*" || child.name === "**") owner = "";
      if (child.name !== "VariableName" || operands[at - 1]?.name === "AssignOp") this.read(child);
      else this.bind(child, { kind: "parameter", owner, index: index++ });
    }
  }

  /** Any other node. A name is bound in it after `as`, `def` or `class`, or between `for` and `in`. */
  private readChildren({ name: parent }: PythonNode, children: readonly PythonNode[]): void {
    let isLoopTarget = false;
    let value = UNKNOWN_EXPRESSION;
    for (const [at, child] of children.entries()) {
      const before = children[at - 1]?.name ?? "";
      if (child.name === "for" || child.name === "in") isLoopTarget = child.name === "for";
      const isTarget =
        isLoopTarget ||
        /^(?:def|class)$/.test(before) ||
        (at === 0 && (parent === "UpdateStatement" || parent === "NamedExpression"));
      if (before === "as") this.bind(child, parent === "WithStatement" ? value : undefined);
      else if (isTarget) this.bind(child);
      else if (child.name !== "as") value = this.read(child);
    }
  }

  private readAssignment(children: readonly PythonNode[]): void {
    const equals = children.findLastIndex(({ name }) => name === "AssignOp");
    const [value] = children.slice(equals + 1).map((each) => this.read(each));
    const isTuple = children.some(({ name }) => name === ",");
    for (const target of children.slice(0, Math.max(equals, 0))) this.bind(target, isTuple ? undefined : value);
  }

  private readImport(operands: readonly PythonNode[]): void {
    const keyword = operands.findIndex(({ name }) => name === "import");
    const module = operands
      .slice(1, Math.max(keyword, 0))
      .map((each) => this.textOf(each))
      .join("");
    const words = operands.slice(keyword + 1).map((each) => this.textOf(each));
    for (const [, name = "", alias] of words
      .join(" ")
      .replaceAll(" . ", ".")
      .matchAll(/([\w.]+)(?: as (\w+))?/g)) {
      // A plain `import os.path` binds `os`, which an unbound name stands for anyway.
      if (module === "" && alias === undefined) continue;
      append(this.summary.bindings, alias ?? name, {
        kind: "import",
        name: module === "" ? name : `${module}.${name}`,
      });
    }
  }

  private readString(node: PythonNode): CodeExpression {
    const [opening = "", prefix = "", quote = ""] = /^(\w*)('{3}|"{3}|'|")/.exec(this.textOf(node)) ?? [];
    const literal = (from: number, to: number): CodeExpression => {
      const text = /f/i.test(prefix) ? this.code.slice(from, to).replace(/([{}])\1/g, "$1") : this.code.slice(from, to);
      return stringExpression(/r/i.test(prefix) ? text : unescaped(text));
    };
    const items: CodeExpression[] = [];
    let from = node.from + opening.length;
    for (const field of node.getChildren("FormatReplacement")) {
      const [, inner, closing] = childrenOf(field);
      const value = inner ? this.read(inner) : UNKNOWN_EXPRESSION;
      items.push(literal(from, field.from), closing?.name === "}" ? value : UNKNOWN_EXPRESSION);
      from = field.to;
    }
    return { kind: "concat", items: [...items, literal(from, node.to - quote.length)] };
  }

  /** `/` joins the parts of a `pathlib.Path`. */
  private readOperator(left: PythonNode, operator: PythonNode, right: PythonNode): CodeExpression {
    const items = [this.read(left), this.read(right)];
    if (this.textOf(operator) === "+") return { kind: "concat", items };
    if (this.textOf(operator) !== "/") return UNKNOWN_EXPRESSION;
    return { kind: "call", callee: { kind: "import", name: "pathlib.Path" }, args: items };
  }

  private readCall(target: PythonNode, list: PythonNode): CodeExpression {
    const callee = this.read(target);
    const [args, options] = [[] as CodeExpression[], new Map<string, CodeExpression>()];
    const nodes = childrenOf(list).filter(({ name }) => !PUNCTUATION.has(name));
    if (nodes.some(({ name }) => name === "for")) this.readChildren(list, nodes.splice(0));
    for (const [at, node] of nodes.entries()) {
      if (node.name === "AssignOp" || nodes[at + 1]?.name === "AssignOp") continue;
      const keyword = nodes[at - 1]?.name === "AssignOp" ? nodes[at - 2] : undefined;
      if (keyword) options.set(this.textOf(keyword), this.read(node));
      else args.push(this.read(node));
    }
    const call: CallExpression = { kind: "call", callee, args, options };
    this.summary.calls.push(call);
    return call;
  }
}

/** The file and process calls of Python code. The parser recovers from a syntax error, and the rest is read. */
export function pythonActions(text: string, home: string): CodeAction[] {
  const code = withPlaceholders(text);
  const reader = new PythonReader(code);
  reader.read(parser.parse(code).topNode);
  return actionsOf(reader.summary, home);
}
