import { diffArrays } from "diff";
import type { SavedFile } from "../base/project-files.ts";

const LINE_END = /\r\n|\r|\n/g;

/** Gives every line of `text` the first line end of the file. */
export function withLineEndsOf(present: SavedFile | undefined, text: string): string {
  return text.replaceAll("\n", present?.saved.match(LINE_END)?.[0] ?? "\n");
}

/** For an edit of a person's JSON: each of their lines keeps its own end, and a new line takes that of the line before. */
export function withEachLineEndOf(present: SavedFile | undefined, text: string): string {
  const ends = present?.saved.match(LINE_END) ?? [];
  if (!present || new Set(ends).size < 2) return withLineEndsOf(present, text);
  // A line stays the same line when it gains or loses a comma.
  const bare = (line: string): string => line.replace(/,$/, "");
  const lines = text.split("\n");
  const newEnds: string[] = [];
  let [old, end] = [0, ends[0] ?? "\n"];
  for (const { added, removed, count } of diffArrays(present.text.split("\n").map(bare), lines.map(bare))) {
    for (let line = 0; line < count; line += 1) {
      if (!added) end = ends[old++] ?? end;
      if (!removed) newEnds.push(end);
    }
  }
  return lines.map((line, at) => (at < lines.length - 1 ? line + newEnds[at] : line)).join("");
}
