import type { Span } from "../base/source.ts";

export type Severity = "error" | "warning" | "note";

export interface Label {
  readonly span: Span;
  readonly text?: string;
}

/** Messages are one line in lower case, with the user's words in backticks. Advice goes in the hint. */
export interface Diagnostic {
  readonly code: string;
  readonly severity: Severity;
  readonly message: string;
  /** Facts that support the message, such as a witness. */
  readonly notes?: readonly string[];
  readonly hint?: string;
  /** The first label is the diagnostic's primary location. */
  readonly labels: readonly Label[];
}

/** The result of a phase. A phase continues after an error, so that one run reports all errors. */
export interface Checked<T> {
  readonly value: T;
  readonly diagnostics: readonly Diagnostic[];
}

/** The result of a phase that gives no value. */
export function failed(...diagnostics: readonly Diagnostic[]): Checked<undefined> {
  return { value: undefined, diagnostics };
}

interface Definition<Facts> {
  /** The entry in docs/diagnostics.md, as Markdown. */
  readonly explanation: string;
  readonly message: string | ((facts: Facts) => string);
  readonly notes?: (facts: Facts) => readonly string[];
  readonly hint?: string | ((facts: Facts) => string | undefined);
}

/** A function from the facts and the places of one case to its diagnostic. */
export interface CatalogueEntry<Facts> extends Pick<Diagnostic, "code" | "severity"> {
  (facts: Facts, ...places: (Span | Label | undefined)[]): Diagnostic;
  readonly explanation: string;
}

function definerOf(severity: Severity): <Facts>(code: string, definition: Definition<Facts>) => CatalogueEntry<Facts> {
  return <Facts>(code: string, { explanation, message, notes, hint }: Definition<Facts>) => {
    const report = (facts: Facts, ...places: (Span | Label | undefined)[]): Diagnostic => ({
      code,
      severity,
      message: typeof message === "function" ? message(facts) : message,
      notes: notes?.(facts),
      hint: typeof hint === "function" ? hint(facts) : hint,
      labels: places.filter((place) => place !== undefined).map((place) => ("span" in place ? place : { span: place })),
    });
    return Object.assign(report, { code, severity, explanation });
  };
}

export const defineError = definerOf("error");
export const defineWarning = definerOf("warning");
export const defineNote = definerOf("note");

/** The span for a diagnostic about a whole file. */
export function startOf(file: string): Span {
  return { file, start: 0, end: 0 };
}

export function hasErrors(diagnostics: readonly Diagnostic[]): boolean {
  return diagnostics.some(({ severity }) => severity === "error");
}
