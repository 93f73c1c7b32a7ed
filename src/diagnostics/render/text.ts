import { codeFrameColumns } from "@babel/code-frame";
import { bold, cyan, dim, red, yellow } from "../../base/style.ts";
import { clipped, counted } from "../../base/text.ts";
import { type PlacedDiagnostic, type PlacedLabel, shownPlace } from "../place.ts";

const COLOURS = { error: red, warning: yellow, note: cyan };
const MAX_SHOWN = 100;
const MAX_LINE_WIDTH = 160;
const MAX_MESSAGE_LENGTH = 1000;

function frameOf({ start, end, excerpt, text }: PlacedLabel): string[] {
  if (excerpt.length === 0 || start.column >= MAX_LINE_WIDTH) return [];
  // code-frame treats U+2028 and U+2029 as line ends, and our line numbers do not.
  const lines = excerpt.map((line) => clipped(line, MAX_LINE_WIDTH).replace(/[\u2028\u2029]/g, " "));
  const isOneLine = start.line === end.line;
  const location = isOneLine
    ? { start, end: { line: end.line, column: Math.min(end.column, MAX_LINE_WIDTH) } }
    : { start: { line: start.line }, end: { line: start.line + lines.length - 1 } };
  const options = { startLine: start.line, linesAbove: 0, linesBelow: 0, message: isOneLine ? text : undefined };
  return codeFrameColumns(lines.join("\n"), location, options).split("\n");
}

function showLabel(label: PlacedLabel): string[] {
  const frame = frameOf(label);
  const isCaptioned = frame.length > 0 && label.start.line === label.end.line;
  const caption = label.text && !isCaptioned ? ` (${label.text})` : "";
  return [`${dim("-->")} ${shownPlace(label)}${caption}`, ...frame];
}

function showDiagnostic({ code, severity, message, labels, notes = [], hint }: PlacedDiagnostic): string {
  const details = [
    ...labels.flatMap(showLabel),
    ...notes.map((note) => `${dim("=")} ${clipped(note, MAX_MESSAGE_LENGTH)}`),
    ...(hint ? [`${bold("hint")}: ${clipped(hint, MAX_MESSAGE_LENGTH)}`] : []),
  ];
  const heading = bold(`${COLOURS[severity](`${severity}[${code}]`)}: ${clipped(message, MAX_MESSAGE_LENGTH)}`);
  return [heading, ...details.map((line) => `  ${line}`), ""].join("\n");
}

export function asText(diagnostics: readonly PlacedDiagnostic[]): string {
  const hidden = diagnostics.length - MAX_SHOWN;
  const shown = diagnostics.slice(0, MAX_SHOWN).map(showDiagnostic);
  return [...shown, ...(hidden > 0 ? [`${counted(hidden, "more finding")}; --json lists them all.\n`] : [])].join("\n");
}
