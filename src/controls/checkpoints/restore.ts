// Puts a project's files back. Nothing is overwritten or deleted before the undo checkpoint holds it.
import path from "node:path";
import { compareText, unique, uniqueBy } from "../../base/collections.ts";
import { UserError, messageOf } from "../../base/errors.ts";
import { quoted } from "../../base/text.ts";
import { attempt } from "../../io/files.ts";
import { ignoredAmong, type TreeEntry } from "../../io/git.lazy.ts";
import { GITIGNORE } from "../../ir/files.ts";
import { entriesOf } from "./changes.ts";
import { Disk, firstUnwritable } from "./disk.ts";
import { type LeftOut, PLACEHOLDER_MODE, readableLeftOut } from "./left-out.ts";
import { isIgnoreFile, stillHidden, withFoldersInTheWay, withUncovered } from "./hidden.ts";
import { modeIn, modeLookup } from "./modes.ts";
import { asInput, covers, foldersAbove, RAW, readable, statsOf } from "./names.ts";
import { type CheckpointProject, scratchFolder, storeGit } from "./project.ts";
import { snapshot, type Snapshot } from "./snapshot.ts";
import { type Checkpoint, type Contents, dropCheckpoints, saveCheckpoint } from "./store.ts";

/** The result of a restore, with names decoded for display. */
export interface Restored {
  /** The id of the checkpoint that holds the files as they were just before. */
  readonly undo: string;
  readonly written: readonly string[];
  readonly deleted: readonly string[];
  /**
   * Files that still differ from the checkpoint, because they are or were ignored, or an unsaved file is in the way.
   */
  readonly left_alone: readonly string[];
  /** Files that were not touched, because the checkpoint or the undo checkpoint has no copy of them. */
  readonly left_out: readonly LeftOut[];
}

interface Difference {
  readonly name: string;
  readonly action: "overwrite" | "create" | "delete";
}

const LINK_MODE = "120000";

function filesOf(project: CheckpointProject, { tree }: Snapshot): Map<string, TreeEntry> {
  return new Map([...entriesOf(project, tree)].filter(([, { mode }]) => mode !== PLACEHOLDER_MODE));
}

/** The left-out names, which a restore must not touch, in the form that `covers` takes. */
function namesLeftOut(...snapshots: readonly Snapshot[]): Set<string> {
  return new Set(snapshots.flatMap(({ leftOut }) => leftOut.flatMap(({ file }) => [file, `${file}/`])));
}

/** The mode of a file from a checkpoint without modes: its current permissions, with the saved executable bit. */
function modeAfterOverwriting(before: number, executable: boolean): number {
  const running = before & 0o100 ? before & 0o111 : (before & 0o444) >> 2;
  return (before & 0o666) | (executable ? running : 0);
}

class Restore {
  private readonly wanted: ReadonlyMap<string, TreeEntry>;
  private readonly ignoredThen: ReadonlySet<string>;
  private readonly savedModeOf: ((name: string) => number) | undefined;
  private readonly disk: Disk;
  /** A scratch folder with the checkpoint's files that are to be written. */
  private readonly source: string;
  private readonly done = new Map<string, Difference>();
  /** The snapshot from before the restore. It grows when restored ignore rules reveal more files. */
  private present: Required<Snapshot>;

  constructor(
    private readonly project: CheckpointProject,
    private readonly target: Contents,
  ) {
    this.wanted = filesOf(project, target);
    this.ignoredThen = new Set(target.ignored);
    this.savedModeOf = target.modes && modeLookup(target.modes.files);
    this.disk = new Disk(project.top, target.modes ? 0o700 : 0o777);
    this.source = scratchFolder(project);
    this.present = this.takeSnapshot();
  }

  private takeSnapshot(): Required<Snapshot> {
    return snapshot(this.project, { anySize: new Set(this.wanted.keys()) });
  }

  private pending(): Difference[] {
    const files = filesOf(this.project, this.present);
    const presentModeOf = modeLookup(this.present.modes.files);
    const unsaved = namesLeftOut(this.target);
    const actionOn = (name: string): Difference["action"] | undefined => {
      const [then, now] = [this.wanted.get(name), files.get(name)];
      if (!now) return "create";
      // Our own .gitignore stays, or the log that it hides would show up as a new file.
      if (!then) return covers(unsaved, name) || `/${name}`.endsWith(`/${GITIGNORE}`) ? undefined : "delete";
      const hasOtherMode =
        then.mode !== LINK_MODE && this.savedModeOf && this.savedModeOf(name) !== presentModeOf(name);
      return then.id !== now.id || then.mode !== now.mode || hasOtherMode ? "overwrite" : undefined;
    };
    return unique([...this.wanted.keys(), ...files.keys()])
      .flatMap((name) => {
        const action = this.done.has(name) ? undefined : actionOn(name);
        return action ? { name, action } : [];
      })
      .toSorted((a, b) => compareText(a.name, b.name));
  }

  /** Checks that the restore can be finished and undone, and extracts its files. The working tree is not changed. */
  private prepare(differences: readonly Difference[]): void {
    const names = differences.map(({ name }) => name);
    const unreadable = this.present.leftOut.find(
      ({ file, reason }) => reason === "unreadable" && this.wanted.has(file),
    );
    const unwritable = firstUnwritable(this.project.top, names);
    const obstacle = unreadable
      ? `${quoted(readable(unreadable.file))} cannot be read, so the restore could not be undone`
      : unwritable && `the folder of ${quoted(readable(unwritable))} cannot be written to`;
    if (obstacle) throw new UserError("restore_refused", `${obstacle}; nothing was changed`);

    const index = path.join(scratchFolder(this.project), "index");
    const input = asInput(names.filter((name) => this.wanted.has(name)));
    storeGit(this.project, ["read-tree", this.target.tree], { index });
    storeGit(this.project, ["checkout-index", "-z", "--stdin"], { ...RAW, index, input, files: this.source });
  }

  private modeFor(name: string): number {
    if (this.savedModeOf) return this.savedModeOf(name);
    const [before, fresh] = [statsOf(this.project.top, name), statsOf(this.source, name)];
    const freshMode = fresh ? modeIn(fresh) : 0;
    return before?.isFile() ? modeAfterOverwriting(before.mode, (freshMode & 0o100) !== 0) : freshMode;
  }

  private deleteFiles(differences: readonly Difference[]): void {
    const surplus = differences.filter(({ action }) => action === "delete");
    const absent = new Set(this.target.absent);
    const names = surplus.map(({ name }) => name);
    const ignored = ignoredAmong(this.project.top, names, RAW);
    for (const difference of surplus) {
      const { name } = difference;
      if (!absent.has(name) && (ignored.has(name) || covers(this.ignoredThen, name))) continue;
      this.disk.removeFile(name);
      this.done.set(name, difference);
    }
  }

  private writeFiles(differences: readonly Difference[]): void {
    const unsaved = namesLeftOut(this.present);
    for (const difference of differences) {
      const { name, action } = difference;
      if (action === "delete" || (action === "create" && (covers(unsaved, name) || !this.disk.hasRoom(name)))) continue;
      this.disk.writeFile(name, this.source, this.modeFor(name));
      this.done.set(name, difference);
    }
  }

  /** Restores the `.gitignore` files, and returns whether any changed. */
  private restoreIgnoreRules(): boolean {
    const [rules, before] = [this.pending().filter(({ name }) => isIgnoreFile(name)), this.done.size];
    this.deleteFiles(rules);
    this.writeFiles(rules);
    return this.done.size > before;
  }

  private restoreTheRest(): void {
    const { project, target, disk } = this;
    const folders = new Set([...foldersAbove(this.wanted.keys(), project.prefix), ...target.folders]);
    const differences = this.pending();
    this.deleteFiles(differences);
    // A checkpoint without modes has no record of empty folders, so remove only those that the restore emptied.
    const emptied = [...foldersAbove(this.done.keys(), project.prefix), ...(target.modes ? this.present.folders : [])];
    const unsaved = namesLeftOut(target);
    const isSurplus = (folder: string): boolean => !folders.has(folder) && !covers(unsaved, folder);
    const surplus = unique(emptied).filter((folder) => isSurplus(folder) && !covers(this.ignoredThen, `${folder}/`));
    for (const folder of surplus.toSorted((a, b) => b.length - a.length)) disk.removeFolderIfEmpty(folder);
    this.writeFiles(differences);
    for (const folder of target.folders) if (disk.hasRoom(folder)) disk.makeFolder(folder);
    const modeOf = target.modes && modeLookup(target.modes.folders);
    disk.finish(new Map(modeOf ? Array.from(folders, (folder) => [folder, modeOf(folder)]) : []));
  }

  private outcome(undo: Checkpoint, ignoredNow: readonly string[]): Restored {
    const namesOf = (isDeleted: boolean): string[] =>
      [...this.done.values()].filter(({ action }) => (action === "delete") === isDeleted).map(({ name }) => name);
    const newlyIgnored = ignoredNow.filter((name) => !covers(this.ignoredThen, name));
    const leftAlone = [...this.pending().map(({ name }) => name), ...stillHidden(this.project, newlyIgnored)];
    const leftOut = uniqueBy([...this.target.leftOut, ...this.present.leftOut], ({ file }) => file);
    return {
      undo: undo.id,
      written: namesOf(false).toSorted(compareText).map(readable),
      deleted: namesOf(true).toSorted(compareText).map(readable),
      left_alone: unique(leftAlone).toSorted(compareText).map(readable),
      left_out: readableLeftOut(leftOut),
    };
  }

  run(label: string): Restored {
    const { project } = this;
    const differences = this.pending();
    this.prepare(differences);
    const created = differences.filter(({ action }) => action === "create").map(({ name }) => name);
    const absent = created.filter((name) => attempt(() => statsOf(project.top, name))?.isDirectory() ?? true);
    this.present = withFoldersInTheWay(project, this.present, absent);
    let undo = saveCheckpoint(project, label, { ...this.present, absent });
    try {
      // Restore the ignore rules first, or a file that the run merely stopped ignoring would be deleted as new. Files
      // that the run's rules hid then appear, and are added to the undo checkpoint. They may include more ignore files,
      // hence the loop.
      let now = this.present;
      while (this.restoreIgnoreRules()) {
        now = this.takeSnapshot();
        const isWanted = (name: string): boolean =>
          !this.done.has(name) && (this.wanted.has(name) || !covers(this.ignoredThen, name));
        const wider = withUncovered(project, this.present, now, isWanted);
        if (wider === this.present) continue;
        const narrower = undo;
        [this.present, undo] = [wider, saveCheckpoint(project, label, { ...wider, absent })];
        dropCheckpoints(project, [narrower]);
      }
      this.restoreTheRest();
      return this.outcome(undo, now.ignored);
    } catch (error) {
      const advice = `\`policy checkpoint restore ${undo.id}\` puts everything back`;
      throw new UserError("restore_failed", `the restore stopped part of the way; ${advice}: ${messageOf(error)}`);
    }
  }
}

/** HEAD, the index, branches and the stash stay as they are. Call it inside `withStore`. */
export function restore(project: CheckpointProject, id: string, target: Contents): Restored {
  return new Restore(project, target).run(`before restoring ${id}`);
}
