import fs from "node:fs";
import path from "node:path";
import type { Plan } from "../backend/plan.ts";
import { UserError } from "../base/errors.ts";
import { type FileChange, isChanged } from "../base/project-files.ts";
import { cannotWrite, removeStaleTempFiles, writeAtomically } from "../io/atomic-write.lazy.ts";
import { readIfPresent } from "../io/files.ts";
import { withLock } from "../io/lock.ts";
import { MANIFEST, OUR_FOLDER } from "../ir/files.ts";

const MAX_ATTEMPTS = 20;

function removeWithEmptyFolders(folder: string, file: string): void {
  // A sparse checkout has left it out.
  if (!fs.lstatSync(path.join(folder, file), { throwIfNoEntry: false })) return;
  // The user made the link, so it stays, and leads to an empty file.
  if (fs.lstatSync(path.join(folder, file)).isSymbolicLink()) return writeAtomically(path.join(folder, file), "");
  fs.rmSync(path.join(folder, file));
  for (let parent = path.dirname(file); parent !== "."; parent = path.dirname(parent)) {
    const native = path.join(folder, parent);
    if (!fs.lstatSync(native).isDirectory() || fs.readdirSync(native).length > 0) return;
    fs.rmdirSync(native);
  }
}

function isStillAsRead(folder: string, { path: file, before, isSparse }: FileChange): boolean {
  const native = path.join(folder, file);
  if (fs.existsSync(native) && !fs.statSync(native).isFile()) throw cannotWrite(native, "it is not a file");
  return readIfPresent(native)?.toString() === (isSparse ? undefined : before);
}

/** False, with nothing written, if another program has changed one of the files since the plan was made. */
function tryToWrite(folder: string, { changes, interimManifest }: Plan): boolean {
  const pending = changes.filter(isChanged);
  if (pending.length === 0) return true;
  return withLock(path.join(folder, OUR_FOLDER), () => {
    if (!changes.every((change) => isStillAsRead(folder, change))) return false;
    for (const { path: file } of changes) removeStaleTempFiles(path.join(folder, file));
    if (interimManifest !== undefined) writeAtomically(path.join(folder, MANIFEST), interimManifest);
    for (const { path: file, after } of pending) {
      if (after === undefined) removeWithEmptyFolders(folder, file);
      else if (file !== MANIFEST || after !== interimManifest) writeAtomically(path.join(folder, file), after);
    }
    return true;
  });
}

/** Plans and writes, and plans anew whenever another run got in between. A result with no plan writes nothing. */
export async function planAndWrite<Result extends { readonly plan?: Plan }>(
  folder: string,
  makePlan: () => Result | Promise<Result>,
): Promise<Result> {
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt += 1) {
    const result = await makePlan();
    if (!result.plan || tryToWrite(folder, result.plan)) return result;
  }
  throw new UserError(
    "busy",
    "another program keeps changing the files that would be written; try again when it is done",
  );
}
