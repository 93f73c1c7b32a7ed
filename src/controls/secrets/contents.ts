import fs from "node:fs";
import path from "node:path";
import { groupBy } from "../../base/collections.ts";
import { git } from "../../io/git.lazy.ts";
import { gitRootOf } from "../../io/locations.ts";
import { spellingsOf } from "./spellings.ts";

export const MOST_MEGABYTES = 32;
const MOST_BYTES = MOST_MEGABYTES * 1024 * 1024;

export interface Content {
  /** Absolute. */
  readonly file: string;
  /** Absent for a file that is too large to scan. */
  readonly bytes?: Buffer;
}

/** Passes over what was deleted, and over links, of which git takes only the name. */
export function* contentsOnDisk(files: readonly string[]): Generator<Content> {
  for (const file of files) {
    for (const spelling of spellingsOf(file)) {
      const stats = fs.lstatSync(spelling);
      if (stats.isFile()) yield stats.size > MOST_BYTES ? { file } : { file, bytes: fs.readFileSync(spelling) };
    }
  }
}

interface Blob {
  readonly file: string;
  readonly id: string;
  readonly size: number;
}

const idLines = (blobs: readonly Pick<Blob, "id">[]): string => blobs.map(({ id }) => `${id}\n`).join("");

function stagedBlobs(top: string, files: ReadonlySet<string>): Blob[] {
  const blobs = git(top, ["ls-files", "-z", "--stage"])
    .split("\0")
    .flatMap((entry) => {
      const [, id, name = ""] = /^100\d+ (\w+) \d\t(.*)/s.exec(entry) ?? [];
      const file = path.join(top, name);
      return id !== undefined && files.has(file) ? { file, id } : [];
    });
  const sizes = git(top, ["cat-file", "--batch-check=%(objectsize)"], { input: idLines(blobs) }).split("\n");
  return blobs.map((blob, index) => ({ ...blob, size: Number(sizes[index]) }));
}

/** One call to git gives them all, each between a line with its size and a line end. */
function* readBlobs(top: string, blobs: readonly Blob[]): Generator<Content> {
  const output = git(top, ["cat-file", "--batch=%(objectsize)"], { input: idLines(blobs), encoding: "latin1" });
  let end = -1;
  for (const { file, size } of blobs) {
    const start = output.indexOf("\n", end + 1) + 1;
    end = start + size;
    yield { file, bytes: Buffer.from(output.slice(start, end), "latin1") };
  }
}

/** As the index of each file's repository has it, which need not be as the disk does. */
export function* contentsInIndex(files: readonly string[]): Generator<Content> {
  for (const [top, its] of groupBy(files, (file) => gitRootOf(path.dirname(file)))) {
    if (top === undefined) continue;
    const blobs = stagedBlobs(top, new Set(its));
    yield* blobs.filter(({ size }) => size > MOST_BYTES).map(({ file }) => ({ file }));
    let total = 0;
    const batches = groupBy(
      blobs.filter(({ size }) => size <= MOST_BYTES),
      ({ size }) => Math.floor((total += size) / MOST_BYTES),
    );
    for (const batch of batches.values()) yield* readBlobs(top, batch);
  }
}
