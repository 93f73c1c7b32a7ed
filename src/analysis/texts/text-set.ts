import { escapeRegExp } from "../../base/words.ts";
import type { Wildcard } from "../../ir/patterns.ts";
import { isLiteral, matchesSegments } from "../../patterns/glob.ts";
import { matchesWildcard } from "../../patterns/wildcard.ts";
import { depthOf, type Facet, type Facets, reversed } from "./facets.ts";

/** A regular set of texts. */
export interface TextSet {
  /** Matches the whole of each text in JavaScript's syntax or, with `isSearch`, a part of it in RE2's. */
  readonly regex: string;
  readonly isSearch?: boolean;
  has(text: string): boolean;
  /** All of its texts, where they are few. */
  readonly members?: readonly string[];
  /** The pieces that a natural member is likely to be made of. */
  readonly sketch?: Wildcard;
  /** Texts worth trying, in or just outside the set. */
  readonly suggestions?: readonly string[];
  readonly facets?: Facets;
  /** The facet that alone tells whether a text is in the set, if one does. */
  readonly settledBy?: Facet;
  /** Path segments that each of its texts has somewhere. */
  readonly segments?: readonly string[];
}

export const ANYTHING = "[^]*";

export function oneOf(members: readonly string[]): TextSet {
  const lookup = new Set(members);
  return { regex: members.map(escapeRegExp).join("|") || "[]", has: (text) => lookup.has(text), members };
}

export function wildcardSet(pieces: Wildcard): TextSet {
  if (pieces.length === 1) return oneOf(pieces);
  const [head = "", tail = ""] = [pieces[0], pieces.at(-1)];
  // The `/` that closes a facet would pass for one in the pattern.
  const isSimple = pieces.length === 2 && !head.endsWith("/") && !tail.startsWith("/");
  return {
    regex: pieces.map(escapeRegExp).join(ANYTHING),
    has: (text) => matchesWildcard(pieces, text),
    sketch: pieces,
    facets: { head, tail: reversed(tail) },
    settledBy: isSimple && tail === "" ? "head" : isSimple && head === "" ? "tail" : undefined,
  };
}

export function unionOf(sets: readonly TextSet[]): TextSet {
  if (sets.length === 1 && sets[0]) return sets[0];
  if (sets.every(({ members }) => members)) return oneOf(sets.flatMap(({ members = [] }) => members));
  return {
    regex: sets.map(({ regex }) => regex).join("|"),
    has: (text) => sets.some((set) => set.has(text)),
    suggestions: sets.flatMap(({ members, sketch = [] }) => members ?? sketch.join("x")),
  };
}

export const ANY_TEXT = wildcardSet(["", ""]);

function segmentRegex(segment: string): string {
  return escapeRegExp(segment).replaceAll("\\*", "[^/]*").replaceAll("\\?", "[^/]");
}

function globRegex(segments: readonly string[]): string {
  const last = segments.length - 1;
  const parts = segments.map((segment, index) => {
    if (segment !== "**") return (index > 0 && segments[index - 1] !== "**" ? "/" : "") + segmentRegex(segment);
    if (index < last) return `${index > 0 ? "/" : ""}(?:${ANYTHING}/)?`;
    return index > 0 ? `(?:/${ANYTHING})?` : ANYTHING;
  });
  return parts.join("");
}

/** Leaves gaps where folders may be added, and in the file's name. */
function globSketch(segments: readonly string[]): Wildcard {
  const last = segments.length - 1;
  const parts = segments.map((segment, index) => {
    if (segment === "**") return "*";
    return index === last ? segment : `${segment.replaceAll("*", "x")}/`;
  });
  return parts.join("").replaceAll("?", "x").split(/\*+/);
}

function globFacets(segments: readonly string[]): Facets {
  const text = segments.join("/");
  const fixedStart = (pattern: string): string => pattern.split(/[*?]/, 1)[0] ?? "";
  const own = segments.filter((segment) => segment !== "**").length;
  return {
    head: fixedStart(`${text}/`),
    tail: fixedStart(reversed(`/${text}`)),
    name: fixedStart(`${segments.at(-1)}/`),
    depth: depthOf(Math.max(1, own), own === segments.length),
  };
}

function globSettledBy([first, ...rest]: readonly string[]): Facet | undefined {
  const isBelowFolder = [first ?? "", ...rest].slice(0, -1).every(isLiteral) && (rest.at(-1) ?? first) === "**";
  if (isBelowFolder) return "head";
  if (first !== "**") return undefined;
  const name = rest.join("/");
  if (isLiteral(name.replace(/^\*/, ""))) return name.startsWith("*/") ? undefined : "tail";
  return rest.length === 1 && isLiteral(name.replace(/\*$/, "")) ? "name" : undefined;
}

/** The texts that these segments of a glob match. */
export function globSet(given: readonly string[]): TextSet {
  const segments = given.filter((segment, index) => segment !== "**" || given[index - 1] !== "**");
  if (segments.every(isLiteral)) return oneOf([segments.join("/")]);
  return {
    regex: globRegex(segments),
    has: (text) => matchesSegments(segments, text.split("/")),
    sketch: globSketch(segments),
    facets: globFacets(segments),
    settledBy: globSettledBy(segments),
    segments: segments
      .slice(
        segments.findIndex((segment) => !isLiteral(segment)),
        -1,
      )
      .filter(isLiteral),
  };
}

/** The texts that a regular expression of our own, which cannot backtrack far, matches as a whole. */
export function regexSet(regex: string): TextSet {
  const whole = new RegExp(`^(?:${regex})$`, "u");
  return { regex, has: (text) => whole.test(text) };
}
