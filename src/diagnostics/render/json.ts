import type { Severity } from "../diagnostic.ts";
import type { PlacedDiagnostic, PlacedLabel } from "../place.ts";

/** Lines and columns count from 1. */
export interface SourceLocation {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

export interface ReportedDiagnostic extends SourceLocation {
  /** Stable from one release to the next. */
  readonly code: string;
  readonly severity: Severity;
  readonly message: string;
  readonly notes: readonly string[];
  readonly hint?: string;
  /** The secondary locations, such as the second rule of a conflict. */
  readonly related: readonly SourceLocation[];
}

function locationOf(label: PlacedLabel | undefined): SourceLocation {
  return { file: label?.file ?? "", line: label?.start.line ?? 1, column: label?.start.column ?? 1 };
}

export function asJson({ code, severity, message, notes = [], hint, labels }: PlacedDiagnostic): ReportedDiagnostic {
  return { code, severity, message, ...locationOf(labels[0]), notes, hint, related: labels.slice(1).map(locationOf) };
}
