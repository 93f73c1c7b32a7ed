import fs from "node:fs";
import { buffer } from "node:stream/consumers";
import { Failure } from "../base/failure.ts";
import { decodeText, errorCode, readStdin } from "./files.ts";

function textOf(bytes: Buffer | undefined, name: string, mostBytes: number): string {
  if (!bytes || bytes.length > mostBytes) throw new Failure("too_large", `${name} is larger than ${mostBytes} bytes`);
  const wrongEncoding = new Failure("wrong_encoding", `${name} is not UTF-8 text; save it as UTF-8`);
  // UTF-16 without a BOM would decode, with a NUL beside each letter.
  if (bytes.includes(0)) throw wrongEncoding;
  try {
    return decodeText(bytes);
  } catch {
    throw wrongEncoding;
  }
}

/** Undefined where there is no such file. Reading stops one byte past the limit, so a pipe or a device is safe. */
export async function readText(file: string, mostBytes: number): Promise<string | undefined> {
  const bytes = await buffer(fs.createReadStream(file, { end: mostBytes })).catch((error: unknown) => {
    if (errorCode(error) === "ENOENT") return undefined;
    throw new Failure(
      "io_error",
      `cannot read ${file}: ${errorCode(error) === "EISDIR" ? "it is a folder" : errorCode(error)}`,
    );
  });
  return bytes && textOf(bytes, file, mostBytes);
}

export function readStdinText(mostBytes: number): string {
  return textOf(readStdin(mostBytes), "standard input", mostBytes);
}
