import { globbySync } from "globby";

/** Lists a folder that git does not know, and honours its .gitignore files all the same. */
export function listWithoutGit(root: string): string[] {
  return globbySync("**", {
    cwd: root,
    dot: true,
    gitignore: true,
    onlyFiles: false,
    followSymbolicLinks: false,
    suppressErrors: true,
    ignore: ["**/node_modules/**", "**/.git/**"],
  });
}
