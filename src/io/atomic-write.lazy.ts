// Not write-file-atomic: it takes a short write, which is how a disk fills up, for a whole one.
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

/** A file that is being written, with the id of its writer. */
const DRAFT = /^\.policy-(\d+)-\w+\.tmp$/;

/** Where a link leads, even to a file that is not there yet. A loop of links must have been ruled out. */
function endOfLinks(file: string): string {
  if (!fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()) return file;
  return endOfLinks(path.resolve(fs.realpathSync(path.dirname(file)), fs.readlinkSync(file)));
}

function replace(file: string, content: string | Buffer, { mode, fsync = true }: WriteOptions): void {
  const old = fs.statSync(file, { throwIfNoEntry: false });
  const target = endOfLinks(file);
  const draft = path.join(path.dirname(target), `.policy-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
  fs.mkdirSync(path.dirname(target), { recursive: true });
  try {
    fs.writeFileSync(draft, content, { flag: "wx", mode: mode ?? old?.mode, flush: fsync });
    if (old) {
      // Only root may give a file away, and some file systems have no modes.
      attempt(() => fs.chownSync(draft, old.uid, old.gid));
      attempt(() => fs.chmodSync(draft, mode ?? old.mode));
    }
    fs.renameSync(draft, target);
  } catch (error) {
    attempt(() => fs.unlinkSync(draft));
    throw error;
  }
}

/** The system's own message names the draft, or no file at all. */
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

/** Removes the drafts that killed runs have left beside a file. */
export function removeDraftsBeside(file: string): void {
  const folder = path.dirname(attempt(() => fs.realpathSync(file)) ?? file);
  for (const name of attempt(() => fs.readdirSync(folder)) ?? []) {
    const writer = DRAFT.exec(name)?.[1];
    if (writer && !isRunning(Number(writer))) attempt(() => fs.unlinkSync(path.join(folder, name)));
  }
}
