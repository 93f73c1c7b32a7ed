// Adds and removes the members of a JSON list or object in place. jsonc-parser's own `modify` parses the text anew
// for each member, and lays out the lines around it afresh.
import { createScanner, type Edit, type Node } from "jsonc-parser";
import { isRecord } from "../../base/collections.ts";

const PRETTIER_WIDTH = 80;

/** A list item, or with a `key` a property. */
export interface Member {
  readonly key?: string;
  readonly value: unknown;
}

interface Margin {
  /** The indent of the line on which the value starts. */
  readonly indent: string;
  /** One level of indentation. */
  readonly step: string;
}

const endOf = ({ offset, length }: Node): number => offset + length;
const lineStart = (text: string, offset: number): number => text.lastIndexOf("\n", offset - 1) + 1;

function marginAt(text: string, offset: number): Margin {
  const indent = /^[ \t]*/.exec(text.slice(lineStart(text, offset), offset))?.[0] ?? "";
  return { indent, step: /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  " };
}

function deeper({ indent, step }: Margin): Margin {
  return { indent: indent + step, step };
}

/** Formats a value as Prettier would. `taken` is the width of the other text on its line. */
function layOut(value: unknown, margin: Margin, taken: number): string {
  const isList = Array.isArray(value);
  if (!isList && !isRecord(value)) return JSON.stringify(value);
  if (isList && !value.some(isRecord)) {
    const flat = `[${value.map((item) => JSON.stringify(item)).join(", ")}]`;
    if (taken + flat.length <= PRETTIER_WIDTH) return flat;
  }
  const members = Object.entries(value).map(([key, each]): Member => ({ key: isList ? undefined : key, value: each }));
  const [open, close] = isList ? "[]" : "{}";
  return `${open}${onOwnLines(members, deeper(margin))}\n${margin.indent}${close}`;
}

function labelOf({ key }: Member): string {
  return key === undefined ? "" : `${JSON.stringify(key)}: `;
}

function onOwnLines(members: readonly Member[], margin: Margin): string {
  const lines = members.map((member, place) => {
    const [start, comma] = [margin.indent + labelOf(member), place < members.length - 1 ? "," : ""];
    return `\n${start}${layOut(member.value, margin, start.length + comma.length)}${comma}`;
  });
  return lines.join("");
}

/** Where the white space that ends at `offset` starts. */
function spaceBefore(text: string, offset: number): number {
  let start = offset;
  while (/\s/.test(text.charAt(start - 1))) start -= 1;
  return start;
}

/** Where the first token after `offset` starts. Comments are passed over. */
function nextToken(text: string, offset: number): number {
  const scanner = createScanner(text, true);
  scanner.setPosition(offset);
  scanner.scan();
  return scanner.getTokenOffset();
}

const insertion = (offset: number, content: string): Edit => ({ offset, length: 0, content });
const deletion = (start: number, end: number): Edit => ({ offset: start, length: end - start, content: "" });

export function replaceEdits(text: string, node: Node, value: unknown): Edit[] {
  const taken = node.offset - lineStart(text, node.offset) + Number(text[endOf(node)] === ",");
  return [{ offset: node.offset, length: node.length, content: layOut(value, marginAt(text, node.offset), taken) }];
}

/** Lays new members out like the last existing one: each on its own line, or all on the same line. */
export function appendEdits(text: string, parent: Node, members: readonly Member[]): Edit[] {
  const close = endOf(parent) - 1;
  const tail = spaceBefore(text, close);
  const last = parent.children?.at(-1);
  if (!last) {
    const margin = marginAt(text, parent.offset);
    return [{ ...deletion(tail, close), content: `${onOwnLines(members, deeper(margin))}\n${margin.indent}` }];
  }
  if (!text.slice(spaceBefore(text, last.offset), last.offset).includes("\n")) {
    return [insertion(endOf(last), members.map((each) => `, ${labelOf(each)}${JSON.stringify(each.value)}`).join(""))];
  }
  // A comment after the last member stays on that member's line.
  const comment = text.slice(endOf(last), tail);
  const content = `,${comment}${onOwnLines(members, marginAt(text, last.offset))}`;
  return [{ ...deletion(endOf(last), tail), content }];
}

function withCommaAfter(text: string, member: Node): Edit[] {
  const comma = nextToken(text, endOf(member));
  if (text[comma] !== ",") return [deletion(member.offset, endOf(member))];
  const spaces = /\s*/y;
  spaces.lastIndex = comma + 1;
  spaces.test(text);
  return [deletion(member.offset, endOf(member)), deletion(comma, spaces.lastIndex)];
}

function withCommaBefore(text: string, member: Node, before: Node): Edit[] {
  const comma = nextToken(text, endOf(before));
  // The line break that ends a `//` comment must stay, unless another follows the member.
  const endsComment = text.slice(comma, member.offset).includes("//") && !/^,?\n/.test(text.slice(endOf(member)));
  const start = endsComment ? member.offset : spaceBefore(text, member.offset);
  return [deletion(comma, comma + 1), deletion(start, endOf(member))];
}

/** The edits that remove members, each with one comma. Comments stay. */
export function removeEdits(text: string, { children = [] }: Node, removed: ReadonlySet<Node>): Edit[] {
  const firstKept = children.findIndex((member) => !removed.has(member));
  return children.flatMap((member, place) => {
    if (!removed.has(member)) return [];
    const before = firstKept >= 0 && firstKept < place ? children[place - 1] : undefined;
    return before ? withCommaBefore(text, member, before) : withCommaAfter(text, member);
  });
}

/** Applies edits that do not overlap, in one pass. jsonc-parser's `applyEdits` copies the whole text for each edit. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  const pieces: string[] = [];
  let from = 0;
  for (const { offset, length, content } of edits.toSorted((a, b) => a.offset - b.offset)) {
    pieces.push(text.slice(from, offset), content);
    from = offset + length;
  }
  return pieces.join("") + text.slice(from);
}
