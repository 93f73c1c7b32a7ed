import type { PlacedDiagnostic, PlacedLabel } from "../place.ts";

export function shownPlace({ file, start }: PlacedLabel): string {
  return `${file}:${start.line}:${start.column}`;
}

/** For where there is room for one line only, such as a hook's reply. */
export function inOneLine({ labels: [place], message, hint }: PlacedDiagnostic): string {
  return `${place ? `${shownPlace(place)}: ` : ""}${message}${hint ? `; ${hint}` : ""}`;
}

/** All that it says, for a format that has the first place in fields of its own. */
export function inFull({ message, labels, notes = [], hint }: PlacedDiagnostic): string {
  const others = labels.slice(1).map((label) => `see also ${shownPlace(label)}`);
  return [message, ...others, ...notes, ...(hint ? [`hint: ${hint}`] : [])].join("\n");
}
