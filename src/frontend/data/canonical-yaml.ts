// A fast reader for YAML in exactly the layout that `policy sync` writes. It takes a tenth of the time and memory of the
// `yaml` package, and declines any other text, which that package then reads. A property test holds the two equal.

export interface TextRange {
  readonly start: number;
  readonly end: number;
}

export interface CanonicalYaml {
  readonly value: Record<string, unknown>;
  /** Each comment, without its `#`. */
  readonly comments: readonly { readonly text: string; readonly offset: number }[];
  /** For each top-level key: where it is, and where the mappings in its list are. */
  readonly ranges: ReadonlyMap<string, { readonly key: TextRange; readonly items: readonly TextRange[] }>;
}

const PLAIN = String.raw`[A-Za-z_/](?:[\w./=$()*+|;-]|:(?=\w)| (?=[\w./$(*-]))*`;
const NUMBER = String.raw`-?(?:0|[1-9]\d{0,14})(?:\.\d{1,15})?`;
const SCALAR = String.raw`${PLAIN}|${NUMBER}|"(?:[^"\\]|\\["\\nrt]|\\u[\da-f]{4})*"|'(?:[^']|'')*'`;
const WHOLE_SCALAR = new RegExp(`^(?:${SCALAR})$`);
const ENTRY = new RegExp(`^(${SCALAR}):(?: (.+))?$`);
const FLOW_ITEM = new RegExp(`(${SCALAR})(?:, (?!$)|$)`, "y");

/** Control characters, tabs among them, and what some YAML versions take for a line end. */
const SPECIAL_CHARACTER = /[^\n -~\u00A0-\u2027\u202A-\uFEFE\uFF00-\uFFFD]/;
const MAX_INDENT = 20;
const MAX_KEY_LENGTH = 1000;
const MAX_LINE_LENGTH = 100_000;

class NotCanonical extends Error {}

function expect(condition: unknown): asserts condition {
  if (!condition) throw new NotCanonical();
}

/** `text` has matched `SCALAR`. */
function scalarOf(text: string): string | number | boolean {
  if (text.startsWith('"')) return JSON.parse(text) as string;
  if (text.startsWith("'")) return text.slice(1, -1).replaceAll("''", "'");
  if (text === "true" || text === "false") return text === "true";
  expect(!/^(?:null|true|false)$/i.test(text));
  return /^[-\d]/.test(text) ? Number(text) : text;
}

function inlineValueOf(text: string): unknown {
  if (text === "{}") return {};
  if (WHOLE_SCALAR.test(text)) return scalarOf(text);
  expect(text.startsWith("[") && text.endsWith("]"));
  const [inner, items]: [string, unknown[]] = [text.slice(1, -1), []];
  for (FLOW_ITEM.lastIndex = 0; FLOW_ITEM.lastIndex < inner.length; ) {
    const item = FLOW_ITEM.exec(inner)?.[1];
    expect(item);
    items.push(scalarOf(item));
  }
  return items;
}

/** Reads a line at a time. A line that no mapping or list takes is left over, and then the text is declined. */
class Reader {
  private readonly comments: { text: string; offset: number }[] = [];
  private readonly ranges = new Map<string, { key: TextRange; items: TextRange[] }>();
  /** The current line, with its offset and its number of leading spaces. The indent of a blank line is -1. */
  private line = "";
  private offset = -1;
  private indent = -1;

  constructor(
    private readonly text: string,
    private readonly textKeys: ReadonlySet<string>,
  ) {}

  document(): CanonicalYaml {
    this.advance();
    this.readComments(0);
    expect(this.indent === 0);
    const value = this.mapping(0);
    expect(this.offset === this.text.length);
    return { value, comments: this.comments, ranges: this.ranges };
  }

  private advance(): void {
    this.offset += this.line.length + 1;
    const end = this.text.indexOf("\n", this.offset);
    this.line = end < 0 ? "" : this.text.slice(this.offset, end);
    expect(this.line.length <= MAX_LINE_LENGTH);
    this.indent = this.line.search(/[^ ]/);
  }

  private readComments(indent: number): void {
    for (; this.indent === indent && this.line[indent] === "#"; this.advance()) {
      this.comments.push({ text: this.line.slice(indent + 1), offset: this.offset + indent });
    }
  }

  /** The first key starts at `column` of the current line, which in a list is after the dash. */
  private mapping(column: number): Record<string, unknown> {
    expect(column <= MAX_INDENT);
    const mapping: Record<string, unknown> = {};
    do {
      const entry = ENTRY.exec(this.line.slice(column));
      const [written = "", inline] = [entry?.[1], entry?.[2]];
      expect(entry && written.length <= MAX_KEY_LENGTH);
      const key = scalarOf(written);
      expect(typeof key === "string" && !(key in mapping) && key !== "<<");
      const items: TextRange[] = [];
      if (column === 0) this.ranges.set(key, { key: { start: this.offset, end: this.offset + written.length }, items });
      this.advance();
      if (inline === undefined) mapping[key] = this.collection(column + 2, items);
      else mapping[key] = inline === "|-" ? this.literalBlock(column + 2) : inlineValueOf(inline);
      expect(typeof mapping[key] !== "number" || !this.textKeys.has(key));
    } while (this.indent === column);
    return mapping;
  }

  private collection(indent: number, ranges: TextRange[]): unknown {
    expect(this.indent === indent);
    if (this.line[indent] !== "-" && this.line[indent] !== "#") return this.mapping(indent);
    const items: unknown[] = [];
    while (this.indent === indent) {
      if (indent === 2) this.readComments(indent);
      expect(this.indent === indent && this.line.startsWith("- ", indent));
      const [start, text] = [this.offset + indent + 2, this.line.slice(indent + 2)];
      if (WHOLE_SCALAR.test(text)) {
        items.push(scalarOf(text));
        this.advance();
      } else {
        items.push(this.mapping(indent + 2));
        ranges[items.length - 1] = { start, end: this.offset };
      }
    }
    return items;
  }

  private literalBlock(indent: number): string {
    expect(this.indent === indent);
    const lines: string[] = [];
    for (; this.indent >= indent || (this.line === "" && this.offset < this.text.length); this.advance()) {
      lines.push(this.line.slice(indent));
    }
    expect(lines.at(-1) !== "");
    return lines.join("\n");
  }
}

/** Undefined for any other layout, and where one of `textKeys` has a number, whose spelling would be lost. */
export function readCanonicalYaml(text: string, textKeys: ReadonlySet<string>): CanonicalYaml | undefined {
  if (!text.endsWith("\n") || SPECIAL_CHARACTER.test(text)) return undefined;
  try {
    return new Reader(text, textKeys).document();
  } catch (error) {
    if (error instanceof NotCanonical) return undefined;
    throw error;
  }
}
