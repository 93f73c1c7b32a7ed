import fs from "node:fs";
import { unique } from "../base/collections.ts";
import { folderName, resolvePath } from "../base/paths.ts";
import type { GitSelection } from "../ir/world.ts";
import { namesIn } from "./git-names.ts";
import { tryGit } from "./git.lazy.ts";
import { gitRootOf } from "./locations.ts";
import { attempt, nativePath, portablePath } from "./world-paths.ts";

/** Where a walk stops. It goes breadth first, so what it leaves out is what lies deepest. */
const MOST_PATHS = 20_000;

function listedByGit(cwd: string, args: readonly string[]): string[] {
  return namesIn(tryGit(nativePath(cwd), args) ?? "");
}

function repositoryOf(folder: string): string | undefined {
  const top = gitRootOf(nativePath(folder));
  return top && portablePath(top);
}

function ignoredFolders(top: string): Set<string> {
  const listed = listedByGit(top, ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"]);
  // Git also lists a folder that is not ignored itself but holds only what is, and then goes on to list that.
  const folders = listed.filter((name, index) => name.endsWith("/") && !listed[index + 1]?.startsWith(name));
  return new Set(folders.map((name) => resolvePath(top, `./${name}`)));
}

/** Gives a function that lists what lies below a folder. It asks git once for each repository. */
export function folderWalker(): (folder: string) => string[] {
  const ignoredIn = new Map<string | undefined, ReadonlySet<string>>([[undefined, new Set()]]);
  return (start) => {
    const top = repositoryOf(start);
    const ignored = ignoredIn.get(top) ?? ignoredFolders(top ?? start);
    ignoredIn.set(top, ignored);
    for (let above = start; above !== ""; above = folderName(above)) if (ignored.has(above)) return [];

    const found: string[] = [];
    const folders = [start];
    for (const folder of folders) {
      for (const entry of attempt(() => fs.readdirSync(nativePath(folder), { withFileTypes: true })) ?? []) {
        const path = `${folder === "/" ? "" : folder}/${entry.name}`;
        if (found.push(path) === MOST_PATHS) return found;
        if (entry.isDirectory() && entry.name !== ".git" && !ignored.has(path)) folders.push(path);
      }
    }
    return found;
  };
}

const STAGED = ["diff", "-z", "--cached", "--name-only", "--no-renames", "--no-relative"];
const MODIFIED = ["ls-files", "-z", "--full-name", "--modified"];

const LISTINGS: Record<GitSelection["reach"], readonly (readonly string[])[]> = {
  staged: [STAGED],
  tracked: [STAGED, MODIFIED],
  untracked: [STAGED, [...MODIFIED, "--others", "--exclude-standard"]],
  ignored: [STAGED, [...MODIFIED, "--others"]],
};

export function pathsGitWouldTake({ cwd, reach, pathspecs }: GitSelection): string[] {
  const top = repositoryOf(cwd);
  if (top === undefined) return [];
  const selected = pathspecs.length > 0 ? pathspecs : [":/"];
  const names = LISTINGS[reach].flatMap((listing) => listedByGit(cwd, [...listing, "--", ...selected]));
  return unique(names).map((name) => resolvePath(top, `./${name}`));
}
