import type { Span } from "../../base/source.ts";

export type DataPath = readonly (string | number)[];

/** The span of the value at a path, or of its key. A missing path gives the span of its nearest ancestor. */
export type SpanOf = (path: DataPath, part?: "key") => Span;

/** Parsed YAML or TOML, with the source span of each part. */
export interface Located<T = unknown> {
  readonly value: T;
  readonly spanOf: SpanOf;
}

export function spansBelow(spanOf: SpanOf, ...prefix: DataPath): SpanOf {
  return (path, part) => spanOf([...prefix, ...path], part);
}
