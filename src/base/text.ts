/** "1 rule", "2 rules". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

/** "a, b and c". */
export function joined(items: readonly string[], conjunction: "and" | "or" = "and"): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}

/** Wraps a user's text in backticks, for a message. */
export function quoted(text: string): string {
  return `\`${text}\``;
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

export function clipped(text: string, max: number): string {
  return text.length <= max ? text : `${text.slice(0, max - 1)}…`;
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** Orders versions by their numbers, so that `1.10` comes after `1.9`, and `1.2` equals `1.2.0`. */
export function compareVersions(a: string, b: string): number {
  const numbersOf = (version: string): number[] => (/\d+(?:\.\d+)*/.exec(version)?.[0] ?? "").split(".").map(Number);
  const [first, second] = [numbersOf(a), numbersOf(b)];
  return [0, 1, 2].map((at) => (first[at] ?? 0) - (second[at] ?? 0)).find((gap) => gap !== 0) ?? 0;
}

/** Splits NUL-separated output, such as git prints under `-z`. */
export function splitOnNul(output: string): string[] {
  return output.split("\0").filter((name) => name !== "");
}

export interface Line {
  readonly text: string;
  readonly start: number;
  /** The offset of the line's terminator. */
  readonly end: number;
}

export function linesOf(text: string): Line[] {
  return Array.from(text.matchAll(/(?<![^\r\n])[^\r\n]+/g), ({ 0: line, index }) => ({
    text: line,
    start: index,
    end: index + line.length,
  }));
}

function scanFences(text: string): { readonly lines: Line[]; readonly unclosed?: Line } {
  const lines: Line[] = [];
  let open: { readonly fence: string; readonly from: number } | undefined;
  for (const line of linesOf(text)) {
    const [, fence, info = ""] = /^[\s]*(?:[-*+] +|\d+[.)] +)?(`{3,}|~{3,})(.*)/s.exec(line.text) ?? [];
    lines.push(line);
    if (fence === undefined) continue;
    if (!open) open = info.includes("`") ? undefined : { fence, from: lines.length - 1 };
    else if (fence.startsWith(open.fence) && info.trim() === "") [lines.length, open] = [open.from, undefined];
  }
  return { lines, unclosed: open && lines[open.from] };
}

/** The lines of Markdown that are neither empty nor in a code fence. A fence that is never closed hides nothing. */
export function linesOutsideFences(text: string): Line[] {
  return scanFences(text).lines;
}

/** The line that opens a code fence which runs to the end of the text. */
export function unclosedFence(text: string): Line | undefined {
  return scanFences(text).unclosed;
}

/** Replaces a range with spaces, so that a parser skips it while every offset and line number stays the same. */
export function blanked(text: string, start: number, end: number): string {
  const pieces = [text.slice(0, start)];
  // In one call, `replace` would hold all the lines of a huge file at once.
  for (let at = start; at < end; at += 65_536) {
    pieces.push(text.slice(at, Math.min(end, at + 65_536)).replace(/[^\n]+/g, (line) => " ".repeat(line.length)));
  }
  return pieces.join("") + text.slice(end);
}

/** The lines of Markdown that are in neither a code fence nor an HTML comment that starts a line. */
export function linesOfProse(text: string): Line[] {
  const lastClose = text.lastIndexOf("-->");
  let inComment = false;
  return linesOutsideFences(text).filter((line) => {
    const isHidden = inComment || (/^ {0,3}<!--/.test(line.text) && line.start < lastClose);
    inComment = isHidden && !line.text.includes("-->");
    return !isHidden;
  });
}

/** Undefined for text that is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The words of a list that is written over several lines. A regular expression would cost the hook more to compile. */
export function listedWords(list: string): string[] {
  return list.replaceAll("\n", " ").split(" ").filter(Boolean);
}

/** What stands in place of text that is left out. */
export const OMITTED = "…";
