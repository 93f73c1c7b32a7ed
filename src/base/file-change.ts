import { unique } from "./collections.ts";
import { pathWithin } from "./paths.ts";
import type { ProjectFiles, SavedFile } from "./project-files.ts";
import { sourceFile } from "./source.ts";

/** Both texts are as saved, and undefined for no file. */
export interface FileChange {
  readonly path: string;
  readonly before: string | undefined;
  readonly after: string | undefined;
  /** `before` is from git's index, since a sparse checkout leaves the file out. */
  readonly isSparse?: boolean;
}

export function isChanged({ before, after }: FileChange): boolean {
  return before !== after;
}

/** The change that gives a file this text. A link that git checked out as text must stay as it is, so its target changes. */
export function changeOf(path: string, present: SavedFile | undefined, after: string | undefined): FileChange {
  const change = { path, before: present?.saved, after, isSparse: present?.isSparse };
  return present?.link === "text" ? { ...change, path: present.realPath, after: after ?? "" } : change;
}

/** One change for each file, where `later` were planned on the files as `earlier` leave them. */
export function composed(earlier: readonly FileChange[], later: readonly FileChange[]): FileChange[] {
  const all = new Map(earlier.map((change) => [change.path, change]));
  for (const change of later) all.set(change.path, { ...(all.get(change.path) ?? change), after: change.after });
  return [...all.values()];
}

/** The project as it will be once the changes are made. */
export function filesAfter(files: ProjectFiles, changes: readonly FileChange[]): ProjectFiles {
  const texts = new Map(changes.map(({ path, after }) => [path, after]));
  const isRemoved = (path: string): boolean => texts.has(path) && texts.get(path) === undefined;
  return {
    ...files,
    removes: isRemoved,
    below: (folder) =>
      unique([...files.below(folder), ...texts.keys()]).filter((path) => pathWithin(folder, path) && !isRemoved(path)),
    has: (path) => (texts.has(path) ? !isRemoved(path) : files.has(path)),
    read(path, mostBytes) {
      const present = files.read(path, mostBytes);
      if (!texts.has(path) || present?.fault) return present;
      const saved = texts.get(path);
      return saved === undefined
        ? undefined
        : { ...present, ...sourceFile(path, saved), realPath: present?.realPath ?? path, saved };
    },
  };
}
