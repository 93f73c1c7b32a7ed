// Which files belong in a checkpoint: those that git tracks, and those that it does not ignore.
import fs from "node:fs";
import { splitOnNul } from "../../base/text.ts";
import { git, ignoredAmong } from "../../io/git.lazy.ts";
import { attempt } from "../../io/files.ts";
import { onDisk, RAW } from "./names.ts";
import { pathspecOf, type CheckpointProject } from "./project.ts";

export interface FileListing {
  /** Git's rows for the tracked files, as one text, which is quick to compare. A file need not be on disk. */
  readonly tracked: string;
  /** The untracked names, ignored or not. A folder with no tracked file is one name, which ends in a slash. */
  readonly others: readonly string[];
}

export interface Untracked {
  /** A nested repository, or an unreadable folder, is one name here. */
  readonly files: readonly string[];
  /** The folders that hold no tracked file, such as the empty ones. */
  readonly folders: readonly string[];
  /** The name of a folder ends in a slash, and stands for all that is in it. */
  readonly ignored: readonly string[];
}

function withoutSlash(name: string): string {
  return name.endsWith("/") ? name.slice(0, -1) : name;
}

/** Undefined for a nested repository, and for a folder that cannot be read. */
function childrenOf(top: string, folder: string): string[] | undefined {
  const entries = attempt(() => fs.readdirSync(onDisk(top, folder), { ...RAW, withFileTypes: true }));
  if (!entries || entries.some(({ name }) => name === ".git")) return undefined;
  return entries.map((entry) => `${folder}${entry.name}${entry.isDirectory() ? "/" : ""}`);
}

/** A row is a letter, a space and a name. */
export function namesInRows(rows: string): string[] {
  return splitOnNul(rows).map((row) => row.slice("? ".length));
}

/** Uses `git ls-files`. `git status` would also list what is ignored, but it checks every file and runs filters. */
export function listFiles(project: CheckpointProject): FileListing {
  const { top, prefix } = project;
  const rows = git(top, ["ls-files", "-z", "-t", "--cached", "--others", "--directory", ...pathspecOf(project)], RAW);
  let end = 0;
  while (rows[end] === "?") end = rows.indexOf("\0", end) + 1;
  const others = namesInRows(rows.slice(0, end)).map((name) => (name.length < prefix.length ? prefix : name));
  return { tracked: rows.slice(end), others };
}

/** Walks the untracked names in `start` breadth first, without entering ignored folders. */
export function walkUntracked(project: CheckpointProject, start: readonly string[]): Untracked {
  const [files, folders, ignored]: [string[], string[], string[]] = [[], [], []];
  for (let level = start; level.length > 0;) {
    const matched = ignoredAmong(project.top, level.map(withoutSlash), RAW);
    level = level.flatMap((name) => {
      const bare = withoutSlash(name);
      const children = name !== bare && !matched.has(bare) ? childrenOf(project.top, name) : undefined;
      if (matched.has(bare)) ignored.push(name);
      else if (!children) files.push(bare);
      else if (name !== project.prefix) folders.push(bare);
      return children ?? [];
    });
  }
  return { files, folders, ignored };
}
