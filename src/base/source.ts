import { partitionPoint } from "./collections.ts";

/** A file of the project. The path is relative and has `/`; the text has `\n` line ends and no BOM. */
export interface SourceFile {
  readonly path: string;
  readonly text: string;
}

/** A half-open range of offsets into a SourceFile's text. */
export interface Span {
  readonly file: string;
  readonly start: number;
  readonly end: number;
}

/** A line and a column, both counted from 1. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

export function sourceFile(path: string, saved: string): SourceFile {
  return { path, text: saved.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n") };
}

/** Indexes the lines once, and only as far as is asked, so that many offsets can be placed in a large file. */
export function positionsIn(text: string): (offset: number) => Position {
  const starts = [0];
  let end = text.indexOf("\n");
  return (offset) => {
    for (; end >= 0 && end < offset; end = text.indexOf("\n", end + 1)) starts.push(end + 1);
    const line = Math.max(
      1,
      partitionPoint(starts, (start) => start <= offset),
    );
    return { line, column: offset - (starts[line - 1] ?? 0) + 1 };
  };
}
