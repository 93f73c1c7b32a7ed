// Splits paragraphs and tables into statements of plain text.
import type { SourceFile } from "../../base/source.ts";
import { childrenOf, type Node } from "./markdown.ts";
import { type Layout, type Statement, statement } from "./statement.ts";

/** Inline Markdown on one line, with no markup but the backticks. */
interface PlainText {
  readonly text: string;
  /** The offset in the file of a character of `text`. It must be asked about them in ascending order. */
  readonly offsetAt: (index: number) => number;
}

/** Characters of a plain text that stand in the file one after the other. */
interface Run {
  readonly index: number;
  readonly offset: number;
}

/** White space that is not a single space between two words. */
const EXTRA_SPACE = /(\s{2,}|[^\S ]|^ | $)/;

const MARKUP_NODES = new Set(
  `EmphasisMark HeaderMark LinkMark LinkLabel LinkTitle URL QuoteMark TaskMarker Image HTMLTag Comment
  Strikethrough`.split(/\s+/),
);

/** Whether emphasis is really part of a path: the underscores of `pkg/__init__.py`, or the stars of a glob. */
function isPartOfPath({ name, from, to }: Node, source: string): boolean {
  if (name !== "Emphasis" && name !== "StrongEmphasis") return false;
  const followsFolder = source[from - 1] === "/" && source[from] === "_";
  return followsFolder || /^\.[a-z]/.test(source.slice(to, to + 2));
}

function plainText(block: Node, source: string): PlainText {
  let text = "";
  let endsInSpace = true;
  const runs: Run[] = [];
  /** Appends a piece that starts at `offset` in the file, with its white space collapsed. */
  const put = (piece: string, offset: number): void => {
    let next = offset;
    let isSpace = false;
    for (const part of EXTRA_SPACE.test(piece) ? piece.split(EXTRA_SPACE) : [piece]) {
      if (part !== "" && !(isSpace && endsInSpace)) {
        runs.push({ index: text.length, offset: next });
        text += isSpace ? " " : part;
        endsInSpace = isSpace;
      }
      next += part.length;
      isSpace = !isSpace;
    }
  };
  const copy = (from: number, to: number): void => {
    if (from < to) put(source.slice(from, to), from);
  };
  const copyCode = ({ from, to, firstChild, lastChild }: Node): void => {
    const code = source.slice(firstChild?.to, lastChild?.from).replace(/\n[ \t>]*/g, " ");
    put(`\`${code.trim().replaceAll("`", "'")}`, from);
    put("`", to - 1);
  };
  const copyAround = (node: Node): void => {
    let offset = node.from;
    for (const child of childrenOf(node)) {
      copy(offset, child.from);
      visit(child);
      offset = child.to;
    }
    copy(offset, node.to);
  };
  const visit = (node: Node): void => {
    if (node.name === "InlineCode") copyCode(node);
    else if (node.name === "Escape") copy(node.from + 1, node.to);
    else if (node.name === "HardBreak") put(" ", node.from);
    else if (isPartOfPath(node, source)) copy(node.from, node.to);
    else if (!MARKUP_NODES.has(node.name)) copyAround(node);
  };
  copyAround(block);
  let at = 0;
  const offsetAt = (index: number): number => {
    while ((runs[at + 1]?.index ?? Infinity) <= index) at++;
    const run = runs[at];
    return run ? run.offset + index - run.index : block.from;
  };
  return { text: text.trimEnd(), offsetAt };
}

/** Code, brackets and quotations. No sentence ends inside them. */
const ENCLOSED = /`[^`]*`|\([^()]{0,300}\)|"[^"]{0,300}"|“[^“”]{0,300}”/;
/** The end of a sentence. It excludes the dots of `git add .`, of `./...` and of abbreviations. */
const FULL_STOP = /(?<![ .]|\b(?:[eE]\.g|[iI]\.e|vs|cf|incl))[.!?](?= )(?<!etc\.(?= [^A-Z]))/;
/** Emoji that people use as list markers. */
const BULLET = /(?<=[\w`).])(?= [❌✅⛔] ?\S)/;
const MAY_HOLD_BOUNDARY = /[.!?][)"”]? | [❌✅⛔]/;
const BOUNDARY = new RegExp(`(${ENCLOSED.source})|${FULL_STOP.source}|${BULLET.source}`, "g");

/** Where each sentence ends. Line ends play no part, so that wrapping cannot change a sentence. */
function endsIn(text: string): number[] {
  if (!MAY_HOLD_BOUNDARY.test(text)) return [text.length];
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
  const { text, offsetAt } = plainText(block, file.text);
  const statements: Statement[] = [];
  let start = layout === "heading" ? (/^\d+[.\d]*[.)] /.exec(text)?.[0].length ?? 0) : 0;
  for (const end of layout === "heading" ? [text.length] : endsIn(text)) {
    if (end <= start) continue;
    const span = { file: file.path, start: offsetAt(start), end: offsetAt(end - 1) + 1 };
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
