import { childrenOf, type Node } from "./markdown.ts";

/** Inline Markdown on one line, with no markup but the backticks. */
export interface PlainText {
  readonly text: string;
  /** The offset in the file of each character of `text`. */
  readonly offsets: readonly number[];
}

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

export function plainText(block: Node, source: string): PlainText {
  let text = "";
  let endsInSpace = true;
  const offsets: number[] = [];
  /** Appends a piece with its white space collapsed. `offsetOf` maps an index in the piece to an offset in the file. */
  const put = (piece: string, offsetOf: (index: number) => number): void => {
    let index = 0;
    const putRun = (run: string): void => {
      text += run;
      for (let count = 0; count < run.length; count++) offsets.push(offsetOf(index + count));
    };
    // The odd parts are the white space that is not a single space between two words.
    for (const [at, part] of piece.split(/(\s{2,}|[^\S ]|^ | $)/).entries()) {
      if (part === "") continue;
      if (at % 2 === 0) putRun(part);
      else if (!endsInSpace) putRun(" ");
      endsInSpace = at % 2 === 1;
      index += part.length;
    }
  };
  const copy = (from: number, to: number): void => put(source.slice(from, to), (index) => from + index);
  const copyCode = ({ from, to, firstChild, lastChild }: Node): void => {
    const code = source.slice(firstChild?.to, lastChild?.from).replace(/\n[ \t>]*/g, " ");
    put(`\`${code.trim().replaceAll("`", "'")}`, () => from);
    put("`", () => to - 1);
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
    else if (node.name === "HardBreak") put(" ", () => node.from);
    else if (isPartOfPath(node, source)) copy(node.from, node.to);
    else if (!MARKUP_NODES.has(node.name)) copyAround(node);
  };
  copyAround(block);
  return { text: text.trimEnd(), offsets };
}
