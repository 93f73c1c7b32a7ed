// Copies the project's files into the store.
import type fs from "node:fs";
import { sortedBy, unique } from "../../base/collections.ts";
import { AUDIT_LOG, FIRST_RELEASE_STATE } from "../../ir/files.ts";
import { examiner, folderStats } from "./examine.ts";
import { addFilesBy, editIndex, type IndexState, type OpenIndex, openIndex, updateIndex } from "./index-file.ts";
import { type Placeholder, PLACEHOLDER_MODE } from "./left-out.ts";
import { listFiles, namesInRows, type Untracked, walkUntracked } from "./listing.ts";
import { modeIn, type Modes, packModes } from "./modes.ts";
import { foldersAbove } from "./names.ts";
import { type CheckpointProject, storeGit } from "./project.ts";

/** The project's files at one moment. */
export interface Snapshot {
  readonly tree: string;
  /** Absent in a checkpoint from version 0.1, which kept no modes. */
  readonly modes?: { readonly files: Modes; readonly folders: Modes };
  /** Folders that the tree may lack, since git keeps no empty one. */
  readonly folders: readonly string[];
  /** The ignored names. They cannot be computed later, because the rules may be in files that no checkpoint holds. */
  readonly ignored: readonly string[];
  readonly leftOut: readonly Placeholder[];
}

export interface SnapshotOptions {
  /** These files are saved however large they are. */
  readonly anySize?: ReadonlySet<string>;
  /** When to stop copying, in milliseconds since 1970. The next snapshot reuses what was copied by then. */
  readonly deadline?: number;
}

const RECENT_MS = 2000;

function isBackdated(stats: fs.Stats | undefined): boolean {
  return stats !== undefined && stats.mtimeMs < stats.ctimeMs - RECENT_MS;
}

/** Whether `name` is the audit log or the old ledger. A restore must not roll those back, even if git tracks them. */
export function isOurRecord(name: string): boolean {
  return `/${name}`.endsWith(`/${AUDIT_LOG}`) || `/${name}`.includes(`/${FIRST_RELEASE_STATE}/`);
}

/** How the project's files may differ from its index. */
interface PossibleChanges extends Pick<IndexState, "tracked" | "trackedFolders"> {
  readonly untracked: Untracked;
  /** The tracked names that are new, have changed, or had no copy. */
  readonly changedTracked: readonly string[];
  /** The `changedTracked` names that are not folders, and the untracked files that are new or have changed. */
  readonly toExamine: readonly string[];
  /** Names to remove from the index, unless examining them shows that they belong there. */
  readonly maybeRemoved: readonly string[];
}

/** Without a `last` state, every file counts as possibly changed. */
function findPossibleChanges(project: CheckpointProject, { last, stale }: OpenIndex): PossibleChanges {
  const [wasUntracked, touched] = [new Set(last?.untracked ?? stale), new Set(stale)];
  for (const { file } of last?.leftOut ?? []) touched.add(file);

  const { tracked, others } = listFiles(project);
  const isSame = tracked === last?.tracked;
  const setOf = (rows = ""): Set<string> => new Set(isSame ? [] : namesInRows(rows));
  const [before, now] = [setOf(last?.tracked), setOf(tracked)];
  const lost = new Set([...before].filter((name) => !now.has(name)));
  const changedTracked = unique([
    ...[...now].filter((name) => !before.has(name)),
    ...[...touched].filter((name) => !wasUntracked.has(name)),
    ...(last?.unsaved ?? []),
  ]).filter((name) => !lost.has(name));

  // Git does not list a folder that has the name of a tracked file or of a submodule.
  const statsOfFolder = folderStats(project.top);
  const folders = changedTracked.filter((name) => statsOfFolder(name));
  const untracked = walkUntracked(project, [...others, ...folders.map((name) => `${name}/`)]);
  const [isUntracked, unsaved] = [new Set(untracked.files), new Set(last?.unsaved)];
  const changedUntracked = untracked.files.filter((name) => touched.has(name) || !wasUntracked.has(name));
  return {
    tracked,
    trackedFolders: last && isSame ? last.trackedFolders : foldersAbove(now, project.prefix),
    untracked,
    changedTracked,
    toExamine: [...changedTracked.filter((name) => !statsOfFolder(name)), ...changedUntracked],
    maybeRemoved: [
      ...touched,
      ...[...lost].filter((name) => !unsaved.has(name)),
      ...[...wasUntracked].filter((name) => !isUntracked.has(name)),
    ],
  };
}

function modesOfFolders(folders: readonly string[], statsOfFolder: (folder: string) => fs.Stats | undefined): Modes {
  const modes = new Map<string, number>();
  for (const folder of folders) {
    const stats = statsOfFolder(folder);
    if (stats) modes.set(folder, modeIn(stats));
  }
  return packModes(modes);
}

/** Copies the project's changed files into the store. Call it inside `withStore`. */
export function snapshot(
  project: CheckpointProject,
  { anySize, deadline = Infinity }: SnapshotOptions = {},
): Required<Snapshot> {
  const started = Date.now();
  const opened = openIndex(project);
  const { index, last } = opened;
  const { tracked, trackedFolders, untracked, changedTracked, toExamine, maybeRemoved } = findPossibleChanges(
    project,
    opened,
  );

  const examine = examiner(project, anySize ?? new Set());
  const saved = new Map<string, fs.Stats>();
  const placeholders = new Map<string, Placeholder>();
  for (const name of toExamine.filter((each) => !isOurRecord(each))) {
    const found = examine(name);
    if (found.kind === "saved") saved.set(name, found.stats);
    if (found.kind === "left_out") placeholders.set(name, found.placeholder);
  }
  const unsaved = changedTracked.filter((name) => !saved.has(name));
  const isAbsent = (name: string): boolean => !saved.has(name) && !placeholders.has(name);
  const removed = unique(maybeRemoved).filter(isAbsent);
  const absent = new Set(toExamine.filter(isAbsent));

  const fileModes = new Map(last?.modes.others);
  for (const name of [...removed, ...toExamine]) fileModes.delete(name);
  for (const [name, stats] of saved) if (stats.isFile()) fileModes.set(name, modeIn(stats));

  const { tree, modes, leftOut } = updateIndex(index, last, () => {
    const known = new Map(last?.leftOut.map(({ file, id }) => [file, id]));
    const fresh = [...placeholders.values()].filter(({ file, id }) => known.get(file) !== id);
    const entries = fresh.map(({ file, id }) => ({ name: file, mode: PLACEHOLDER_MODE, id }));
    // Git takes a file for unchanged if it was rewritten within the second, with its size and modification time kept.
    const backdated = (last?.recent ?? []).filter((name) => isBackdated(saved.get(name)));
    editIndex(project, index, entries, [...removed, ...backdated]);
    addFilesBy(deadline, project, index, saved);
    return {
      tree: storeGit(project, ["write-tree"], { index }).trim(),
      modes: packModes(fileModes, last?.modes.usual),
      leftOut: sortedBy([...placeholders.values()], ({ file }) => file),
      tracked,
      trackedFolders,
      unsaved,
      untracked: untracked.files.filter((name) => !absent.has(name)),
      recent: [...saved].filter(([, { ctimeMs }]) => ctimeMs > started - RECENT_MS).map(([name]) => name),
    };
  });

  // The tree lacks a folder whose tracked files are all gone from the disk, as it does an untracked one that is empty.
  const statsOfFolder = folderStats(project.top);
  const folders = [...untracked.folders, ...foldersAbove(unsaved, project.prefix)].filter((name) =>
    statsOfFolder(name),
  );
  const folderModes = modesOfFolders([...trackedFolders, ...untracked.folders], statsOfFolder);
  return { tree, modes: { files: modes, folders: folderModes }, folders, ignored: untracked.ignored, leftOut };
}
