import { escapeRegExp } from "../../../base/text.ts";
import type { Wildcard } from "../../../ir/patterns.ts";
import { isLiteral, matchesSegments } from "../../../patterns/glob.ts";
import { depthOf, type Projection, type Projections, reversed } from "./projections.ts";
import { ANYTHING, innerOf, oneOf, type TextSet } from "./text-set.ts";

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

function fixedStart(pattern: string): string {
  return pattern.split(/[*?]/, 1)[0] ?? "";
}

/** The segments that `head` and `tail` do not reach, and that no `**` can move. */
function placedSegments(segments: readonly string[]): Projections {
  const placed = segments.flatMap((segment, index) => {
    const [before, after] = [segments.slice(0, index), segments.slice(index + 1)];
    const start = fixedStart(`${segment}/`);
    if (start === "" || before.every(isLiteral) || after.every(isLiteral)) return [];
    if (!before.includes("**")) return [[index, start]];
    return after.includes("**") ? [] : [[index - segments.length, start]];
  });
  return Object.fromEntries(placed) as Projections;
}

function globProjections(segments: readonly string[]): Projections {
  const text = segments.join("/");
  const own = segments.filter((segment) => segment !== "**").length;
  return {
    head: fixedStart(`${text}/`),
    tail: fixedStart(reversed(`/${text}`)),
    name: fixedStart(`${segments.at(-1)}/`),
    ...placedSegments(segments),
    depth: depthOf(Math.max(1, own), own === segments.length),
  };
}

/** All that lies below a folder, all that ends in a text, or all whose name starts with one. */
function globSettledBy(segments: readonly string[]): Projection | undefined {
  const [first, ...rest] = segments;
  if (segments.at(-1) === "**" && segments.slice(0, -1).every(isLiteral)) return "head";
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
    projections: globProjections(segments),
    settledBy: globSettledBy(segments),
    inner: innerOf(`/${segments.join("/")}/`.split(/[*?]/)),
  };
}
