import fs from "node:fs";
import { folderName } from "../../base/paths.ts";
import { git, tryGit } from "../../io/git.lazy.ts";
import type { FileChange } from "./changes.ts";
import { covers, type Ignored } from "./ignored.ts";
import { asInput, onDisk, RAW } from "./names.ts";
import type { ScratchIndex } from "./snapshot.ts";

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

/** Whoever may read a file that becomes executable may run it. */
function keptMode(before: number, executable: boolean): number {
  const running = before & 0o100 ? before & 0o111 : (before & 0o444) >> 2;
  return (before & 0o666) | (executable ? running : 0);
}

/** Git makes each file anew, and knows of its permissions only whether it is executable. */
function writeFiles(top: string, files: readonly string[], { env }: ScratchIndex): void {
  const statsOf = (file: string): fs.Stats | undefined => fs.lstatSync(onDisk(top, file), { throwIfNoEntry: false });
  const found = files.map((file) => ({ file, before: statsOf(file) }));
  try {
    git(top, ["checkout-index", "--force", "-z", "--stdin"], { ...RAW, env, input: asInput(files) });
  } finally {
    for (const { file, before } of found) {
      if (!before?.isFile()) continue;
      const after = statsOf(file);
      if (!after?.isFile() || after.mode === before.mode) continue;
      fs.chmodSync(onDisk(top, file), keptMode(before.mode, (after.mode & 0o100) !== 0));
    }
  }
}

/**
 * Undoes what it can of these changes, from an index that holds the checkpoint, and gives those. Only a file that is in
 * the snapshot of the present may be replaced or deleted, so whatever else is on disk is ignored.
 */
export function putBack(
  top: string,
  changes: readonly FileChange[],
  ignoredThen: Ignored,
  index: ScratchIndex,
): FileChange[] {
  const added = filesThatWere("added", changes).filter((file) => !covers(ignoredThen, file));
  const ignored = ignoredAmong(top, added);
  const surplus = added.filter((file) => !ignored.has(file));
  for (const file of surplus) deleteFile(top, file);
  const missing = filesThatWere("deleted", changes).filter((file) => hasRoom(top, file));
  const files = [...filesThatWere("modified", changes), ...missing];
  writeFiles(top, files, index);
  const undone = new Set([...surplus, ...files]);
  return changes.filter(({ file }) => undone.has(file));
}
