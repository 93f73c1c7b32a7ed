// Handles files that a run hid by adding an ignore rule. The snapshot taken before a restore does not hold them.
import path from "node:path";
import { unique } from "../../base/collections.ts";
import { baseName } from "../../base/paths.ts";
import { tryGit } from "../../io/git.lazy.ts";
import { entriesOf } from "./changes.ts";
import { folderStats } from "./examine.ts";
import { editIndex } from "./index-file.ts";
import { modeIn, packModes, withModesFrom } from "./modes.ts";
import { asInput, covers, foldersAbove, RAW } from "./names.ts";
import { type CheckpointProject, scratchFolder, storeGit } from "./project.ts";
import type { Snapshot } from "./snapshot.ts";

export function isIgnoreFile(name: string): boolean {
  return baseName(name) === ".gitignore";
}

/**
 * Extends `before` with the files that it ignored, that the later snapshot `now` holds, and that `isWanted` accepts.
 */
export function withUncovered(
  project: CheckpointProject,
  before: Required<Snapshot>,
  now: Required<Snapshot>,
  isWanted: (name: string) => boolean,
): Required<Snapshot> {
  const [held, hidden] = [entriesOf(project, before.tree), new Set(before.ignored)];
  const isUncovered = (name: string): boolean => covers(hidden, name) && !held.has(name) && isWanted(name);
  const entries = [...entriesOf(project, now.tree).values()].filter(({ name }) => isUncovered(name));
  const folders = now.folders.filter((folder) => isUncovered(`${folder}/`) && !before.folders.includes(folder));
  if (entries.length + folders.length === 0) return before;

  const index = path.join(scratchFolder(project), "index");
  storeGit(project, ["read-tree", before.tree], { index });
  editIndex(project, index, entries, []);
  const names = entries.map(({ name }) => name);
  const hiddenFolders = [...foldersAbove(names, project.prefix), ...folders].filter((each) =>
    covers(hidden, `${each}/`),
  );
  return {
    tree: storeGit(project, ["write-tree"], { index }).trim(),
    modes: {
      files: withModesFrom(before.modes.files, now.modes.files, names),
      folders: withModesFrom(before.modes.folders, now.modes.folders, hiddenFolders),
    },
    folders: unique([...before.folders, ...folders]),
    ignored: before.ignored,
    leftOut: [...before.leftOut, ...now.leftOut.filter(({ file }) => isUncovered(file))],
  };
}

/** Extends `present` with the folders that occupy the paths of `files`. A restore removes those that are empty. */
export function withFoldersInTheWay(
  { top }: CheckpointProject,
  present: Required<Snapshot>,
  files: readonly string[],
): Required<Snapshot> {
  const statsOfFolder = folderStats(top);
  const found = files.flatMap((name) => {
    const stats = statsOfFolder(name);
    return stats ? [[name, modeIn(stats)] as const] : [];
  });
  const { usual, others } = present.modes.folders;
  return {
    ...present,
    folders: unique([...present.folders, ...found.map(([name]) => name)]),
    modes: { ...present.modes, folders: packModes(new Map([...others, ...found]), usual) },
  };
}

/**
 * The `names` that stay ignored after a restore, because their ignore file is outside the tree or is itself ignored.
 */
export function stillHidden({ top }: CheckpointProject, names: readonly string[]): string[] {
  const input = asInput(names.map((name) => `./${name}`));
  const rules = tryGit(top, ["check-ignore", "--no-index", "--verbose", "-z", "--stdin"], { ...RAW, input }) ?? "";
  const ignored = new Set(names);
  // Git prints four fields for each: the rule's file, its line, its pattern, and the name.
  const fields = rules.split("\0");
  return fields.flatMap((name, index) => {
    const source = fields[index - 3] ?? "";
    return index % 4 === 3 && (!isIgnoreFile(source) || ignored.has(source)) ? name.slice("./".length) : [];
  });
}
