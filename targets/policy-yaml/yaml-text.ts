// Writes YAML in Prettier's style. The `yaml` package has another style, and is ten times as slow.
import { isRecord } from "../../src/base/collections.ts";

const WIDTH = 80;

/** Text that every version of YAML reads as a plain string, in block and in flow style. */
const PLAIN = /^(?!(?:null|true|false|yes|no|on|off|y|n)$)[A-Za-z_/](?:[\w./=$()*+|;-]|:(?=\w)| (?=[\w./$(*-]))*$/i;

/** Characters that YAML accepts only as an escape, or would read as a line end. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028\u2029\uFEFF\uFFFE\uFFFF]/u;

function escaped(text: string): string {
  const code = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(text).replace(new RegExp(UNPRINTABLE, "gu"), code);
}

function scalar(value: unknown): string {
  if (typeof value !== "string") return String(value);
  if (value.length < 1000 && PLAIN.test(value)) return value;
  if (UNPRINTABLE.test(value)) return escaped(value);
  return /["\\]/.test(value) ? `'${value.replaceAll("'", "''")}'` : `"${value}"`;
}

function fitsLiteralBlock(text: string): boolean {
  return text.includes("\n") && !UNPRINTABLE.test(text.replaceAll("\n", "")) && !/^\s|\s$|[^\S\n]\n/.test(text);
}

/** Turns the lines of a mapping into a list item, by putting `- ` in the indent of the first. */
function asItem(lines: readonly string[]): string[] {
  return [(lines[0] ?? "").replace(/ {2}(?! )/, "- ")].concat(lines.slice(1));
}

function listLines(head: string, items: readonly unknown[], indent: string): string[] {
  const flat = items.some(isRecord) ? undefined : `${head} [${items.map(scalar).join(", ")}]`;
  // Prettier counts the width of other scripts differently, and leaves a list that is not in brackets alone.
  if (flat && (items.length === 0 || (flat.length <= WIDTH && /^[ -~]*$/.test(flat)))) return [flat];
  const lines = (item: unknown): string[] =>
    isRecord(item) ? asItem(mappingLines(item, `${indent}    `)) : [`${indent}  - ${scalar(item)}`];
  return [head, ...items.flatMap(lines)];
}

function entryLines(key: string, value: unknown, indent: string): string[] {
  const head = `${indent}${scalar(key)}:`;
  if (Array.isArray(value)) return listLines(head, value, indent);
  if (isRecord(value)) {
    const lines = mappingLines(value, `${indent}  `);
    return lines.length > 0 ? [head, ...lines] : [`${head} {}`];
  }
  if (typeof value !== "string" || !fitsLiteralBlock(value)) return [`${head} ${scalar(value)}`];
  return [`${head} |-`, ...value.split("\n").map((line) => line && `${indent}  ${line}`)];
}

function mappingLines(mapping: object, indent: string): string[] {
  const lines: string[] = [];
  for (const key of Object.keys(mapping)) {
    const value = (mapping as Record<string, unknown>)[key];
    if (value !== undefined) for (const line of entryLines(key, value, indent)) lines.push(line);
  }
  return lines;
}

/** A top-level mapping. Keys whose value is undefined are left out. */
export function yamlMapping(mapping: object): string {
  return mappingLines(mapping, "").join("\n");
}

/** An item of a list that is the value of a top-level key. */
export function yamlItem(mapping: object): string {
  return asItem(mappingLines(mapping, "    ")).join("\n");
}
