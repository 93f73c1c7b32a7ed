import type { Span } from "../base/source.ts";

export type Severity = "error" | "warning" | "note";

export interface Label {
  readonly span: Span;
  readonly text?: string;
}

/** Messages are one line in lower case, with the user's words in backticks. Advice goes in the hint. */
export interface Description {
  readonly message: string;
  /** Facts that support the message, such as a witness. */
  readonly notes?: readonly string[];
  readonly hint?: string;
}

export interface Diagnostic extends Description {
  readonly code: string;
  readonly severity: Severity;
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
  readonly code: string;
  readonly severity: Severity;
  /** The entry in docs/diagnostics.md, as Markdown. */
  readonly explanation: string;
  readonly describe: (facts: Facts) => Description;
}

type Place = Span | Label | undefined;

export type CatalogueEntry<Facts> = Definition<Facts> & ((facts: Facts, ...places: Place[]) => Diagnostic);

/** Makes a catalogue entry: a function from the facts and places of one case to its diagnostic. */
export function define<Facts>(definition: Definition<Facts>): CatalogueEntry<Facts> {
  const report = (facts: Facts, ...places: Place[]): Diagnostic => ({
    code: definition.code,
    severity: definition.severity,
    ...definition.describe(facts),
    labels: places.filter((place) => place !== undefined).map((place) => ("span" in place ? place : { span: place })),
  });
  return Object.assign(report, definition);
}

/** The span for a diagnostic about a whole file. */
export function startOf(file: string): Span {
  return { file, start: 0, end: 0 };
}

export function hasErrors(diagnostics: readonly Diagnostic[]): boolean {
  return diagnostics.some(({ severity }) => severity === "error");
}
