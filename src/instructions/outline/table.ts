import type { SourceFile } from "../../base/source.ts";
import { childrenOf, type Node } from "./markdown.ts";
import { plainText } from "./plain-text.ts";
import { type Statement, statement } from "./statement.ts";

/** An empty cell has no node, so columns are counted by the bars between them. */
function cellsOf(row: Node, source: string): string[] {
  const cells = [""];
  for (const child of childrenOf(row)) {
    if (child.name === "TableCell") cells[cells.length - 1] = plainText(child, source).text;
    else if (child.name === "TableDelimiter" && child.from > row.from && child.to < row.to) cells.push("");
  }
  return cells;
}

/** A statement for each row. The header leads in to them all. */
export function tableStatements(table: Node, file: SourceFile, leads: readonly Statement[]): Statement[] {
  const read = (row: Node, layout: "header" | "row", above: readonly Statement[]): Statement => {
    const parts = cellsOf(row, file.text);
    const span = { file: file.path, start: row.from, end: row.to };
    return statement(layout, parts.join(" | "), span, { parts, leads: above });
  };
  const header = table.getChildren("TableHeader").map((row) => read(row, "header", leads));
  return table.getChildren("TableRow").map((row) => read(row, "row", [...header, ...leads]));
}
