// The changes that a restore makes to the working tree. Each file is replaced whole, or not at all.
import fs from "node:fs";
import { folderName } from "../../base/paths.ts";
import { attempt, canAccess } from "../../io/files.ts";
import { folderStats } from "./examine.ts";
import { modeIn } from "./modes.ts";
import { onDisk, statsOf } from "./names.ts";

const TEMP_NAME = ".policy-restore.tmp";

function isWritable(top: string, folder: string): boolean {
  return canAccess(onDisk(top, folder), fs.constants.W_OK | fs.constants.X_OK);
}

/** The first of `names` whose folder is not writable and cannot be made writable. */
export function firstUnwritable(top: string, names: readonly string[]): string | undefined {
  const statsOfFolder = folderStats(top);
  return names.find((name) => {
    let folder = folderName(name);
    while (folder !== "" && !statsOfFolder(folder)) folder = folderName(folder);
    const stats = statsOfFolder(folder);
    const isReadOnlyByMode = stats !== undefined && stats.uid === process.getuid?.() && (stats.mode & 0o300) !== 0o300;
    return !isReadOnlyByMode && !isWritable(top, folder);
  });
}

export class Disk {
  /** The original modes of the read-only folders that were made writable for the restore. */
  private readonly opened = new Map<string, number>();

  /** A folder is made with `folderMode`, less the umask. */
  constructor(
    private readonly top: string,
    private readonly folderMode: number,
  ) {}

  private open(folder: string): void {
    const stats = statsOf(this.top, folder);
    if (!stats || isWritable(this.top, folder)) return;
    this.opened.set(folder, modeIn(stats));
    fs.chmodSync(onDisk(this.top, folder), stats.mode | 0o300);
  }

  /** Whether `name` can be created without overwriting anything or going through a link. */
  hasRoom(name: string): boolean {
    const segments = name.split("/");
    for (let depth = 1; depth <= segments.length; depth += 1) {
      const found = statsOf(this.top, segments.slice(0, depth).join("/"));
      if (!found) return true;
      if (!found.isDirectory()) return false;
    }
    return fs.readdirSync(onDisk(this.top, name)).length === 0;
  }

  makeFolder(folder: string): void {
    if (statsOf(this.top, folder)) return;
    this.makeFolder(folderName(folder));
    this.open(folderName(folder));
    fs.mkdirSync(onDisk(this.top, folder), this.folderMode);
  }

  removeFolderIfEmpty(folder: string): void {
    if (!folderStats(this.top)(folder) || fs.readdirSync(onDisk(this.top, folder)).length > 0) return;
    this.open(folderName(folder));
    fs.rmdirSync(onDisk(this.top, folder));
    this.opened.delete(folder);
  }

  removeFile(name: string): void {
    this.open(folderName(name));
    fs.rmSync(onDisk(this.top, name), { force: true });
  }

  /** Copies the file or link of the same name from the folder `source`. */
  writeFile(name: string, source: string, mode: number): void {
    const folder = folderName(name);
    const [from, temp] = [onDisk(source, name), onDisk(this.top, `${folder}/${TEMP_NAME}`)];
    this.removeFolderIfEmpty(name);
    this.makeFolder(folder);
    this.open(folder);
    const old = statsOf(this.top, name);
    fs.rmSync(temp, { force: true });
    if (fs.lstatSync(from).isSymbolicLink()) fs.symlinkSync(fs.readlinkSync(from, "buffer"), temp);
    else {
      // The copy inherits the source's mode, and must not be readable by others even for a moment.
      fs.chmodSync(from, 0o600);
      fs.copyFileSync(from, temp);
      // Best effort: only root may change a file's owner, and some file systems have no modes.
      if (old) attempt(() => fs.chownSync(temp, old.uid, old.gid));
      attempt(() => fs.chmodSync(temp, mode));
    }
    fs.renameSync(temp, onDisk(this.top, name));
  }

  /**
   * Restores the modes of opened folders, and applies `folderModes`. Children go first: a parent's mode may deny
   * access.
   */
  finish(folderModes: ReadonlyMap<string, number>): void {
    const statsOfFolder = folderStats(this.top);
    const modes = [...new Map([...this.opened, ...folderModes])].toSorted(([a], [b]) => b.length - a.length);
    for (const [folder, mode] of modes) {
      const stats = statsOfFolder(folder);
      if (stats && modeIn(stats) !== mode) attempt(() => fs.chmodSync(onDisk(this.top, folder), mode));
    }
  }
}
