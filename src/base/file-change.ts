import { unique } from "./collections.ts";
import { pathWithin } from "./paths.ts";
import type { ProjectFiles } from "./project-files.ts";
import { sourceFile } from "./source.ts";

/** Both texts are as saved, and undefined for no file. */
export interface FileChange {
  readonly path: string;
  readonly before: string | undefined;
  readonly after: string | undefined;
}

export function isChanged({ before, after }: FileChange): boolean {
  return before !== after;
}

/** The project as it will be once the changes are made. */
export function filesAfter(files: ProjectFiles, changes: readonly FileChange[]): ProjectFiles {
  const texts = new Map(changes.map(({ path, after }) => [path, after]));
  const isRemoved = (path: string): boolean => texts.has(path) && texts.get(path) === undefined;
  return {
    list: () => files.list(),
    below: (folder) =>
      unique([...files.below(folder), ...texts.keys()]).filter((path) => pathWithin(folder, path) && !isRemoved(path)),
    has: (path) => (texts.has(path) ? !isRemoved(path) : files.has(path)),
    read(path, mostBytes) {
      const present = files.read(path, mostBytes);
      if (!texts.has(path) || present?.fault) return present;
      const saved = texts.get(path);
      return saved === undefined
        ? undefined
        : { ...sourceFile(path, saved), realPath: present?.realPath ?? path, saved };
    },
  };
}
