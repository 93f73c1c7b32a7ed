import { parseEntries, type TreeEntry } from "../../io/git.lazy.ts";
import { PLACEHOLDER_MODE } from "./left-out.ts";
import { RAW, readable } from "./names.ts";
import { pathspecOf, type CheckpointProject, storeGit } from "./project.ts";

export interface DiffStat {
  /** The path for display, relative to the top of the working tree. */
  readonly file: string;
  readonly status: "added" | "modified" | "deleted";
  /** Line counts. Both are null for a binary file, and for a file that either side left out. */
  readonly added: number | null;
  readonly removed: number | null;
}

export interface Changes {
  readonly added: number;
  readonly removed: number;
  readonly files: readonly DiffStat[];
}

const DIFF = ["diff-tree", "-r", "--no-renames"];
const STATUS: Readonly<Record<string, DiffStat["status"]>> = { A: "added", D: "deleted" };
const NO_FILE = ["000000", PLACEHOLDER_MODE];

/** The project's files in a tree of the store, by name. */
export function entriesOf(project: CheckpointProject, tree: string): Map<string, TreeEntry> {
  const listing = storeGit(project, ["ls-tree", "-r", "-z", tree, ...pathspecOf(project)], RAW);
  return new Map(parseEntries(listing).map((entry) => [entry.name, entry]));
}

/** The changes between two trees of the store, except for files that neither tree has a copy of. */
export function changesBetween(project: CheckpointProject, from: string, to: string): Changes {
  // Git prints two fields for each file's modes and name, and after them all one for each file's counts.
  const fields = storeGit(project, [...DIFF, "-z", "--raw", "--numstat", from, to, ...pathspecOf(project)], RAW)
    .split("\0")
    .slice(0, -1);
  const files = fields.slice((2 * fields.length) / 3).flatMap((counts, index): DiffStat | [] => {
    const [before = "", after = "", , , letter = ""] = fields[2 * index]?.slice(":".length).split(" ") ?? [];
    if (NO_FILE.includes(before) && NO_FILE.includes(after)) return [];
    const countOf = (lines: string): number | null =>
      lines === "-" || [before, after].includes(PLACEHOLDER_MODE) ? null : Number(lines);
    const [added = null, removed = null] = counts.split("\t", 2).map(countOf);
    return { file: readable(fields[2 * index + 1] ?? ""), status: STATUS[letter] ?? "modified", added, removed };
  });
  const total = (side: "added" | "removed"): number => files.reduce((sum, file) => sum + (file[side] ?? 0), 0);
  return { added: total("added"), removed: total("removed"), files };
}

export function patchBetween(project: CheckpointProject, from: string, to: string): string {
  return storeGit(project, [...DIFF, "--ignore-submodules=all", "--patch", from, to, ...pathspecOf(project)]);
}
