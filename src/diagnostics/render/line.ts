import type { PlacedDiagnostic, PlacedLabel } from "../place.ts";

export function shownPlace({ file, start }: PlacedLabel): string {
  return `${file}:${start.line}:${start.column}`;
}

/** For where there is room for one line only, such as a hook's reply. */
export function inOneLine({ labels: [place], message, hint }: PlacedDiagnostic): string {
  return `${place ? `${shownPlace(place)}: ` : ""}${message}${hint ? `; ${hint}` : ""}`;
}
