import type { SyntaxNode } from "unbash";
import { type Substitution, substitutionsIn } from "../../base/shell-syntax.ts";

export const OMITTED = "…";

/** A span of a script, and what the log shows in its place. */
export interface Cut {
  readonly pos: number;
  readonly end: number;
  readonly shown: string;
}

export function substitutionsInOrder(root: SyntaxNode): Substitution[] {
  return substitutionsIn(root).sort((one, other) => one.pos - other.pos);
}

/** Leaves out a node's text up to `end`, but for its substitutions, which are commands. */
export function cutsAround(node: SyntaxNode, end = node.end): Cut[] {
  const cuts: Cut[] = [];
  let pos = node.pos;
  for (const kept of [...substitutionsInOrder(node), { pos: end, end }]) {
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
