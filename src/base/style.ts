// Styled text holds a marker in place of the escape character. `printable` turns only that marker into an escape, so a
// user's text cannot control the terminal. The marker is random, so that no file can contain it, and global, because
// each bundle has its own copy of this module.
const shared = globalThis as Record<symbol, string | undefined>;
const ESCAPE_MARKER = (shared[Symbol.for("policy-compiler.style")] ??= `\uFDD0${Math.random().toString(36).slice(2)}[`);
// Spelt out, since looking up `\p{Cc}` would slow every start.
const CONTROL = /[^\n\t -~\u00A0-\u2029\u202F-\u2065\u206A-\uFDCF\uFDD1-\uFFFF]/g;

const style =
  (open: number, close: number) =>
  (text: string): string =>
    `${ESCAPE_MARKER}${open}m${text}${ESCAPE_MARKER}${close}m`;

export const bold = style(1, 22);
export const dim = style(2, 22);
export const red = style(31, 39);
export const green = style(32, 39);
export const yellow = style(33, 39);
export const cyan = style(36, 39);

/** Writes control characters as `\uXXXX`, which reads the same in JSON, YAML and on a terminal. */
export function escapeControls(text: string): string {
  // V8 compiles an expression to machine code for `replace`, which costs the hook more than this search.
  if (text.search(CONTROL) < 0) return text;
  return text.replace(CONTROL, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function printable(text: string, colour: boolean): string {
  const [plain = "", ...styled] = text.split(ESCAPE_MARKER).map(escapeControls);
  return plain + styled.map((part) => (colour ? `\u001B[${part}` : part.slice(part.indexOf("m") + 1))).join("");
}

/** Lays rows out in columns. The first row is the heading. */
export function table(rows: readonly (readonly string[])[]): string {
  const widthOf = (cell = ""): number => printable(cell, false).length;
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((widest, row) => Math.max(widest, widthOf(row[column])), 0),
  );
  const pad = (cell: string, column: number): string => cell + " ".repeat((widths[column] ?? 0) - widthOf(cell));
  return rows
    .map((row) => row.map(pad).join("  ").trimEnd())
    .map((line, index) => (index === 0 ? bold(line) : line))
    .join("\n");
}
