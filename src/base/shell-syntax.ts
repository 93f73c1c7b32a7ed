// What the reading of a script and its audit entry both need to know of the shell.
import { forEachChild, type SyntaxNode } from "unbash";
import { LIMITS } from "./limits.ts";

export type Substitution = Extract<SyntaxNode, { script: unknown }>;

/** The outermost substitutions at or below a node. */
export function substitutionsIn(root: SyntaxNode): Substitution[] {
  const found: Substitution[] = [];
  const pending = [root];
  for (const node of pending) {
    if ("script" in node) found.push(node);
    else forEachChild(node, (child) => pending.push(child));
  }
  return found;
}

/** The parser searches to the end for each bracket that is left open, so a script with many is not given to it. */
export function hasManyUnclosedBrackets(script: string): boolean {
  const most = LIMITS.unclosedBrackets;
  if (script.length <= most) return false;
  const count = (sign: string): number => script.split(sign).length;
  return count("(") - count(")") > most || count("${") - count("}") > most;
}
