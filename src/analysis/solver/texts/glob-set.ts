import { escapeRegExp } from "../../../base/text.ts";
import type { Wildcard } from "../../../ir/patterns.ts";
import { isLiteral, matchesSegments } from "../../../patterns/glob.ts";
import {
  ANYTHING,
  depthOf,
  innerOf,
  oneOf,
  type Projection,
  type Projections,
  reversed,
  type TextSet,
} from "./text-set.ts";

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

/** The literal parts of a glob, with a gap wherever folders or part of the file's name can be added. */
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

/** The projections of the segments at a fixed position that `head` and `tail` do not cover. */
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

/** The one projection that decides membership, for a glob that is a folder, a suffix, or the prefix of a name. */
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
