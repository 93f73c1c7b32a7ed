import { compareText, memoised } from "../base/collections.ts";
import { type Position, positionsIn } from "../base/source.ts";
import type { Diagnostic, Label } from "./diagnostic.ts";

export interface PlacedLabel {
  readonly file: string;
  readonly start: Position;
  readonly end: Position;
  readonly text?: string;
  /** The first few lines that the label covers. Empty for a label on a whole file. */
  readonly excerpt: readonly string[];
}

/** A diagnostic that can be shown without its files. */
export interface PlacedDiagnostic extends Omit<Diagnostic, "labels"> {
  readonly labels: readonly PlacedLabel[];
}

const MAX_LINES = 6;
const RANK = { error: 0, warning: 1, note: 2 };

function labelPlacer(text: string): (label: Label) => PlacedLabel {
  const positionOf = positionsIn(text);
  return ({ span, text: caption }) => {
    // The span of a YAML block includes trailing blank lines. Leave them out.
    let last = Math.min(span.end, text.length);
    while (last > span.start && /\s/.test(text.charAt(last - 1))) last -= 1;
    const [start, end] = [positionOf(span.start), positionOf(last)];
    const lines = span.end === 0 ? 0 : Math.min(end.line - start.line + 1, MAX_LINES);
    const excerpt = text.slice(span.start - start.column + 1).split("\n", lines);
    return { file: span.file, start, end, text: caption, excerpt };
  };
}

function byPlace(a: PlacedDiagnostic, b: PlacedDiagnostic): number {
  const [first, second] = [a.labels[0], b.labels[0]];
  return (
    RANK[a.severity] - RANK[b.severity] ||
    compareText(first?.file ?? "", second?.file ?? "") ||
    (first?.start.line ?? 0) - (second?.start.line ?? 0)
  );
}

/** Turns offsets into lines and columns, and puts the errors first. */
export function placeDiagnostics(
  diagnostics: readonly Diagnostic[],
  textOf: (file: string) => string | undefined,
): PlacedDiagnostic[] {
  const placerFor = memoised((file: string) => labelPlacer(textOf(file) ?? ""));
  return diagnostics
    .map((each) => ({ ...each, labels: each.labels.map((label) => placerFor(label.span.file)(label)) }))
    .toSorted(byPlace);
}

export function shownPlace({ file, start }: PlacedLabel): string {
  return `${file}:${start.line}:${start.column}`;
}

/** A diagnostic on one line, as in a hook's reply. */
export function inOneLine({ labels: [place], message, hint }: PlacedDiagnostic): string {
  return `${place ? `${shownPlace(place)}: ` : ""}${message}${hint ? `; ${hint}` : ""}`;
}

/** The whole text of a diagnostic, for a format that has separate fields for the primary location. */
export function inFull({ message, labels, notes = [], hint }: PlacedDiagnostic): string {
  const others = labels.slice(1).map((label) => `see also ${shownPlace(label)}`);
  return [message, ...others, ...notes, ...(hint ? [`hint: ${hint}`] : [])].join("\n");
}
