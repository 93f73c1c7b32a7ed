// Copies the project's files into the store. An index of our own lets git skip those that have not changed.
import fs from "node:fs";
import path from "node:path";
import { groupBy, sortedBy } from "../../base/collections.ts";
import { Failure } from "../../base/failure.ts";
import { hashOf } from "../../base/packed-table.ts";
import { counted } from "../../base/words.ts";
import { namesIn } from "../../io/git-names.ts";
import { readMemo, writeMemo } from "../store/memo.ts";
import { AUDIT_LOG, FIRST_RELEASE_STATE } from "../store/files.ts";
import { examiner, folderStats } from "./examine.ts";
import { type Placeholder, PLACEHOLDER_MODE } from "./left-out.ts";
import { listProject } from "./listing.ts";
import { modeIn, type Modes, packModes } from "./modes.ts";
import { asInput, foldersAbove, RAW } from "./names.ts";
import { objectFormatOf, type Project, storeGit } from "./project.ts";

/** The project's files at one moment. */
export interface Snapshot {
  readonly tree: string;
  /** Absent in a checkpoint of the first release, which kept no modes. */
  readonly modes?: { readonly files: Modes; readonly folders: Modes };
  /** Folders that the tree may lack, since git keeps no empty one. */
  readonly folders: readonly string[];
  /** This cannot be worked out later, since the rules may be in files that no checkpoint holds. */
  readonly ignored: readonly string[];
  readonly leftOut: readonly Placeholder[];
}

export interface SnapshotOptions {
  /** These files are saved however large they are. */
  readonly anySize?: ReadonlySet<string>;
  /** In milliseconds since 1970. What was copied by then need not be copied again. */
  readonly deadline?: number;
}

/** What goes with the index. It is removed while the index changes, and without it every file is examined. */
interface IndexState {
  readonly tree: string;
  readonly modes: Modes;
  readonly leftOut: readonly Placeholder[];
  /** Git compares times by the second, so it could miss a further `chmod` of a file that had only just changed. */
  readonly recent: readonly string[];
}

const STATE_VERSION = 1;
const RECENT_MS = 2000;
/** The deadline is checked after each batch. Storing a file costs about as much as compressing `BYTES_PER_FILE` more. */
const BATCH_BYTES = 100_000_000;
const BYTES_PER_FILE = 10_000;

export function indexesFolder({ store }: Project): string {
  return path.join(store, "indexes");
}

/** The tree that the index in one of the folders of `indexesFolder` holds. */
export function treeOfIndex(folder: string): string | undefined {
  return readMemo<IndexState>(path.join(folder, "state.json"), STATE_VERSION)?.tree;
}

/** Even where git tracks them, a restore must not turn back the record of what happened and what it cost. */
export function isOurRecord(name: string): boolean {
  return `/${name}`.endsWith(`/${AUDIT_LOG}`) || `/${name}`.includes(`/${FIRST_RELEASE_STATE}/`);
}

export interface TreeEntry {
  readonly name: string;
  readonly mode: string;
  readonly id: string;
}

/** Sets entries of an index, and removes others, without looking at the disk. */
export function editIndex(
  project: Project,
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

export const ADD_FILES = ["update-index", "--add", "--remove", "--replace", "-z", "--stdin"];

function copyFiles(project: Project, index: string, files: ReadonlyMap<string, fs.Stats>, deadline: number): void {
  let cost = 0;
  const batches = groupBy(files, ([, { size }]) => Math.floor((cost += BYTES_PER_FILE + size) / BATCH_BYTES));
  let left = files.size;
  for (const batch of batches.values()) {
    storeGit(project, ADD_FILES, { ...RAW, index, input: asInput(batch.map(([name]) => name)) });
    left -= batch.length;
    if (left > 0 && Date.now() > deadline) {
      const rest = counted(left, "file is", "files are");
      throw new Failure("too_slow", `${rest} still to be copied; \`policy checkpoint create\` does the rest`);
    }
  }
}

function modesOfFolders({ top }: Project, folders: Iterable<string>): Modes {
  const statsOfFolder = folderStats(top);
  const modes = new Map<string, number>();
  for (const folder of folders) {
    const stats = statsOfFolder(folder);
    if (stats) modes.set(folder, modeIn(stats));
  }
  return packModes(modes);
}

/** Call it inside `withStore`. */
export function snapshot(project: Project, { anySize, deadline = Infinity }: SnapshotOptions = {}): Required<Snapshot> {
  const started = Date.now();
  const folder = path.join(indexesFolder(project), hashOf(`${project.worktree}/${project.prefix}`).toString(16));
  const [index, stateFile] = [path.join(folder, "index"), path.join(folder, "state.json")];
  const last = readMemo<IndexState>(stateFile, STATE_VERSION);
  const namesFrom = (...args: string[]): string[] => namesIn(storeGit(project, [...args, "-z"], { ...RAW, index }));

  const indexed = new Set(namesFrom("ls-files"));
  const touched = new Set([
    ...namesFrom("diff-files", "--name-only", "--ignore-submodules=all"),
    ...(last?.recent ?? []),
    ...(last?.leftOut.map(({ file }) => file) ?? []),
  ]);
  const mayHaveChanged = (name: string): boolean => !last || touched.has(name) || !indexed.has(name);
  const { files, folders, ignored } = listProject(project, mayHaveChanged);

  const examine = examiner(project, anySize ?? new Set());
  const removed = [...indexed].filter((name) => !files.has(name));
  const saved = new Map<string, fs.Stats>();
  const leftOut: Placeholder[] = [];
  for (const name of files) {
    if (!mayHaveChanged(name) || isOurRecord(name)) continue;
    const found = examine(name);
    if (found.kind === "saved") saved.set(name, found.stats);
    else if (found.kind === "left_out") leftOut.push(found.placeholder);
    else if (indexed.has(name)) removed.push(name);
  }

  fs.mkdirSync(folder, { recursive: true });
  // Under the store's lock, a lock on the index can only be one that a killed git left behind.
  for (const file of [stateFile, `${index}.lock`]) fs.rmSync(file, { force: true });
  const known = new Map(last?.leftOut.map(({ file, id }) => [file, id]));
  const placeholders = leftOut
    .filter(({ file, id }) => known.get(file) !== id)
    .map(({ file, id }) => ({ name: file, mode: PLACEHOLDER_MODE, id }));
  editIndex(project, index, placeholders, removed);
  copyFiles(project, index, saved, deadline);
  const tree = storeGit(project, ["write-tree"], { index }).trim();

  const fileModes = new Map(last?.modes.others);
  for (const name of [...removed, ...saved.keys()]) fileModes.delete(name);
  for (const [name, stats] of saved) if (stats.isFile()) fileModes.set(name, modeIn(stats));
  const state: IndexState = {
    tree,
    modes: packModes(fileModes, last?.modes.usual),
    leftOut: sortedBy(leftOut, ({ file }) => file),
    recent: [...saved].filter(([, { ctimeMs }]) => ctimeMs > started - RECENT_MS).map(([name]) => name),
  };
  writeMemo(stateFile, STATE_VERSION, state);

  const folderModes = modesOfFolders(project, [...foldersAbove(files, project.prefix), ...folders]);
  return { tree, modes: { files: state.modes, folders: folderModes }, folders, ignored, leftOut: state.leftOut };
}
