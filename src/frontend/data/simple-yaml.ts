// A fast reader for the simple YAML that `policy sync` writes and that most people type: an indent of two spaces, and
// each value on one line or in a `|-` block. It declines any other text, and all that is invalid, which the `yaml`
// package then reads. test/property/simple-yaml.test.ts holds the two equal.

export interface TextRange {
  readonly start: number;
  readonly end: number;
}

export interface SimpleYaml {
  readonly value: Record<string, unknown>;
  /** Each comment, without its `#`. */
  readonly comments: readonly { readonly text: string; readonly offset: number }[];
  /** For each top-level key: where it is, and where the mappings in its list are. */
  readonly ranges: ReadonlyMap<string, { readonly key: TextRange; readonly items: readonly TextRange[] }>;
}

const WORDS = String.raw`[A-Za-z_/](?:[\w./=$()*+|;-]|:(?=\w)| (?=[\w./$(*-]))*`;
const NUMBER = String.raw`-?(?:0|[1-9]\d{0,14})(?:\.\d{1,15})?`;
const QUOTED = String.raw`"(?:[^"\\]|\\["\\nrt]|\\u[\da-f]{4})*"|'(?:[^']|'')*'`;
const SCALAR = new RegExp(`${WORDS}|${NUMBER}|${QUOTED}`, "y");
const KEY = new RegExp(`(?:${WORDS}):(?= |$)|(?:${QUOTED}):`, "y");
/** Outside brackets, a value with no quotes may also hold commas, brackets and quotes. */
const SENTENCE = /[A-Za-z_/](?:[^ :\u00A0]|:(?=[^ ])| +(?=[^ #]))*$/y;

/** Control characters, tabs among them, and what some YAML versions take for a line end. */
const SPECIAL_CHARACTER = /[^\n -~\u00A0-\u2027\u202A-\uFEFE\uFF00-\uFFFD]/;
const MAX_INDENT = 20;
const MAX_BRACKET_DEPTH = 5;
const MAX_KEY_LENGTH = 1000;
const MAX_LINE_LENGTH = 100_000;

class NotSimple extends Error {}

function expect(condition: unknown): asserts condition {
  if (!condition) throw new NotSimple();
}

function scalarOf(text: string): string | number | boolean {
  if (text[0] === '"') return text.includes("\\") ? (JSON.parse(text) as string) : text.slice(1, -1);
  if (text[0] === "'") return text.slice(1, -1).replaceAll("''", "'");
  if (text === "true" || text === "false") return text === "true";
  expect(!/^(?:null|true|false)$/i.test(text));
  return /^[-\d]/.test(text) ? Number(text) : text;
}

/** Reads a line at a time. A line that no mapping or list takes is left over, and then the text is declined. */
class Reader {
  private readonly comments: { text: string; offset: number }[] = [];
  private readonly ranges = new Map<string, { key: TextRange; items: TextRange[] }>();
  /** The current line, its offset in the text, its indent (-1 if it is blank), and how much of it has been read. */
  private line = "";
  private offset: number;
  private indent = -1;
  private column = 0;
  /** The offset after the last line that held a value. */
  private valuesEnd = 0;

  constructor(
    private readonly text: string,
    start: number,
    private readonly textKeys: ReadonlySet<string>,
  ) {
    this.offset = start - 1;
  }

  document(): SimpleYaml {
    this.nextEntry();
    expect(this.indent === 0);
    const value = this.mapping();
    expect(this.offset === this.text.length);
    return { value, comments: this.comments, ranges: this.ranges };
  }

  private nextLine(): void {
    this.offset += this.line.length + 1;
    this.line = this.text.slice(this.offset, Math.max(this.offset, this.text.indexOf("\n", this.offset)));
    expect(this.line.length <= MAX_LINE_LENGTH);
    this.indent = this.column = this.line.search(/[^ ]/);
  }

  /** Goes on past blank lines and comments. An indented comment could count as part of the value before it. */
  private nextEntry(): void {
    this.valuesEnd = this.offset + this.line.length + 1;
    for (this.nextLine(); this.offset < this.text.length; this.nextLine()) {
      if (this.line === "") continue;
      if (this.line[this.indent] !== "#") return;
      expect(this.indent <= 2);
      this.comments.push({ text: this.line.slice(this.indent + 1), offset: this.offset + this.indent });
    }
  }

  private take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.column;
    if (!pattern.test(this.line)) return undefined;
    return this.line.slice(this.column, (this.column = pattern.lastIndex));
  }

  /** Takes a sign with the spaces around it. */
  private takeSign(sign: string): boolean {
    while (this.line[this.column] === " ") this.column += 1;
    if (this.line[this.column] !== sign) return false;
    do this.column += 1;
    while (this.line[this.column] === " ");
    return true;
  }

  /** Reads a key, and adds it to `mapping` with the value that `readValue` then reads. */
  private entry(mapping: Record<string, unknown>, readValue: (key: string) => unknown): void {
    const written = this.take(KEY);
    expect(written !== undefined && written.length <= MAX_KEY_LENGTH);
    const key = scalarOf(written.slice(0, -1));
    expect(typeof key === "string" && !(key in mapping) && key !== "<<");
    const value = (mapping[key] = readValue(key));
    expect(typeof value !== "number" || !this.textKeys.has(key));
  }

  private inlineValue(depth: number): unknown {
    expect(depth <= MAX_BRACKET_DEPTH);
    if (this.takeSign("[")) {
      const items: unknown[] = [];
      this.itemsUpTo("]", () => items.push(this.inlineValue(depth + 1)));
      return items;
    }
    if (this.takeSign("{")) {
      const mapping = {};
      this.itemsUpTo("}", () => this.entry(mapping, () => this.inlineValue(depth + 1)));
      return mapping;
    }
    const text = (depth === 0 ? this.take(SENTENCE) : undefined) ?? this.take(SCALAR);
    expect(text !== undefined);
    return scalarOf(text);
  }

  private itemsUpTo(close: string, readItem: () => void): void {
    if (this.takeSign(close)) return;
    do readItem();
    while (this.takeSign(","));
    expect(this.takeSign(close));
  }

  private restOfLine(): unknown {
    const value = this.inlineValue(0);
    expect(this.column === this.line.length && !this.line.endsWith(" "));
    this.nextEntry();
    return value;
  }

  /** The first key starts at the current column, which in a list is after the dash. */
  private mapping(): Record<string, unknown> {
    const indent = this.column;
    expect(indent <= MAX_INDENT);
    const mapping = {};
    const readValue = (key: string): unknown => {
      const items: TextRange[] = [];
      if (indent === 0)
        this.ranges.set(key, { key: { start: this.offset, end: this.offset + this.column - 1 }, items });
      if (this.column === this.line.length) return this.collection(indent + 2, items);
      expect(this.line[this.column] === " ");
      return this.line.slice(this.column) === " |-" ? this.literalBlock(indent + 2) : this.restOfLine();
    };
    do this.entry(mapping, readValue);
    while (this.indent === indent);
    return mapping;
  }

  private collection(indent: number, ranges: TextRange[]): unknown {
    this.nextEntry();
    expect(this.indent === indent);
    if (this.line[indent] !== "-") return this.mapping();
    const items: unknown[] = [];
    while (this.indent === indent) {
      expect(this.takeSign("-") && this.column === indent + 2);
      const start = this.offset + this.column;
      const isInBraces = this.line[this.column] === "{";
      const isBlock = this.take(KEY) !== undefined;
      this.column = indent + 2;
      items.push(isBlock ? this.mapping() : this.restOfLine());
      if (isBlock || isInBraces) ranges[items.length - 1] = { start, end: this.valuesEnd - Number(isInBraces) };
    }
    return items;
  }

  private literalBlock(indent: number): string {
    this.nextLine();
    expect(this.indent === indent);
    const lines: string[] = [];
    for (; this.indent >= indent || (this.line === "" && this.offset < this.text.length); this.nextLine()) {
      lines.push(this.line.slice(indent));
    }
    expect(lines.at(-1) !== "");
    // The line after the block has been read too early.
    [this.line, this.offset] = ["", this.offset - 1];
    this.nextEntry();
    return lines.join("\n");
  }
}

/** Reads `text` from `start`. It also declines where one of `textKeys` has a number, whose spelling would be lost. */
export function readSimpleYaml(text: string, start: number, textKeys: ReadonlySet<string>): SimpleYaml | undefined {
  if (!text.endsWith("\n") || SPECIAL_CHARACTER.test(text)) return undefined;
  try {
    return new Reader(text, start, textKeys).document();
  } catch (error) {
    if (error instanceof NotSimple) return undefined;
    throw error;
  }
}
