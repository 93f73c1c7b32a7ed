import {
  type AnyNode,
  type CallExpression as AcornCall,
  type Function as AcornFunction,
  type Identifier,
  parse,
  type Property,
} from "acorn";
import { append, isRecord } from "../../../base/collections.ts";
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

function childrenOf(node: AnyNode): AnyNode[] {
  return Object.values(node)
    .flat()
    .filter((value): value is AnyNode => isRecord(value) && typeof value.type === "string");
}

function keyOf(key: AnyNode, isComputed: boolean): string {
  if (key.type === "Literal") return String(key.value);
  return key.type === "Identifier" && !isComputed ? key.name : "";
}

function isProperty(node: AnyNode): node is Property {
  return node.type === "Property";
}

function bind(target: AnyNode, value: CodeExpression, summary: CodeSummary): void {
  if (target.type === "Identifier") append(summary.bindings, target.name, value);
  else if (isProperty(target)) {
    bind(target.value, { kind: "member", object: value, name: keyOf(target.key, target.computed) }, summary);
  } else if (target.type === "MemberExpression") read(target, summary);
  else if (target.type === "AssignmentPattern") bind(target.left, UNKNOWN_EXPRESSION, summary);
  else {
    for (const part of childrenOf(target))
      bind(part, target.type === "ObjectPattern" ? value : UNKNOWN_EXPRESSION, summary);
  }
}

function readCall(node: AcornCall, summary: CodeSummary): CodeExpression {
  const callee = read(node.callee, summary);
  const properties = node.arguments.flatMap((each) => (each.type === "ObjectExpression" ? childrenOf(each) : []));
  const args = node.arguments.map((each) =>
    each.type === "ObjectExpression" ? UNKNOWN_EXPRESSION : read(each, summary),
  );
  const options = new Map(
    properties.filter(isProperty).map(({ key, computed, value }) => [keyOf(key, computed), read(value, summary)]),
  );
  const call: CallExpression = { kind: "call", callee, args, options };
  summary.calls.push(call);
  return call;
}

function readFunction({ params, body }: AcornFunction, name: Identifier | undefined, summary: CodeSummary): void {
  if (name) bind(name, UNKNOWN_EXPRESSION, summary);
  for (const [index, parameter] of params.entries())
    bind(parameter, { kind: "parameter", owner: name?.name ?? "", index }, summary);
  read(body, summary);
}

/** Collects the calls and bindings in a node, and returns its value. */
function read(node: AnyNode, summary: CodeSummary): CodeExpression {
  const readEach = (nodes: readonly AnyNode[]): CodeExpression[] => nodes.map((each) => read(each, summary));
  switch (node.type) {
    case "Literal":
      return typeof node.value === "object" ? UNKNOWN_EXPRESSION : stringExpression(String(node.value));
    case "TemplateElement":
      return stringExpression(node.value.cooked ?? node.value.raw);
    case "TemplateLiteral":
      return { kind: "concat", items: readEach(childrenOf(node).sort((a, b) => a.start - b.start)) };
    case "Identifier":
      return nameExpression(node.name, summary);
    case "ArrayExpression":
      return { kind: "list", items: readEach(childrenOf(node)) };
    case "BinaryExpression": {
      const items = readEach([node.left, node.right]);
      return node.operator === "+" ? { kind: "concat", items } : UNKNOWN_EXPRESSION;
    }
    case "AwaitExpression":
      return read(node.argument, summary);
    case "ChainExpression":
      return read(node.expression, summary);
    case "MemberExpression":
      read(node.property, summary);
      return { kind: "member", object: read(node.object, summary), name: keyOf(node.property, node.computed) };
    case "ImportExpression":
      return { kind: "call", callee: { kind: "import", name: "require" }, args: readEach([node.source]) };
    case "CallExpression":
      return readCall(node, summary);
    case "ImportDeclaration":
      for (const each of node.specifiers) {
        const member = each.type === "ImportSpecifier" ? `.${keyOf(each.imported, false)}` : "";
        bind(each.local, { kind: "import", name: String(node.source.value) + member }, summary);
      }
      return UNKNOWN_EXPRESSION;
    case "VariableDeclarator":
      if (node.id.type === "Identifier" && node.init?.type === "ArrowFunctionExpression")
        readFunction(node.init, node.id, summary);
      else bind(node.id, node.init ? read(node.init, summary) : UNKNOWN_EXPRESSION, summary);
      return UNKNOWN_EXPRESSION;
    case "ForOfStatement": {
      const variable = node.left.type === "VariableDeclaration" ? node.left.declarations[0]?.id : node.left;
      if (variable) bind(variable, { kind: "element", list: read(node.right, summary) }, summary);
      read(node.body, summary);
      return UNKNOWN_EXPRESSION;
    }
    case "AssignmentExpression": {
      const value = read(node.right, summary);
      bind(node.left, node.operator === "=" ? value : UNKNOWN_EXPRESSION, summary);
      return UNKNOWN_EXPRESSION;
    }
    case "FunctionDeclaration":
    case "FunctionExpression":
    case "ArrowFunctionExpression":
      readFunction(node, node.id ?? undefined, summary);
      return UNKNOWN_EXPRESSION;
    default:
      readEach(childrenOf(node));
      return UNKNOWN_EXPRESSION;
  }
}

/** The file and process calls of JavaScript code, or undefined if it does not parse. */
export function javascriptActions(code: string, home: string): CodeAction[] | undefined {
  const summary: CodeSummary = { calls: [], bindings: new Map() };
  const leniency = {
    allowImportExportEverywhere: true,
    allowAwaitOutsideFunction: true,
    allowReturnOutsideFunction: true,
  };
  try {
    read(parse(withPlaceholders(code), { ecmaVersion: "latest", ...leniency }), summary);
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
  return actionsOf(summary, home);
}
