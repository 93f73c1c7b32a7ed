import type { Unreadable } from "../base/project-files.ts";
import { inaccessibleFile, limitExceeded, notUtf8, outsideProject } from "./catalogue/files.ts";
import { type Diagnostic, startOf } from "./diagnostic.ts";

export function whyUnreadable({ path, error: fault, text }: Unreadable): Diagnostic {
  switch (fault) {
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
