import { forEachChild, type SyntaxNode } from "unbash";

export const OMITTED = "…";

/** A span of a script, and what the log shows in its place. */
export interface Cut {
  readonly pos: number;
  readonly end: number;
  readonly shown: string;
}

/** The outermost substitutions at or below a node, in the order of the text. */
export function substitutionsIn(root: SyntaxNode): Extract<SyntaxNode, { script: unknown }>[] {
  const found = [];
  const pending = [root];
  for (const node of pending) {
    if ("script" in node) found.push(node);
    else forEachChild(node, (child) => pending.push(child));
  }
  return found.sort((one, other) => one.pos - other.pos);
}

/** Leaves out a node's text up to `end`, but for its substitutions, which are commands. */
export function cutsAround(node: SyntaxNode, end = node.end): Cut[] {
  const cuts: Cut[] = [];
  let pos = node.pos;
  for (const kept of [...substitutionsIn(node), { pos: end, end }]) {
    if (kept.pos > pos) cuts.push({ pos, end: kept.pos, shown: OMITTED });
    pos = kept.end;
  }
  return cuts;
}

export function applyCuts(text: string, cuts: Cut[]): string {
  let kept = "";
  let last: Cut | undefined;
  for (const cut of cuts.sort((one, other) => one.pos - other.pos)) {
    const between = text.slice(last?.end ?? 0, cut.pos);
    const goesOn = last?.shown === OMITTED && cut.shown === OMITTED && between.replaceAll("\\\n", "").trim() === "";
    if (!goesOn) kept += between + cut.shown;
    last = cut;
  }
  return kept + text.slice(last?.end ?? 0);
}
