import fs from "node:fs";
import path from "node:path";
import { groupBy } from "../../base/collections.ts";
import { git } from "../../io/git.lazy.ts";

/** A larger file could not be scanned in the time that a host gives its hook. */
export const MAX_MEGABYTES = 256;
const MAX_BYTES = MAX_MEGABYTES * 2 ** 20;
const BATCH_BYTES = 32 * 2 ** 20;

/** One version of a file. */
export interface ScannedVersion {
  /** Absolute. */
  readonly file: string;
  /** The git blob that holds this version. Without one, the file is read from disk. */
  readonly blob?: { readonly top: string; readonly id: string };
  /** The file on disk that this one is about to be copied from. */
  readonly source?: string;
  /** The commit that added this version. */
  readonly commit?: string;
}

export interface FileContent extends ScannedVersion {
  /** Absent for a file that is too large to scan. */
  readonly bytes?: Buffer;
}

/** Skips deleted files, and links, since git stores only a link's target. */
function* contentsOnDisk(version: ScannedVersion): Generator<FileContent> {
  for (const spelling of spellingsOf(version.source ?? version.file)) {
    const stats = version.source === undefined ? fs.lstatSync(spelling) : fs.statSync(spelling);
    if (stats.isFile()) yield stats.size > MAX_BYTES ? version : { ...version, bytes: fs.readFileSync(spelling) };
  }
}

const idLines = (versions: readonly ScannedVersion[]): string => versions.map(({ blob }) => `${blob?.id}\n`).join("");

/** One call to git gives a whole batch, each blob between a line with its size and a line end. */
function* contentsInGit(top: string, versions: readonly ScannedVersion[]): Generator<FileContent> {
  const sizes = git(top, ["cat-file", "--batch-check=%(objectsize)"], { input: idLines(versions) }).split("\n");
  const sized = versions.map((version, index) => ({ ...version, size: Number(sizes[index]) }));
  yield* sized.filter(({ size }) => size > MAX_BYTES);
  let total = 0;
  const batches = groupBy(
    sized.filter(({ size }) => size <= MAX_BYTES),
    ({ size }) => Math.floor((total += size) / BATCH_BYTES),
  );
  for (const batch of batches.values()) {
    const output = git(top, ["cat-file", "--batch=%(objectsize)"], { input: idLines(batch), encoding: "latin1" });
    let end = -1;
    for (const { size, ...version } of batch) {
      const start = output.indexOf("\n", end + 1) + 1;
      end = start + size;
      yield { ...version, bytes: Buffer.from(output.slice(start, end), "latin1") };
    }
  }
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
