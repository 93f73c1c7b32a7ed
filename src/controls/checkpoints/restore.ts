import fs from "node:fs";
import { Failure, messageOf } from "../../base/failure.ts";
import { baseName, folderName } from "../../base/paths.ts";
import { git, tryGit } from "../../io/git.lazy.ts";
import { GITIGNORE } from "../../ir/files.ts";
import { type FileChange, rawChangesBetween } from "./changes.ts";
import { covers, type Ignored, ignoredAt } from "./ignored.ts";
import { asInput, onDisk, RAW, readable } from "./names.ts";
import { ONE_FILE, type ScratchIndex, withScratchIndex, type Worktree } from "./snapshot.ts";
import { type Checkpoint, saveCheckpoint } from "./store.ts";

export interface Restored {
  /** Holds the files as they were just before. */
  readonly undo: Checkpoint;
  readonly written: readonly string[];
  readonly deleted: readonly string[];
  /** These differ from the checkpoint, and stay so: they are or were ignored, or an ignored file is in their way. */
  readonly left_alone: readonly string[];
}

function filesThatWere(status: FileChange["status"], changes: readonly FileChange[]): string[] {
  return changes.filter((change) => change.status === status).map(({ file }) => file);
}

function ignoredAmong(top: string, files: readonly string[]): Set<string> {
  const input = asInput(files.map((file) => `./${file}`));
  const ignored = tryGit(top, ["check-ignore", "--no-index", "-z", "--stdin"], { ...RAW, input }) ?? "";
  return new Set(ignored.split("\0").map((file) => file.slice("./".length)));
}

/** Takes the folders that it leaves empty along. */
function deleteFile(top: string, file: string): void {
  fs.rmSync(onDisk(top, file), { force: true });
  for (let folder = folderName(file); folder !== ""; folder = folderName(folder)) {
    if (fs.readdirSync(onDisk(top, folder)).length > 0) return;
    fs.rmdirSync(onDisk(top, folder));
  }
}

/** Whether a file can be made here with nothing overwritten, and without going through a link. */
function hasRoom(top: string, file: string): boolean {
  const segments = file.split("/");
  for (let depth = 1; depth <= segments.length; depth += 1) {
    const found = fs.lstatSync(onDisk(top, segments.slice(0, depth).join("/")), { throwIfNoEntry: false });
    if (!found) return true;
    if (!found.isDirectory()) return false;
  }
  return fs.readdirSync(onDisk(top, file)).length === 0;
}

/**
 * Only a file that is in the snapshot of the present may be replaced or deleted, so whatever else is on disk is ignored.
 * The ignore rules go back first: a file that the run merely stopped ignoring looks new, and is not.
 */
function undoChanges(
  top: string,
  changes: readonly FileChange[],
  ignoredThen: Ignored,
  { env }: ScratchIndex,
): Omit<Restored, "undo"> {
  const [written, deleted] = [new Set<string>(), new Set<string>()];
  const rules = changes.filter(({ file }) => baseName(file) === ".gitignore");
  for (const batch of [rules, changes]) {
    const pending = batch.filter(({ file }) => !written.has(file) && !deleted.has(file));
    const added = filesThatWere("added", pending).filter((file) => !covers(ignoredThen, file));
    const ignored = ignoredAmong(top, added);
    for (const file of added.filter((each) => !ignored.has(each))) {
      deleteFile(top, file);
      deleted.add(file);
    }
    const missing = filesThatWere("deleted", pending).filter((file) => hasRoom(top, file));
    const files = [...filesThatWere("modified", pending), ...missing];
    git(top, ["checkout-index", "--force", "-z", "--stdin"], { ...RAW, env, input: asInput(files) });
    for (const file of files) written.add(file);
  }
  const left_alone = changes.map(({ file }) => file).filter((file) => !written.has(file) && !deleted.has(file));
  return {
    written: [...written].map(readable),
    deleted: [...deleted].map(readable),
    left_alone: left_alone.map(readable),
  };
}

/** Puts the working tree back as it was. HEAD, the index, branches and the stash stay as they are. */
export function restoreCheckpoint(worktree: Worktree, checkpoint: Checkpoint): Restored {
  const undo = saveCheckpoint(worktree, `before restoring ${checkpoint.id}`);
  // Our own .gitignore stays, or the log that it hides would show up as a new file.
  const changes = rawChangesBetween(worktree, checkpoint.tree, undo.tree).filter(
    ({ file, status }) => !(status === "added" && `/${file}`.endsWith(`/${GITIGNORE}`)),
  );
  try {
    return withScratchIndex(worktree, (index) => {
      git(worktree.top, [...ONE_FILE, "read-tree", checkpoint.tree], { env: index.env });
      return { undo, ...undoChanges(worktree.top, changes, ignoredAt(worktree, checkpoint.ref), index) };
    });
  } catch (error) {
    const advice = `\`policy checkpoint restore ${undo.id}\` puts everything back`;
    throw new Failure("restore_failed", `the restore stopped part of the way; ${advice}: ${messageOf(error)}`);
  }
}
