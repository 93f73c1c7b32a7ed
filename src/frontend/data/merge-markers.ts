import { linesOutsideFences } from "../../base/text.ts";
import type { SourceFile } from "../../base/source.ts";
import { mergeConflict } from "../../diagnostics/catalogue/files.ts";
import type { Diagnostic } from "../../diagnostics/diagnostic.ts";

/** A marker inside a code fence is taken for an example. */
export function findMergeMarkers({ path, text }: SourceFile): Diagnostic | undefined {
  if (!text.includes("<<<<<<<")) return undefined;
  const marker = linesOutsideFences(text).find((line) => /^<{7}(?: |$)/.test(line.text));
  return marker && mergeConflict(undefined, { file: path, start: marker.start, end: marker.end });
}
