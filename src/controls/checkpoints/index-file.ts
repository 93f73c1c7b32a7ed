// Git index files in the store. Each project has one, so that git can tell what changed since the last snapshot.
import fs from "node:fs";
import path from "node:path";
import { groupBy } from "../../base/collections.ts";
import { UserError } from "../../base/errors.ts";
import { hashOf } from "../../base/packed-table.ts";
import { counted, splitOnNul } from "../../base/text.ts";
import type { TreeEntry } from "../../io/git.lazy.ts";
import { readJsonCache, writeJsonCache } from "../../io/cache.ts";
import { attempt } from "../../io/files.ts";
import type { Placeholder } from "./left-out.ts";
import type { Modes } from "./modes.ts";
import { asInput, RAW } from "./names.ts";
import { objectFormatOf, type CheckpointProject, storeGit } from "./project.ts";

/** What the last snapshot knew besides the index. It lets the next one look only at what differs. */
export interface IndexState {
  readonly tree: string;
  readonly modes: Modes;
  readonly leftOut: readonly Placeholder[];
  /** `FileListing.tracked`, and the folders above those files. */
  readonly tracked: string;
  readonly trackedFolders: readonly string[];
  /** The tracked names of which the index has no copy. */
  readonly unsaved: readonly string[];
  /** The untracked names in the index. */
  readonly untracked: readonly string[];
  /** Files that had only just changed. Git compares times by the second, so it could miss a later `chmod` of them. */
  readonly recent: readonly string[];
}

const STATE_VERSION = 1;
const [STATE, TRACKED] = ["state.json", "tracked"];

export function indexesFolder({ store }: CheckpointProject): string {
  return path.join(store, "indexes");
}

/** The project's own index. Its state is in the same folder. */
function indexOf(project: CheckpointProject): string {
  return path.join(indexesFolder(project), hashOf(`${project.worktree}/${project.prefix}`).toString(16), "index");
}

export function readState(folder: string): IndexState | undefined {
  const state = readJsonCache<Omit<IndexState, "tracked">>(path.join(folder, STATE), STATE_VERSION);
  return state && attempt(() => ({ ...state, tracked: fs.readFileSync(path.join(folder, TRACKED), RAW) }));
}

export interface OpenIndex {
  readonly index: string;
  readonly last?: IndexState;
  /** The names in the index whose files may have changed. Without `last`, that is all of them. */
  readonly stale: readonly string[];
}

/** Compares the project's index with the disk. The index is only a cache, so one that git cannot read is dropped. */
export function openIndex(project: CheckpointProject): OpenIndex {
  const index = indexOf(project);
  const last = readState(path.dirname(index));
  const args = last ? ["diff-files", "--name-only", "--ignore-submodules=all", "-z"] : ["ls-files", "-z"];
  const listed = fs.existsSync(index) ? attempt(() => storeGit(project, args, { ...RAW, index })) : undefined;
  if (listed !== undefined) return { index, last, stale: [...splitOnNul(listed), ...(last?.recent ?? [])] };
  fs.rmSync(path.dirname(index), { recursive: true, force: true });
  return { index, stale: [] };
}

/** Runs `update` and saves the new state. The old state is deleted first, so a kill cannot leave a stale one. */
export function updateIndex(index: string, last: IndexState | undefined, update: () => IndexState): IndexState {
  const folder = path.dirname(index);
  fs.mkdirSync(folder, { recursive: true });
  // Under the store's lock, a lock on the index can only be one that a killed git left behind.
  for (const file of [path.join(folder, STATE), `${index}.lock`]) fs.rmSync(file, { force: true });
  const { tracked, ...rest } = update();
  // `tracked` has a file of its own, because as JSON it would take several times as long to write and read.
  if (tracked !== last?.tracked) fs.writeFileSync(path.join(folder, TRACKED), tracked, RAW);
  writeJsonCache(path.join(folder, STATE), STATE_VERSION, rest);
  return { tracked, ...rest };
}

/** Sets entries of an index, and removes others, without looking at the disk. */
export function editIndex(
  project: CheckpointProject,
  index: string,
  set: readonly TreeEntry[],
  removed: readonly string[],
): void {
  if (set.length + removed.length === 0) return;
  const noId = "0".repeat(objectFormatOf(project) === "sha1" ? 40 : 64);
  const entries = [...removed.map((name) => ({ name, mode: "0", id: noId })), ...set];
  const input = asInput(entries.map(({ name, mode, id }) => `${mode} ${id}\t${name}`));
  storeGit(project, ["update-index", "-z", "--index-info"], { ...RAW, index, input });
}

/**
 * Copies files into the store, from the working tree or else from the folder `files`. With a split index, git writes
 * only the changed entries. The others are in a `sharedindex` file in the store, which git expires after two weeks.
 */
export function addFiles(project: CheckpointProject, index: string, names: readonly string[], files?: string): void {
  const args = ["-c", "core.splitIndex=true", "update-index", "--add", "--remove", "--replace", "-z", "--stdin"];
  storeGit(project, args, { ...RAW, index, files, input: asInput(names) });
}

/** The deadline is checked after each batch. Storing a file costs about as much as compressing `BYTES_PER_FILE` more. */
const BATCH_BYTES = 100_000_000;
const BYTES_PER_FILE = 10_000;

export function addFilesBy(
  deadline: number,
  project: CheckpointProject,
  index: string,
  files: ReadonlyMap<string, fs.Stats>,
): void {
  let [cost, left] = [0, files.size];
  const batches = groupBy(files.keys(), (name) => {
    cost += BYTES_PER_FILE + (files.get(name)?.size ?? 0);
    return Math.floor(cost / BATCH_BYTES);
  });
  for (const batch of batches.values()) {
    addFiles(project, index, batch);
    left -= batch.length;
    if (left > 0 && Date.now() > deadline) {
      const rest = counted(left, "file is", "files are");
      throw new UserError("too_slow", `${rest} still to be copied; \`policy checkpoint create\` does the rest`);
    }
  }
}
