import fs from "node:fs";
import path from "node:path";
import { once, unique } from "../base/collections.ts";
import { LIMITS } from "../base/limits.ts";
import { folderName, pathWithin, resolvePath, withFolders } from "../base/paths.ts";
import type { ProjectFiles, SavedFile, Unreadable } from "../base/project-files.ts";
import { errorCode } from "./files.ts";
import { blobAt } from "./git.lazy.ts";
import { listWithoutGit } from "./list-files.lazy.ts";
import { isLinkInIndex, listWithGit } from "./repository.ts";
import { savedFile } from "./read-text.ts";
import { systemAt } from "./system.ts";

type Read = SavedFile | Unreadable | undefined;

/** Matches what a link checked out as text can hold: one path, with no line end. */
const LINK_TEXT = /^[^\n]{1,1024}$/;

function filesBelow(root: string, folder: string): string[] {
  if (!fs.statSync(path.join(root, folder), { throwIfNoEntry: false })?.isDirectory()) return [];
  return fs
    .readdirSync(path.join(root, folder), { withFileTypes: true })
    .flatMap((entry) =>
      entry.isDirectory() ? filesBelow(root, `${folder}/${entry.name}`) : `${folder}/${entry.name}`,
    );
}

const unreadable = (file: string, error: Unreadable["error"]): Unreadable => ({ path: file, error, text: "" });

/**
 * The project at `root` as a full checkout would have it: a file outside a sparse cone comes from git's index, and a
 * link that was checked out as text is followed. A file is read once, so that every phase sees the same text.
 */
export function projectFilesAt(root: string): ProjectFiles {
  const system = systemAt(root);
  const realRoot = system.resolveLinks(system.root);
  const listing = once(() => listWithGit(root));
  const sparse = once(() => listing()?.sparse ?? new Set<string>());
  const sparseWithFolders = once(() => withFolders(sparse()));

  function fromIndex(file: string, maxBytes: number): Read {
    const bytes = blobAt(root, `:0:./${file}`);
    const read = bytes ? savedFile(file, bytes, maxBytes) : unreadable(file, "inaccessible");
    return read.error ? read : { ...read, isSparse: true };
  }

  function fromDisk(file: string, maxBytes: number): Read {
    const realPath = pathWithin(realRoot, system.resolveLinks(`${realRoot}/${file}`));
    if (realPath === undefined) return unreadable(file, "outside_project");
    const native = path.join(root, file);
    const stats = fs.existsSync(native) ? fs.statSync(native) : undefined;
    if (!stats?.isFile()) return !stats && sparse().has(file) ? fromIndex(file, maxBytes) : undefined;
    if (stats.size > maxBytes) return unreadable(file, "too_large");
    try {
      const read = savedFile(file, fs.readFileSync(native), maxBytes);
      return read.error
        ? read
        : { ...read, realPath, link: fs.lstatSync(native).isSymbolicLink() ? "symbolic" : undefined };
    } catch (error) {
      if (errorCode(error) === "EACCES") return unreadable(file, "inaccessible");
      throw error;
    }
  }

  function load(file: string, maxBytes: number, linksFollowed: readonly string[] = []): Read {
    const read = fromDisk(file, maxBytes);
    if (!read || read.error || read.link || !LINK_TEXT.test(read.saved) || !isLinkInIndex(root, file)) return read;
    const target = pathWithin(realRoot, resolvePath(`${realRoot}/${folderName(file)}`, read.saved));
    if (target === undefined) return unreadable(file, "outside_project");
    const linked = linksFollowed.includes(target) ? undefined : load(target, maxBytes, [...linksFollowed, file]);
    if (!linked) return unreadable(file, "inaccessible");
    return linked.error ? { ...linked, path: file } : { ...linked, path: file, link: "text" };
  }

  const known = new Map<string, Read>();
  return {
    location: system.root,
    repository: () => listing()?.repository,
    list: once(() => listing()?.paths ?? listWithoutGit(root)),
    below(folder) {
      const inIndex = sparseWithFolders().has(folder) ? [...sparse()].filter((file) => pathWithin(folder, file)) : [];
      return unique([...filesBelow(root, folder), ...inIndex]);
    },
    has: (file) => fs.existsSync(path.join(root, file)) || sparseWithFolders().has(file),
    read(file, maxBytes = LIMITS.sourceBytes) {
      if (!known.has(file)) known.set(file, load(file, maxBytes));
      return known.get(file);
    },
  };
}
