import fs from "node:fs";
import { groupBy } from "../../base/collections.ts";
import { git } from "../../io/git.lazy.ts";
import { spellingsOf } from "./spellings.ts";

/** A larger file could not be scanned in the time that a host gives its hook. */
export const MOST_MEGABYTES = 256;
const MOST_BYTES = MOST_MEGABYTES * 2 ** 20;
const BATCH_BYTES = 32 * 2 ** 20;

/** One version of a file. */
export interface Version {
  /** Absolute. */
  readonly file: string;
  /** Where git has it. Without this it is read from the disk. */
  readonly blob?: { readonly top: string; readonly id: string };
  /** The file on disk that it is about to be copied from. */
  readonly source?: string;
  /** The commit that brought it. */
  readonly commit?: string;
}

export interface Content extends Version {
  /** Absent for a file that is too large to scan. */
  readonly bytes?: Buffer;
}

/** Passes over what was deleted, and over links, of which git takes only the name. */
function* contentsOnDisk(version: Version): Generator<Content> {
  for (const spelling of spellingsOf(version.source ?? version.file)) {
    const stats = version.source === undefined ? fs.lstatSync(spelling) : fs.statSync(spelling);
    if (stats.isFile()) yield stats.size > MOST_BYTES ? version : { ...version, bytes: fs.readFileSync(spelling) };
  }
}

const idLines = (versions: readonly Version[]): string => versions.map(({ blob }) => `${blob?.id}\n`).join("");

/** One call to git gives a whole batch, each blob between a line with its size and a line end. */
function* contentsInGit(top: string, versions: readonly Version[]): Generator<Content> {
  const sizes = git(top, ["cat-file", "--batch-check=%(objectsize)"], { input: idLines(versions) }).split("\n");
  const sized = versions.map((version, index) => ({ ...version, size: Number(sizes[index]) }));
  yield* sized.filter(({ size }) => size > MOST_BYTES);
  let total = 0;
  const batches = groupBy(
    sized.filter(({ size }) => size <= MOST_BYTES),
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

export function* contentsOf(versions: readonly Version[]): Generator<Content> {
  for (const [top, its] of groupBy(versions, ({ blob }) => blob?.top)) {
    if (top !== undefined) yield* contentsInGit(top, its);
    else for (const version of its) yield* contentsOnDisk(version);
  }
}
