import type { Unreadable } from "../base/project-files.ts";
import type { SourceFile } from "../base/source.ts";
import { linesOutsideFences } from "../base/text.ts";
import { inaccessibleFile, limitExceeded, mergeConflict, notUtf8, outsideProject } from "./catalogue/files.ts";
import { type Diagnostic, startOf } from "./diagnostic.ts";

export function whyUnreadable({ path, error, text }: Unreadable): Diagnostic {
  switch (error) {
    case "too_large":
      return limitExceeded({ limit: "sourceBytes" }, startOf(path));
    case "outside_project":
      return outsideProject({ path }, startOf(path));
    case "inaccessible":
      return inaccessibleFile({ path }, startOf(path));
    case "not_utf8":
      return notUtf8(undefined, { file: path, start: text.length, end: text.length });
  }
}

/** Reports the first merge conflict marker. One inside a code fence is treated as an example. */
export function findMergeMarkers({ path, text }: SourceFile): Diagnostic | undefined {
  if (!text.includes("<<<<<<<")) return undefined;
  const marker = linesOutsideFences(text).find((line) => /^<{7}(?: |$)/.test(line.text));
  return marker && mergeConflict(undefined, { file: path, start: marker.start, end: marker.end });
}
