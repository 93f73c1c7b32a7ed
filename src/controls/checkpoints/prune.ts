import fs from "node:fs";
import path from "node:path";
import { indexesFolder, readState } from "./index-file.ts";
import { type CheckpointProject, storeGit } from "./project.ts";
import { allCheckpoints, belongsTo, contentsFolder, dropCheckpoints, type StoredCheckpoint } from "./store.ts";

const DAY = 24 * 60 * 60 * 1000;
const KEPT = { count: 50, milliseconds: 30 * DAY };

function pathsIn(folder: string): string[] {
  return fs.existsSync(folder) ? fs.readdirSync(folder).map((name) => path.join(folder, name)) : [];
}

function ageOf(file: string): number {
  return Date.now() - (fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0);
}

function removeAll(paths: readonly string[]): void {
  for (const each of paths) fs.rmSync(each, { recursive: true, force: true });
}

/** Removes the copies that are older than `expiry`, and that neither a checkpoint nor an index needs. */
function collectGarbage(project: CheckpointProject, expiry: string, keepsIndex: (folder: string) => boolean): void {
  const commits = new Set(allCheckpoints(project).map(({ commit }) => commit));
  removeAll(pathsIn(contentsFolder(project)).filter((file) => !commits.has(path.basename(file))));
  removeAll(pathsIn(indexesFolder(project)).filter((folder) => !keepsIndex(folder) || !readState(folder)));
  const trees = pathsIn(indexesFolder(project)).flatMap((folder) => readState(folder)?.tree ?? []);
  storeGit(project, ["prune", `--expire=${expiry}`, "--", ...trees]);
}

/** Removes every copy that no checkpoint needs, at once. */
export function purge(project: CheckpointProject): void {
  collectGarbage(project, "now", () => false);
  removeAll(pathsIn(project.store).filter((file) => path.basename(file).startsWith("sharedindex")));
}

/** Drops surplus and old automatic checkpoints. The age limit covers every worktree, including removed ones. */
export function pruneCheckpoints(project: CheckpointProject, all: readonly StoredCheckpoint[]): void {
  const automatic = all.filter((each) => each.automatic);
  const surplus = new Set(automatic.filter((each) => belongsTo(project, each)).slice(KEPT.count));
  const isOld = ({ time }: StoredCheckpoint): boolean => Date.now() - Date.parse(time) > KEPT.milliseconds;
  dropCheckpoints(
    project,
    automatic.filter((each) => surplus.has(each) || isOld(each)),
  );

  const lastCollection = path.join(project.store, "collected");
  if (ageOf(lastCollection) < DAY) return;
  // Keep a week's objects: the hook's records of runs and passed checks refer to trees that no checkpoint holds.
  collectGarbage(project, "7.days.ago", (folder) => ageOf(folder) < KEPT.milliseconds);
  fs.writeFileSync(lastCollection, new Date().toISOString());
}
