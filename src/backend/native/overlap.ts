// Whether two patterns can match the same thing. In doubt the answer is yes, which costs a native rule and no more.
import type { Flag, Invocation } from "../../ir/invocation.ts";
import type { CommandPattern, FlagPattern, GlobBase, GlobPath, Wildcard } from "../../ir/patterns.ts";
import { matchesWildcard, matchesWord } from "../../patterns/wildcard.ts";

/** One alternative of a glob. */
export interface Region extends GlobPath {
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

/** The operands that are operands whatever follows, and however the program reads its options. */
export function leadingOperands({ operands }: Invocation): Invocation["operands"] {
  const doubt = operands.findIndex(({ uncertain }) => uncertain);
  return doubt < 0 ? operands : operands.slice(0, doubt);
}

/** Whether the pattern may surely match a command that starts with `prefix`. */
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

/** Its segments from the root of the file system, under which the project and the home folder may lie anywhere. */
function segmentsFrom(common: boolean, { base, segments, mayBeFolder }: Region): string[] {
  return [...(common || base === "root" ? [] : ["**"]), ...segments, ...(mayBeFolder ? ["**"] : [])];
}

export function regionsOverlap(first: Region, second: Region): boolean {
  const common = first.base === second.base;
  const [a, b] = [segmentsFrom(common, first), segmentsFrom(common, second)];
  // As with wildcards: once both have a `**`, only the segments before the first and after the last can disagree.
  const agree = (x: readonly string[], y: readonly string[]): boolean => {
    const open = x.findIndex((segment, place) => segment === "**" || y[place] === "**");
    const fixed = open < 0 ? x : x.slice(0, open);
    const fits = fixed.every((segment, place) => place < y.length && segmentsOverlap(segment, y[place] ?? ""));
    return fits && (open >= 0 || y.slice(x.length).every((segment) => segment === "**"));
  };
  return agree(a, b) && agree(a.toReversed(), b.toReversed());
}
