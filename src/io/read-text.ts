import fs from "node:fs";
import { buffer } from "node:stream/consumers";
import { UserError } from "../base/errors.ts";
import { errorCode, readStdin } from "./files.ts";
import { savedFile } from "./saved-file.ts";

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
