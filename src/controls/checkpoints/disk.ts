// The changes that a restore makes to the working tree. Each file is replaced whole, or not at all.
import fs from "node:fs";
import { folderName } from "../../base/paths.ts";
import { attempt } from "../../io/files.ts";
import { folderStats } from "./examine.ts";
import { modeIn } from "./modes.ts";
import { onDisk, statsOf } from "./names.ts";

const DRAFT = ".policy-restore.tmp";

function isWritable(top: string, folder: string): boolean {
  return attempt(() => (fs.accessSync(onDisk(top, folder), fs.constants.W_OK | fs.constants.X_OK), true)) ?? false;
}

/** The first of these files whose folder we can neither write to nor open up. */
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
  /** The modes of the read-only folders that were opened up for the time of the restore. */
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

  /** Whether something can be made here with nothing overwritten, and without going through a link. */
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
    const [from, draft] = [onDisk(source, name), onDisk(this.top, `${folder}/${DRAFT}`)];
    this.removeFolderIfEmpty(name);
    this.makeFolder(folder);
    this.open(folder);
    const old = statsOf(this.top, name);
    fs.rmSync(draft, { force: true });
    if (fs.lstatSync(from).isSymbolicLink()) fs.symlinkSync(fs.readlinkSync(from, "buffer"), draft);
    else {
      // The draft takes its first mode from the source, and must not be open to others even for a moment.
      fs.chmodSync(from, 0o600);
      fs.copyFileSync(from, draft);
      // Only root may give a file away, and some file systems have no modes.
      if (old) attempt(() => fs.chownSync(draft, old.uid, old.gid));
      attempt(() => fs.chmodSync(draft, mode));
    }
    fs.renameSync(draft, onDisk(this.top, name));
  }

  /** Closes the folders that were opened up, and sets these modes. Children come first, since a mode may bar the way. */
  finish(folderModes: ReadonlyMap<string, number>): void {
    const statsOfFolder = folderStats(this.top);
    const modes = [...new Map([...this.opened, ...folderModes])].toSorted(([a], [b]) => b.length - a.length);
    for (const [folder, mode] of modes) {
      const stats = statsOfFolder(folder);
      if (stats && modeIn(stats) !== mode) attempt(() => fs.chmodSync(onDisk(this.top, folder), mode));
    }
  }
}
