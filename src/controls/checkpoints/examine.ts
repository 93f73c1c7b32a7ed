// Decides, for one name on disk, whether a checkpoint can hold it.
import { createHash } from "node:crypto";
import fs from "node:fs";
import { memoised } from "../../base/collections.ts";
import { folderName } from "../../base/paths.ts";
import { attempt, canAccess } from "../../io/files.ts";
import { commitAt } from "../../io/git.lazy.ts";
import { type LeftOut, MAX_MEGABYTES, type Placeholder } from "./left-out.ts";
import { onDisk, statsOf } from "./names.ts";
import { objectFormatOf, type CheckpointProject } from "./project.ts";

export type Examined =
  | { readonly kind: "absent" }
  | { readonly kind: "saved"; readonly stats: fs.Stats }
  | { readonly kind: "left_out"; readonly placeholder: Placeholder };

/** Gives the stats of a folder, unless it or one above it is a link or is gone. */
export function folderStats(top: string): (folder: string) => fs.Stats | undefined {
  const lookUp: (folder: string) => fs.Stats | undefined = memoised((folder: string) => {
    const stats = folder === "" || lookUp(folderName(folder)) ? attempt(() => statsOf(top, folder)) : undefined;
    return stats?.isDirectory() ? stats : undefined;
  });
  return lookUp;
}

/** Returns a function that classifies one name. Names in `anySize` are exempt from the size limit. */
export function examiner(project: CheckpointProject, anySize: ReadonlySet<string>): (name: string) => Examined {
  const { top } = project;
  const statsOfFolder = folderStats(top);
  const leftOut = (file: string, reason: LeftOut["reason"], version: unknown): Examined => {
    const id = createHash(objectFormatOf(project)).update(String(version)).digest("hex");
    return { kind: "left_out", placeholder: { file, reason, id } };
  };
  return (name) => {
    let stats: fs.Stats | undefined;
    try {
      stats = statsOfFolder(folderName(name)) && statsOf(top, name);
    } catch {
      return leftOut(name, "unreadable", "");
    }
    if (stats?.isSymbolicLink()) return { kind: "saved", stats };
    if (!stats?.isFile() && !stats?.isDirectory()) return { kind: "absent" };
    const version = [stats.size, stats.mtimeMs];
    if (!canAccess(onDisk(top, name), fs.constants.R_OK)) return leftOut(name, "unreadable", version);
    if (stats.isDirectory()) return leftOut(name, "repository", commitAt(onDisk(top, name).toString(), "HEAD") ?? null);
    const isLarge = stats.size > MAX_MEGABYTES * 2 ** 20 && !anySize.has(name);
    return isLarge ? leftOut(name, "too_large", version) : { kind: "saved", stats };
  };
}
