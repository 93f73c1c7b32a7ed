import fs from "node:fs";
import path from "node:path";
import writeFileAtomic from "write-file-atomic";

/** Replaces a file whole or not at all, and makes its folder. A link is written through, and stays a link. */
export function writeAtomically(
  file: string,
  content: string | Buffer,
  options: { readonly mode?: number; readonly fsync?: boolean } = {},
): void {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  writeFileAtomic.sync(file, content, { ...options });
}
