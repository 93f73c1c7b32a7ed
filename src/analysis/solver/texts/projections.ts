// A projection is one view of a text, such as its start, end or depth. Most patterns fix a prefix of some projections,
// and two that fix one differently are disjoint. That settles most pairs without an automaton. A `/` ends a word, so
// `pkg1/` is no prefix of `pkg12/`.
import { baseName } from "../../../base/paths.ts";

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
