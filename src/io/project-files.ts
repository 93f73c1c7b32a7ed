import fs from "node:fs";
import path from "node:path";
import { LIMITS } from "../base/limits.ts";
import { once } from "../base/once.ts";
import { pathWithin } from "../base/paths.ts";
import type { ProjectFiles } from "../base/project-files.ts";
import { tryGit } from "./git.lazy.ts";
import { listWithoutGit } from "./list-files.lazy.ts";
import { savedFile } from "./saved-file.ts";
import { worldAt } from "./world.ts";

function listFiles(root: string): string[] {
  const listed = tryGit(root, ["ls-files", "--cached", "--others", "--exclude-standard", "-z"]);
  // Git lists nothing in a folder that a repository above it ignores.
  return listed ? listed.slice(0, -1).split("\0") : listWithoutGit(root);
}

function filesBelow(root: string, folder: string): string[] {
  if (!fs.statSync(path.join(root, folder), { throwIfNoEntry: false })?.isDirectory()) return [];
  return fs
    .readdirSync(path.join(root, folder), { withFileTypes: true })
    .flatMap((entry) =>
      entry.isDirectory() ? filesBelow(root, `${folder}/${entry.name}`) : `${folder}/${entry.name}`,
    );
}

/** The project at `root` as it is on disk. A file is read once, so that every phase sees the same text. */
export function projectFilesAt(root: string): ProjectFiles {
  const world = worldAt(root);
  const realRoot = world.resolveLinks(world.root);
  const known = new Map<string, ReturnType<ProjectFiles["read"]>>();

  const load: ProjectFiles["read"] = (file, mostBytes = LIMITS.sourceBytes) => {
    const realPath = pathWithin(realRoot, world.resolveLinks(`${realRoot}/${file}`));
    if (realPath === undefined) return { path: file, fault: "outside_project", text: "" };
    const native = path.join(root, file);
    const stats = fs.existsSync(native) ? fs.statSync(native) : undefined;
    if (!stats?.isFile()) return undefined;
    if (stats.size > mostBytes) return { path: file, fault: "too_large", text: "" };
    const read = savedFile(file, fs.readFileSync(native), mostBytes);
    return read.fault ? read : { ...read, realPath };
  };

  return {
    list: once(() => listFiles(root)),
    below: (folder) => filesBelow(root, folder),
    has: (file) => fs.existsSync(path.join(root, file)),
    read(file, mostBytes) {
      if (!known.has(file)) known.set(file, load(file, mostBytes));
      return known.get(file);
    },
  };
}
