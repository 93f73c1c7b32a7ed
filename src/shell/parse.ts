import { forEachChild, parse, type ParsedScript, type SyntaxNode } from "unbash";
import { LIMITS } from "../base/limits.ts";
import { clipped, oneLine } from "../base/words.ts";

export const TOO_DEEP = `the script is nested more than ${LIMITS.nesting} deep`;

/** Each of these holds what is one level deeper than itself. */
const NESTING = new Set<SyntaxNode["type"]>([
  "CompoundList",
  "CommandExpansion",
  "ProcessSubstitution",
  "ParameterExpansion",
  "ArithmeticExpansion",
  "ArithmeticCommandExpansion",
]);

/** The parser recovers from an error by leaving something out, and reports it only on the nearest script. */
function faultIn(script: ParsedScript): string | undefined {
  // A long sum is a deep tree, so this keeps a stack of its own.
  const pending: [SyntaxNode, number][] = [[script, 0]];
  for (let next; (next = pending.pop());) {
    const [node, above] = next;
    const depth = above + Number(NESTING.has(node.type));
    if (depth > LIMITS.nesting) return TOO_DEEP;
    const message = node.type === "Script" ? node.errors?.[0]?.message : undefined;
    if (message?.includes("nesting")) return TOO_DEEP;
    if (message !== undefined) return `the script has a syntax error (${clipped(oneLine(message), 80)})`;
    forEachChild(node, (child) => pending.push([child, depth]));
  }
  return undefined;
}

/** The tree of a script that is sound at every depth, or else a clause that says what is wrong with it. */
export function parseScript(text: string): ParsedScript | string {
  try {
    const script = parse(text);
    return faultIn(script) ?? script;
  } catch (error) {
    if (error instanceof RangeError) return TOO_DEEP;
    throw error;
  }
}

export type Substitution = Extract<SyntaxNode, { script: unknown }>;

/** The outermost substitutions below a node whose value does not matter, such as a test or a sum. */
export function substitutionsIn(root: SyntaxNode): Substitution[] {
  const found: Substitution[] = [];
  const pending = [root];
  for (const node of pending) {
    if ("script" in node) found.push(node);
    else forEachChild(node, (child) => pending.push(child));
  }
  return found;
}
