import { maxBy } from "../../../base/collections.ts";
import { baseName } from "../../../base/paths.ts";
import { escapeRegExp } from "../../../base/text.ts";
import type { Wildcard } from "../../../ir/patterns.ts";
import { matchesWildcard } from "../../../patterns/wildcard.ts";

// A projection is one view of a text, such as its start, end or depth. Most patterns fix a prefix of some projections,
// and two that fix one differently are disjoint. That settles most pairs without an automaton. A `/` ends a word, so
// `pkg1/` is no prefix of `pkg12/`.

/** `tail` is the text backwards. A number is the place of a segment, from the end where it is negative. */
export type Projection = "head" | "tail" | "name" | "depth" | `${number}`;

/** The prefix that all the texts of a set have, in each projection. */
export type Projections = { readonly [Name in Projection]?: string };

export function reversed(text: string): string {
  return text.split("").toReversed().join("");
}

/** The start of the depth of a path with at least, or with exactly, so many segments. */
export function depthOf(segments: number, exact: boolean): string {
  return "/".repeat(segments - 1) + (exact ? "." : "");
}

/** The projections of a text, except those of single segments. */
export function projectionsOf(text: string): Projections {
  return {
    head: `${text}/`,
    tail: reversed(`/${text}`),
    name: `${baseName(text)}/`,
    depth: depthOf(text.split("/").length, true),
  };
}

export function canAgree(a: Projections, b: Projections): boolean {
  return Object.entries(a).every(([projection, one = ""]) => {
    const other = b[projection as Projection] ?? "";
    return one.startsWith(other) || other.startsWith(one);
  });
}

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
  readonly projections?: Projections;
  /** The projection that alone decides whether a text is in the set, if there is one. */
  readonly settledBy?: Projection;
  /** A piece that each of its texts has somewhere, if a `/` is put at both ends. */
  readonly inner?: string;
}

export const ANYTHING = "[^]*";

export function innerOf(pieces: readonly string[]): string | undefined {
  return maxBy(
    pieces.slice(1, -1).filter((piece) => piece !== "/"),
    ({ length }) => length,
  );
}

export function oneOf(members: readonly string[]): TextSet {
  const lookup = new Set(members);
  return { regex: members.map(escapeRegExp).join("|") || "[]", has: (text) => lookup.has(text), members };
}

export function wildcardSet(pieces: Wildcard): TextSet {
  if (pieces.length === 1) return oneOf(pieces);
  const [head = "", tail = ""] = [pieces[0], pieces.at(-1)];
  // The `/` that ends a projection could be mistaken for one in the pattern.
  const isSimple = pieces.length === 2 && !head.endsWith("/") && !tail.startsWith("/");
  return {
    regex: pieces.map(escapeRegExp).join(ANYTHING),
    has: (text) => matchesWildcard(pieces, text),
    sketch: pieces,
    inner: innerOf(pieces),
    projections: { head, tail: reversed(tail) },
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

/** The texts that a regular expression of our own, which cannot backtrack far, matches as a whole. */
export function regexSet(regex: string): TextSet {
  const whole = new RegExp(`^(?:${regex})$`, "u");
  return { regex, has: (text) => whole.test(text) };
}
