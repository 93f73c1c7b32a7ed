// The write-file-atomic package is not used: it treats a short write, as on a full disk, as a complete one.
import fs from "node:fs";
import path from "node:path";
import { UserError, messageOf } from "../base/errors.ts";
import { quoted } from "../base/text.ts";
import { isRunning } from "./processes.ts";
import { attempt } from "./files.ts";

interface WriteOptions {
  readonly mode?: number;
  readonly fsync?: boolean;
}

/** The name of a temporary file, with the process id of its writer. */
const TEMP_NAME = /^\.policy-(\d+)-\w+\.tmp$/;

/** Follows links to their final target, which need not exist. The caller must have ruled out a loop. */
function endOfLinks(file: string): string {
  if (!fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()) return file;
  return endOfLinks(path.resolve(fs.realpathSync(path.dirname(file)), fs.readlinkSync(file)));
}

function replace(file: string, content: string | Buffer, { mode, fsync = true }: WriteOptions): void {
  const old = fs.statSync(file, { throwIfNoEntry: false });
  const target = endOfLinks(file);
  const temp = path.join(path.dirname(target), `.policy-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
  fs.mkdirSync(path.dirname(target), { recursive: true });
  try {
    fs.writeFileSync(temp, content, { flag: "wx", mode: mode ?? old?.mode, flush: fsync });
    if (old) {
      // Best effort: only root may change a file's owner, and some file systems have no modes.
      attempt(() => fs.chownSync(temp, old.uid, old.gid));
      attempt(() => fs.chmodSync(temp, mode ?? old.mode));
    }
    fs.renameSync(temp, target);
  } catch (error) {
    attempt(() => fs.unlinkSync(temp));
    throw error;
  }
}

/** An error that names `file`. The system's own message names the temporary file, or no file at all. */
export function cannotWrite(file: string, cause: unknown): UserError {
  return new UserError("io_error", `cannot write ${quoted(file)}: ${messageOf(cause).split(",", 1)[0]}`);
}

/** Replaces a file whole or not at all, and makes its folder. A link is written through, and stays a link. */
export function writeAtomically(file: string, content: string | Buffer, options: WriteOptions = {}): void {
  try {
    replace(file, content, options);
  } catch (error) {
    throw cannotWrite(file, error);
  }
}

/** Removes the temporary files that killed processes left in the folder of `file`. */
export function removeStaleTempFiles(file: string): void {
  const folder = path.dirname(attempt(() => fs.realpathSync(file)) ?? file);
  for (const name of attempt(() => fs.readdirSync(folder)) ?? []) {
    const writer = TEMP_NAME.exec(name)?.[1];
    if (writer && !isRunning(Number(writer))) attempt(() => fs.unlinkSync(path.join(folder, name)));
  }
}
