import { forEachChild, parse, type ParsedScript, type SyntaxNode } from "unbash";
import { LIMITS } from "../../base/limits.ts";
import { clipped, oneLine } from "../../base/text.ts";
import { TOO_DEEP } from "../effect-collector.ts";

/** The node types that add a level of nesting. */
const NESTING = new Set<SyntaxNode["type"]>([
  "CompoundList",
  "CommandExpansion",
  "ProcessSubstitution",
  "ParameterExpansion",
  "ArithmeticExpansion",
  "ArithmeticCommandExpansion",
]);

const BRACKET_NEXT = /(?:[ \t]|\\\n)*\(/y;

/** `!` and `time` may stand alone, but not before an operator. */
function missingCommand(parts: readonly SyntaxNode[]): string | undefined {
  return parts.some((part) => part.type === "Pipeline" && part.commands.length === 0)
    ? "expected a command"
    : undefined;
}

/** The syntax error at one node, if any. unbash reports only those on `Script`, and accepts the others. */
function errorAt(node: SyntaxNode, text: string, hasBracket: boolean): string | undefined {
  if (node.type === "Script") return node.errors?.[0]?.message;
  if (node.type === "Command" && node.name) {
    BRACKET_NEXT.lastIndex = node.name.end;
    const isBracketNext = hasBracket && BRACKET_NEXT.test(text);
    return isBracketNext ? "unexpected token '('" : undefined;
  }
  if (node.type === "HereDoc" && !node.closing) return parse(`: ${node.delimiter?.text}`).errors?.[0]?.message;
  if (node.type === "Statement" && node.background) return missingCommand([node.command]);
  return node.type === "AndOr" ? missingCommand(node.commands.slice(0, -1)) : undefined;
}

/** The first syntax error at any depth. unbash recovers from an error, and reports it only on the innermost script. */
function syntaxErrorIn(script: ParsedScript, source: string): string | undefined {
  const hasBracket = source.includes("(");
  // An explicit stack, since a long arithmetic expression makes a deep tree.
  const pending = [{ node: script as SyntaxNode, above: 0, outerText: source }];
  for (let next; (next = pending.pop());) {
    const { node, above, outerText } = next;
    const depth = above + Number(NESTING.has(node.type));
    const text = (node.type === "Script" && node.source) || outerText;
    const message = errorAt(node, text, hasBracket);
    if (depth > LIMITS.nesting || message?.includes("nesting")) return TOO_DEEP;
    if (message !== undefined) return `the script has a syntax error (${clipped(oneLine(message), 80)})`;
    forEachChild(node, (child) => pending.push({ node: child, above: depth, outerText: text }));
  }
  return undefined;
}

/** The parser searches to the end of the script for each unclosed bracket, which takes quadratic time. */
function hasManyUnclosedBrackets(script: string): boolean {
  const limit = LIMITS.unclosedBrackets;
  if (script.length <= limit) return false;
  const count = (bracket: string): number => script.split(bracket).length;
  return count("(") - count(")") > limit || count("${") - count("}") > limit;
}

function parseChecked(text: string): ParsedScript | string {
  if (text.split("<<").length > LIMITS.hereDocuments) return "the script has too many here-documents";
  if (hasManyUnclosedBrackets(text)) return "the script has too many brackets that never close";
  try {
    const script = parse(text);
    return syntaxErrorIn(script, text) ?? script;
  } catch (error) {
    if (error instanceof RangeError) return TOO_DEEP;
    throw error;
  }
}

/** The hook reads a script twice: to decide, and to leave file contents out of its log. */
let last: { readonly text: string; readonly tree: ParsedScript } | undefined;

/** Returns the script's tree, or a clause that says why the script cannot be parsed. */
export function parseScript(text: string): ParsedScript | string {
  const tree = last?.text === text ? last.tree : parseChecked(text);
  if (typeof tree !== "string") last = { text, tree };
  return tree;
}
