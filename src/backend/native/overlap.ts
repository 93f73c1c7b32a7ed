// Whether two patterns may match the same thing. In doubt the answer is yes, which only drops a native rule. The solver
// in src/analysis cannot stand in for this: it considers only certain matches, and may give up.
import type { Flag, Invocation } from "../../ir/invocation.ts";
import type { CommandPattern, FlagPattern, GlobBase, GlobPath, Wildcard } from "../../ir/patterns.ts";
import { isLiteral } from "../../patterns/glob.ts";
import { matchesWildcard, matchesWord } from "../../patterns/wildcard.ts";

/** One alternative of a glob, after brace expansion. */
export interface GlobAlternative extends GlobPath {
  readonly base: GlobBase;
}

export function wildcardsOverlap(a: Wildcard, b: Wildcard): boolean {
  const [[headA = "", ...restA], [headB = "", ...restB]] = [a, b];
  const [tailA, tailB] = [restA.at(-1), restB.at(-1)];
  if (tailA === undefined) return matchesWildcard(b, headA);
  if (tailB === undefined) return matchesWildcard(a, headB);
  return (headA.startsWith(headB) || headB.startsWith(headA)) && (tailA.endsWith(tailB) || tailB.endsWith(tailA));
}

export function namesFlag({ name }: FlagPattern, { spellings }: Flag): boolean {
  return spellings.some((spelling) => matchesWord(name, spelling));
}

/** The operands before the first word that could also be an option's value. */
export function leadingOperands({ operands }: Invocation): Invocation["operands"] {
  const firstUncertain = operands.findIndex(({ uncertain }) => uncertain);
  return firstUncertain < 0 ? operands : operands.slice(0, firstUncertain);
}

/** Whether the pattern may match some command that starts with `prefix`. */
export function mayMatchAfter(pattern: CommandPattern, prefix: Invocation): boolean {
  if (!matchesWord(pattern.program, prefix.program)) return false;
  const operandsFit = leadingOperands(prefix).every(({ spellings }, place) => {
    const word = pattern.operands[place];
    return word ? spellings.some((spelling) => matchesWord(word, spelling)) : !pattern.closed;
  });
  const flagFits = (flag: Flag): boolean => {
    const named = pattern.flags.filter((each) => namesFlag(each, flag));
    if (named.some(({ absent, value }) => absent && !value)) return false;
    return named.length > 0 || !pattern.closed;
  };
  return operandsFit && prefix.flags.filter(({ uncertain }) => !uncertain).every(flagFits);
}

/** Case is ignored, as some hosts and file systems do. */
function segmentsOverlap(a: string, b: string): boolean {
  return wildcardsOverlap(a.toLowerCase().split(/[*?]/), b.toLowerCase().split(/[*?]/));
}

/**
 * A pattern that names a place outside the project, such as `~/.ssh/`. We do not know where the project is checked out,
 * and assume that it is not in such a place. A pattern that starts with a wildcard may reach any project.
 */
function isOutsideProject({ base, segments: [first = "**"] }: GlobAlternative): boolean {
  return base !== "project" && isLiteral(first);
}

/** The segments to compare. Unless both patterns have the same base, the project and the home folder may be anywhere. */
function segmentsFrom(sameBase: boolean, { base, segments, mayBeFolder }: GlobAlternative): string[] {
  return [...(sameBase || base === "root" ? [] : ["**"]), ...segments, ...(mayBeFolder ? ["**"] : [])];
}

export function alternativesOverlap(first: GlobAlternative, second: GlobAlternative): boolean {
  if ([first, second].some(isOutsideProject) && [first, second].some(({ base }) => base === "project")) return false;
  const sameBase = first.base === second.base;
  const [a, b] = [segmentsFrom(sameBase, first), segmentsFrom(sameBase, second)];
  // As with wildcards: once both have a `**`, only the segments before the first and after the last can disagree.
  const agree = (x: readonly string[], y: readonly string[]): boolean => {
    const open = x.findIndex((segment, place) => segment === "**" || y[place] === "**");
    const fixed = open < 0 ? x : x.slice(0, open);
    const fits = fixed.every((segment, place) => place < y.length && segmentsOverlap(segment, y[place] ?? ""));
    return fits && (open >= 0 || y.slice(x.length).every((segment) => segment === "**"));
  };
  return agree(a, b) && agree(a.toReversed(), b.toReversed());
}
