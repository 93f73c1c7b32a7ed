// Finds a project's git repository from the files on disk. Starting git would be too slow for the hook.
import fs from "node:fs";
import path from "node:path";
import { attempt, readIfPresent, relativePath } from "./files.ts";
import { gitRootOf } from "./locations.ts";

export interface Checkout {
  /** The top of the working tree, with links resolved. */
  readonly top: string;
  /** This worktree's git folder. Each linked worktree has its own. */
  readonly gitFolder: string;
  /** The git folder that all the repository's worktrees share. */
  readonly commonFolder: string;
  /** The project's path relative to `top`, ending in `/`. Empty for a project at the top. */
  readonly prefix: string;
}

/** Reads one of git's pointer files (`.git`, `commondir`, `gitdir`). Each holds one path, which may be relative. */
function pathIn(file: string): string | undefined {
  const text = readIfPresent(file)?.toString();
  if (text === undefined) return undefined;
  const target = path.resolve(path.dirname(file), text.replace(/^gitdir: /, "").trim());
  return attempt(() => fs.realpathSync.native(target)) ?? target;
}

/** In a linked worktree or a submodule, `.git` is a file that names the real git folder. */
export function gitFolderAt(top: string): string {
  const dotGit = path.join(top, ".git");
  return (fs.statSync(dotGit).isFile() && pathIn(dotGit)) || dotGit;
}

/** Undefined outside a repository. */
export function checkoutOf(root: string): Checkout | undefined {
  const realRoot = fs.realpathSync.native(root);
  const top = gitRootOf(realRoot);
  if (top === undefined) return undefined;
  const gitFolder = gitFolderAt(top);
  const commonFolder = pathIn(path.join(gitFolder, "commondir")) ?? gitFolder;
  const prefix = top === realRoot ? "" : `${relativePath(top, realRoot)}/`;
  return { top, gitFolder, commonFolder, prefix };
}

/** The main working tree, or the git folder itself where that lies apart from it. */
export function mainFolderOf({ commonFolder }: Checkout): string {
  return path.basename(commonFolder) === ".git" ? path.dirname(commonFolder) : commonFolder;
}

/** The tops of the linked worktrees, by the names that git gives them. */
export function linkedWorktrees({ commonFolder }: Checkout): Map<string, string> {
  const folder = path.join(commonFolder, "worktrees");
  const names = fs.existsSync(folder) ? fs.readdirSync(folder) : [];
  return new Map(
    names.flatMap((name) => {
      const dotGit = pathIn(path.join(folder, name, "gitdir"));
      return dotGit === undefined ? [] : [[name, path.dirname(dotGit)] as const];
    }),
  );
}
