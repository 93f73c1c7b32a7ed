import { memoised } from "../base/collections.ts";
import { segmentsOf } from "../base/paths.ts";
import type { Glob, GlobBase, GlobPath } from "../ir/patterns.ts";
import { matchesSequence } from "../programs/name-pattern.ts";
import { alternativesOf } from "./parse-glob.ts";

/** A path, as its segments from each base that it lies under. */
export type ResolvedPath = { readonly [Base in GlobBase]?: readonly string[] } & { readonly ignoresCase: boolean };

export function isLiteral(segment: string): boolean {
  return !segment.includes("*") && !segment.includes("?");
}

function matchesSegment(pattern: string, name: string): boolean {
  if (isLiteral(pattern)) return pattern === name;
  return matchesSequence(Array.from(pattern), Array.from(name), "*", (part, letter) => part === "?" || part === letter);
}

export function matchesFolded(pattern: string, name: string): boolean {
  return matchesSegment(pattern.toLowerCase(), name.toLowerCase());
}

export function matchesGlob({ base, paths }: Glob, path: ResolvedPath): boolean {
  const names = path[base];
  if (!names) return false;
  const matchesOne = (pattern: string, name: string): boolean =>
    matchesSegment(pattern, name) || (matchesFolded(pattern, name) && path.ignoresCase);
  return paths.some(({ segments, mayBeFolder }) =>
    matchesSequence(mayBeFolder ? [...segments, "**"] : segments, names, "**", matchesOne),
  );
}

export function matchesSegments(segments: readonly string[], names: readonly string[]): boolean {
  return matchesSequence(segments, names, "**", matchesSegment);
}

/** Matches a path relative to the project. It is case-sensitive, so the result is the same on every file system. */
export function matchesProjectPath(globs: readonly Glob[], path: string): boolean {
  return globs.some((glob) => matchesGlob(glob, { project: segmentsOf(path.normalize("NFC")), ignoresCase: false }));
}

/** The analysis tries one pattern on many texts in a row. */
const segmentsOfAlternatives = memoised((pattern: string) => {
  const alternatives = alternativesOf(pattern);
  return alternatives.error ? [] : alternatives.value.map((each) => each.split("/"));
}, 100);

/** The `glob` operator of a condition: path wildcards, matched against the whole of any text. */
export function matchesGlobText(pattern: string, text: string): boolean {
  const names = text.normalize("NFC").split("/");
  return segmentsOfAlternatives(pattern).some((segments) => matchesSegments(segments, names));
}

/** The leading segments that have no wildcard: where the pattern is anchored. */
export function fixedPart({ segments }: GlobPath): readonly string[] {
  const end = segments.findIndex((segment) => !isLiteral(segment));
  return end < 0 ? segments : segments.slice(0, end);
}

/** The segments of a path that the pattern matches. */
export function examplePath({ segments }: GlobPath): string[] {
  return segments.flatMap((segment, index) => {
    if (segment === "**") return index === segments.length - 1 ? ["x"] : [];
    return segment.replace(/[*?]/g, "x");
  });
}

/** A fast `matchesProjectPath` for many paths. It first rejects those that lack the literal parts of every glob. */
export function pathMatcher(globs: readonly Glob[]): (path: string) => boolean {
  const literals = globs
    .flatMap(({ paths }) => paths)
    .map(({ segments }) => segments.flatMap((segment) => segment.match(/[^*?]+/g) ?? []));
  return (path) => {
    const normal = path.normalize("NFC");
    return (
      literals.some((pieces) => pieces.every((piece) => normal.includes(piece))) && matchesProjectPath(globs, path)
    );
  };
}

export function globMatching(globs: readonly Glob[], path: ResolvedPath): Glob | undefined {
  return globs.find((glob) => matchesGlob(glob, path));
}
