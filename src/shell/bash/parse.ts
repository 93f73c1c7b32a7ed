import { forEachChild, parse, type ParsedScript, type SyntaxNode } from "unbash";
import { LIMITS } from "../../base/limits.ts";
import { clipped, oneLine } from "../../base/text.ts";
import { TOO_DEEP } from "../effect-collector.ts";

/** Each of these holds what is one level deeper than itself. */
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

/** What is wrong at one node. Only the first kind is reported by the parser, which lets the others pass. */
function errorAt(node: SyntaxNode, text: string): string | undefined {
  if (node.type === "Script") return node.errors?.[0]?.message;
  if (node.type === "Command" && node.name) {
    BRACKET_NEXT.lastIndex = node.name.end;
    return BRACKET_NEXT.test(text) ? "unexpected token '('" : undefined;
  }
  if (node.type === "HereDoc" && !node.closing) return parse(`: ${node.delimiter?.text}`).errors?.[0]?.message;
  if (node.type === "Statement" && node.background) return missingCommand([node.command]);
  return node.type === "AndOr" ? missingCommand(node.commands.slice(0, -1)) : undefined;
}

/** The parser recovers from an error by leaving something out, and reports it only on the nearest script. */
function syntaxErrorIn(script: ParsedScript, source: string): string | undefined {
  // A long sum is a deep tree, so this keeps a stack of its own.
  const pending: [SyntaxNode, number, string][] = [[script, 0, source]];
  for (let next; (next = pending.pop());) {
    const [node, above, outerText] = next;
    const depth = above + Number(NESTING.has(node.type));
    const text = (node.type === "Script" && node.source) || outerText;
    const message = errorAt(node, text);
    if (depth > LIMITS.nesting || message?.includes("nesting")) return TOO_DEEP;
    if (message !== undefined) return `the script has a syntax error (${clipped(oneLine(message), 80)})`;
    forEachChild(node, (child) => pending.push([child, depth, text]));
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

/** The tree of a script that is sound at every depth, or else a clause that says what is wrong with it. */
export function parseScript(text: string): ParsedScript | string {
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
