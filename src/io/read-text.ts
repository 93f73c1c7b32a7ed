// Turns the bytes of a file, or of standard input, into text.
import { isUtf8 } from "node:buffer";
import fs from "node:fs";
import { buffer } from "node:stream/consumers";
import { UserError } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import type { SavedFile, Unreadable } from "../base/project-files.ts";
import { sourceFile } from "../base/source.ts";
import { errorCode, readStdin } from "./files.ts";

/** The one place where the bytes of a source become text. */
export function savedFile(path: string, bytes: Buffer, maxBytes: number = LIMITS.sourceBytes): SavedFile | Unreadable {
  if (bytes.length > maxBytes) return { path, error: "too_large", text: "" };
  const saved = bytes.toString();
  const file = sourceFile(path, saved);
  // UTF-16 without a BOM is valid UTF-8 with a NUL beside each letter, so a NUL is rejected too.
  if (isUtf8(bytes) && !bytes.includes(0)) return { ...file, realPath: path, saved };
  return { path, error: "not_utf8", text: file.text.slice(0, file.text.search(/[\0\uFFFD]/)) };
}

function textOf(bytes: Buffer | undefined, name: string, maxBytes: number): string {
  if (!bytes || bytes.length > maxBytes) throw new UserError("too_large", `${name} is larger than ${maxBytes} bytes`);
  const file = savedFile(name, bytes, maxBytes);
  if (file.error) throw new UserError("wrong_encoding", `${name} is not UTF-8 text; save it as UTF-8`);
  return file.saved.replace(/^\uFEFF/, "");
}

/** Undefined where there is no such file. Reading stops one byte past the limit, so a pipe or a device is safe. */
export async function readText(file: string, maxBytes: number): Promise<string | undefined> {
  const bytes = await buffer(fs.createReadStream(file, { end: maxBytes })).catch((error: unknown) => {
    if (errorCode(error) === "ENOENT") return undefined;
    throw new UserError(
      "io_error",
      `cannot read ${file}: ${errorCode(error) === "EISDIR" ? "it is a folder" : errorCode(error)}`,
    );
  });
  return bytes && textOf(bytes, file, maxBytes);
}

export function readStdinText(maxBytes: number): string {
  return textOf(readStdin(maxBytes), "standard input", maxBytes);
}
