import type { PlacedDiagnostic, PlacedLabel } from "../place.ts";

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
