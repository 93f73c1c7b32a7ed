import { type MarkdownConfig, parser, Strikethrough, Table, TaskList } from "@lezer/markdown";
import { once } from "../../base/collections.ts";
import { LIMITS } from "../../base/limits.ts";
import { blanked } from "../../base/text.ts";

export type Node = ReturnType<typeof parser.parse>["topNode"];

/** Inline markup costs quadratic time at worst, so a paragraph longer than this is taken as plain text. */
const MAX_MARKUP_LENGTH = 5000;

/** A character at which no inline markup starts. Two spaces may start a hard break. */
const PLAIN = /[^\\&`<_*[\]!~ ]| (?! )/;
/** A code span that a statement keeps as it is written: its marks are single, and so are the spaces inside it. */
const PLAIN_CODE = /(?<!`)`[^`\s]+(?: [^`\s]+)*`(?!`)/;
const PLAIN_RUN = new RegExp(`(?:${PLAIN.source}|${PLAIN_CODE.source})+`, "y");

/** Passes over plain text in one step. The parser would try each kind of markup at each character. */
const plainRuns: MarkdownConfig = {
  parseInline: [
    {
      name: "PlainRun",
      before: "Escape",
      parse(inline, _, position) {
        if (inline.end - inline.offset > MAX_MARKUP_LENGTH) return inline.end;
        PLAIN_RUN.lastIndex = position - inline.offset;
        return PLAIN_RUN.test(inline.text) ? PLAIN_RUN.lastIndex + inline.offset : -1;
      },
    },
  ],
};

/** Limits nesting: the parser would use a gigabyte for a megabyte of `>`. A list and its item count as two levels. */
const notTooDeep: MarkdownConfig = {
  parseBlock: [
    {
      name: "TooDeep",
      before: "Blockquote",
      parse({ depth }) {
        if (depth > 2 * (LIMITS.nesting + 1)) throw new RangeError("blocks nest too deep");
        return false;
      },
    },
  ],
};

const markdown = once(() => parser.configure([Table, TaskList, Strikethrough, plainRuns, notTooDeep]));

const FRONTMATTER = /^---[ \t]*\n(?=[\w-]+:)[^]*?\n---[ \t]*(?=\n|$)/;
const LONE_TAG = /^<\/?(?!\w*example)[a-z][^<>\n]*>[ \t]*$/gim;
const TABLE_RULE = /^[ \t]*\|[ \t:|-]*$/gm;

export function frontmatterOf(text: string): string {
  return FRONTMATTER.exec(text)?.[0] ?? "";
}

/** Works around constructs that would hide text from the parser. All offsets are preserved. */
function prepared(text: string): string {
  return (
    blanked(text, 0, frontmatterOf(text).length)
      // Blank out tags such as <important>, which would turn the rules inside them into an HTML block.
      .replace(LONE_TAG, (tag) => " ".repeat(tag.length))
      // The parser misses a table whose delimiter row ends in spaces.
      .replace(
        TABLE_RULE,
        (rule) =>
          rule
            .trimEnd()
            .slice(0, -1)
            .padEnd(rule.length - 1) + rule.trimEnd().slice(-1),
      )
  );
}

export function parseMarkdown(text: string): Node {
  return markdown().parse(prepared(text)).topNode;
}

export function childrenOf(node: Node): Node[] {
  const children: Node[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}
