import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Plan } from "../backend/plan.ts";
import { UserError } from "../base/errors.ts";
import { type FileChange, isChanged } from "../base/project-files.ts";
import { cannotWrite, removeStaleTempFiles, writeAtomically } from "../io/atomic-write.lazy.ts";
import { errorCode, readIfPresent } from "../io/files.ts";
import { MANIFEST, OUR_FOLDER } from "../ir/files.ts";

/** The lock is held only while files are written. One that a killed run left is taken over after this long. */
const STALE_MS = 3000;
const PAUSE_MS = 50;
const MAX_WAIT_MS = 20_000;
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

/** Takes the write lock. Only a held lock is retried; proper-lockfile's own retries would also cover a full disk. */
async function lockFolder(ours: string): Promise<() => Promise<void>> {
  // Loading proper-lockfile adds signal listeners to the process, which a library user who only reads must not get.
  const { lock } = await import("proper-lockfile");
  for (let waited = 0; ; waited += PAUSE_MS) {
    try {
      fs.mkdirSync(ours, { recursive: true });
      // Each file is replaced whole, so a write that outlasts its lock still tears nothing.
      return await lock(ours, { lockfilePath: path.join(ours, "writing.lock"), stale: STALE_MS, onCompromised() {} });
    } catch (error) {
      if (errorCode(error) !== "ELOCKED" || waited > MAX_WAIT_MS) throw cannotWrite(ours, error);
      await sleep(PAUSE_MS);
    }
  }
}

/** False, with nothing written, if another program has changed one of the files since the plan was made. */
async function tryToWrite(folder: string, { changes, interimManifest }: Plan): Promise<boolean> {
  const pending = changes.filter(isChanged);
  if (pending.length === 0) return true;
  const release = await lockFolder(path.join(folder, OUR_FOLDER));
  try {
    if (!changes.every((change) => isStillAsRead(folder, change))) return false;
    for (const { path: file } of changes) removeStaleTempFiles(path.join(folder, file));
    if (interimManifest !== undefined) writeAtomically(path.join(folder, MANIFEST), interimManifest);
    for (const { path: file, after } of pending) {
      if (after === undefined) removeWithEmptyFolders(folder, file);
      else if (file !== MANIFEST || after !== interimManifest) writeAtomically(path.join(folder, file), after);
    }
    return true;
  } finally {
    await release().catch(() => {});
  }
}

/** Plans and writes, and plans anew whenever another run got in between. A result with no plan writes nothing. */
export async function planAndWrite<Result extends { readonly plan?: Plan }>(
  folder: string,
  makePlan: () => Result | Promise<Result>,
): Promise<Result> {
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt += 1) {
    const result = await makePlan();
    if (!result.plan || (await tryToWrite(folder, result.plan))) return result;
  }
  throw new UserError(
    "busy",
    "another program keeps changing the files that would be written; try again when it is done",
  );
}
