import fs from "node:fs";
import path from "node:path";
import { groupBy } from "../../base/collections.ts";
import { readBlobs } from "../../io/git.lazy.ts";

/** A larger file could not be scanned in the time that a host gives its hook. */
export const MAX_MEGABYTES = 256;
const MAX_BYTES = MAX_MEGABYTES * 2 ** 20;

/** One version of a file. */
export interface ScannedVersion {
  /** Absolute. */
  readonly file: string;
  /** The git blob that holds this version. Without one, the file is read from disk. */
  readonly blob?: { readonly top: string; readonly id: string };
  /** The file on disk that this one is about to be copied from. */
  readonly source?: string;
  /** What the copy does to the text of `source`. It returns undefined if that cannot be computed. */
  readonly edit?: (text: string) => string | undefined;
  /** The commit that added this version. */
  readonly commit?: string;
}

export interface FileContent extends ScannedVersion {
  /** Absent for a file that is too large to scan. */
  readonly bytes?: Buffer;
}

/** An edit that cannot be computed gives no bytes, since it may be the one that takes a secret out. */
function bytesOf({ edit }: ScannedVersion, file: Buffer): Buffer {
  return edit ? Buffer.from(edit(fs.readFileSync(file, "utf8")) ?? "") : fs.readFileSync(file);
}

/** Skips deleted files, and links, since git stores only a link's target. */
function* contentsOnDisk(version: ScannedVersion): Generator<FileContent> {
  for (const spelling of spellingsOf(version.source ?? version.file)) {
    const stats = version.source === undefined ? fs.lstatSync(spelling) : fs.statSync(spelling);
    if (stats.isFile()) yield stats.size > MAX_BYTES ? version : { ...version, bytes: bytesOf(version, spelling) };
  }
}

function* contentsInGit(top: string, versions: readonly ScannedVersion[]): Generator<FileContent> {
  for (const [version, bytes] of readBlobs(top, versions, ({ blob }) => blob?.id ?? "", MAX_BYTES))
    yield { ...version, bytes };
}

export function* contentsOf(versions: readonly ScannedVersion[]): Generator<FileContent> {
  for (const [top, its] of groupBy(versions, ({ blob }) => blob?.top)) {
    if (top !== undefined) yield* contentsInGit(top, its);
    else for (const version of its) yield* contentsOnDisk(version);
  }
}

/**
 * The byte paths on disk that decode to `file`. Decoding turns a byte that is not UTF-8 into U+FFFD, so a name with
 * that character is looked up in its folder.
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
