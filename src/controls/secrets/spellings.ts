import fs from "node:fs";
import path from "node:path";

/**
 * The paths on disk that read as this absolute one. Git's output and our arguments are decoded as UTF-8, which puts U+FFFD
 * for any other byte, so such a name is looked up in its folder.
 */
export function spellingsOf(file: string): Buffer[] {
  if (!file.includes("\uFFFD")) return fs.existsSync(file) ? [Buffer.from(file)] : [];
  const name = path.basename(file);
  return spellingsOf(path.dirname(file))
    .filter((folder) => fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    .flatMap((folder) =>
      fs
        .readdirSync(folder, "buffer")
        .filter((entry) => entry.toString() === name)
        .map((entry) => Buffer.concat([folder, Buffer.from(path.sep), entry])),
    );
}
