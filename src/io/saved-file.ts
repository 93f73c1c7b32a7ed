import { isUtf8 } from "node:buffer";
import { LIMITS } from "../base/limits.ts";
import type { SavedFile, Unreadable } from "../base/project-files.ts";
import { sourceFile } from "../base/source.ts";

/** The one place where the bytes of a source become text. */
export function savedFile(path: string, bytes: Buffer, maxBytes: number = LIMITS.sourceBytes): SavedFile | Unreadable {
  if (bytes.length > maxBytes) return { path, error: "too_large", text: "" };
  const saved = bytes.toString();
  const file = sourceFile(path, saved);
  // UTF-16 without a BOM is valid UTF-8 with a NUL beside each letter, so a NUL is rejected too.
  if (isUtf8(bytes) && !bytes.includes(0)) return { ...file, realPath: path, saved };
  return { path, error: "not_utf8", text: file.text.slice(0, file.text.search(/[\0\uFFFD]/)) };
}
