// Ways to look at a text. Most patterns fix how some of them start, and two patterns that fix one differently share
// no text. That settles most pairs without an automaton. A `/` closes a word, so `pkg1/` is no start of `pkg12/`.
import { baseName } from "../../../base/paths.ts";

/** `tail` is the text backwards. A number is the place of a segment, from the end where it is negative. */
export type Projection = "head" | "tail" | "name" | "depth" | `${number}`;

/** How each facet starts, for all the texts of a set. */
export type Projections = { readonly [Name in Projection]?: string };

export function reversed(text: string): string {
  return text.split("").toReversed().join("");
}

/** The start of the depth of a path with at least, or with exactly, so many segments. */
export function depthOf(segments: number, exact: boolean): string {
  return "/".repeat(segments - 1) + (exact ? "." : "");
}

/** All but the single segments. */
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
