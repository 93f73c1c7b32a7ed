import type { SourceFile } from "../../base/source.ts";
import { childrenOf, type Node } from "./markdown.ts";
import { plainText } from "./plain-text.ts";
import { type Layout, type Statement, statement } from "./statement.ts";

/** Code, brackets and quotations. No sentence ends inside them. */
const ENCLOSED = /`[^`]*`|\([^()]{0,300}\)|"[^"]{0,300}"|“[^“”]{0,300}”/;
/** The end of a sentence. It excludes the dots of `git add .`, of `./...` and of abbreviations. */
const FULL_STOP = /(?<![ .]|\b(?:[eE]\.g|[iI]\.e|vs|cf|incl))[.!?](?= )(?<!etc\.(?= [^A-Z]))/;
/** Emoji that people use as list markers. */
const BULLET = /(?<=[\w`).])(?= [❌✅⛔] ?\S)/;
const BOUNDARY = new RegExp(`(${ENCLOSED.source})|${FULL_STOP.source}|${BULLET.source}`, "g");

/** Where each sentence ends. Line ends play no part, so that wrapping cannot change a sentence. */
function endsIn(text: string): number[] {
  const ends = [...text.matchAll(BOUNDARY)]
    .filter(({ 1: enclosed, index }) => !enclosed || /^\.[)"”] [A-Z]/.test(text.slice(index + enclosed.length - 2)))
    .map(({ 0: boundary, index }) => index + boundary.length);
  return [...new Set([...ends, text.length])];
}

/** The sentences of a paragraph, of which the first has the given layout. */
export function proseStatements(
  block: Node,
  file: SourceFile,
  layout: Layout,
  leads: readonly Statement[],
): Statement[] {
  const { text, offsets } = plainText(block, file.text);
  const statements: Statement[] = [];
  let start = layout === "heading" ? (/^\d+[.\d]*[.)] /.exec(text)?.[0].length ?? 0) : 0;
  for (const end of layout === "heading" ? [text.length] : endsIn(text)) {
    if (end <= start) continue;
    const span = { file: file.path, start: offsets[start] ?? block.from, end: (offsets[end - 1] ?? block.from) + 1 };
    const earlier = statements.slice(-3).reverse();
    statements.push(statement(earlier.length > 0 ? "prose" : layout, text.slice(start, end), span, { earlier, leads }));
    start = end + 1;
  }
  return statements;
}

/** An empty cell has no node, so columns are counted by the bars between them. */
function cellsOf(row: Node, source: string): string[] {
  const cells = [""];
  for (const child of childrenOf(row)) {
    if (child.name === "TableCell") cells[cells.length - 1] = plainText(child, source).text;
    else if (child.name === "TableDelimiter" && child.from > row.from && child.to < row.to) cells.push("");
  }
  return cells;
}

/** A statement for each row of a table. The header is the lead-in of every row. */
export function tableStatements(table: Node, file: SourceFile, leads: readonly Statement[]): Statement[] {
  const read = (row: Node, layout: "header" | "row", above: readonly Statement[]): Statement => {
    const parts = cellsOf(row, file.text);
    const span = { file: file.path, start: row.from, end: row.to };
    return statement(layout, parts.join(" | "), span, { parts, leads: above });
  };
  const header = table.getChildren("TableHeader").map((row) => read(row, "header", leads));
  return table.getChildren("TableRow").map((row) => read(row, "row", [...header, ...leads]));
}
