import type { Span } from "../../base/source.ts";

export type DataPath = readonly (string | number)[];

/** Where the value at a path stands, or its key. A path that leads nowhere gives the nearest place above it. */
export type SpanOf = (path: DataPath, part?: "key") => Span;

/** Parsed YAML or TOML that can say where each part of it was written. */
export interface Located<T = unknown> {
  readonly value: T;
  readonly spanOf: SpanOf;
}

export function spansBelow(spanOf: SpanOf, ...prefix: DataPath): SpanOf {
  return (path, part) => spanOf([...prefix, ...path], part);
}
