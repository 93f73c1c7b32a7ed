import fs from "node:fs";
import path from "node:path";
import { UserError } from "../base/errors.ts";
import { quoted } from "../base/text.ts";
import { type OperatingSystem, POLICY_DOCUMENT, POLICY_FILE } from "../ir/files.ts";

export function currentOs(): OperatingSystem {
  if (process.platform === "win32") return "windows";
  return process.platform === "darwin" ? "macos" : "linux";
}

export function homeFolder(): string {
  // Read from the environment, because loading `node:os` would slow every hook call.
  return process.env.HOME || process.env.USERPROFILE || path.resolve("/");
}

/** The folder of the personal policy, preferences, caches and data. */
export function agentkitHome(): string {
  return path.resolve(process.env.AGENTKIT_HOME || path.join(homeFolder(), ".agentkit"));
}

/** `folder` and each one above it, nearest first. */
export function ancestorsOf(folder: string): string[] {
  const parent = path.dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestorsOf(parent)];
}

export function findUp(name: string, from: string): string | undefined {
  return ancestorsOf(from).find((folder) => fs.existsSync(path.join(folder, name)));
}

/** The top of the working tree around `from`. `.git` is a file in a linked worktree; an empty `.git` does not count. */
export function isGitRoot(folder: string): boolean {
  const dotGit = path.join(folder, ".git");
  return fs.existsSync(dotGit) && (fs.existsSync(path.join(dotGit, "HEAD")) || fs.statSync(dotGit).isFile());
}

export function gitRootOf(from: string): string | undefined {
  return ancestorsOf(from).find(isGitRoot);
}

function hasFrontmatterPolicy(folder: string): boolean {
  const file = path.join(folder, POLICY_FILE);
  return (
    fs.statSync(file, { throwIfNoEntry: false })?.isFile() === true && /^\s*---/.test(fs.readFileSync(file, "utf8"))
  );
}

/** A repository inside another project is a project of its own once it has a POLICY.md, even before its first `sync`. */
export function findProject(from: string): string {
  const [compiled, top] = [findUp(POLICY_DOCUMENT, from), gitRootOf(from)];
  if (compiled === undefined) return top ?? from;
  return top !== undefined && top.length > compiled.length && hasFrontmatterPolicy(top) ? top : compiled;
}

/** The absolute path of a folder that a user has named. */
export function existingFolder(typed: string): string {
  if (fs.statSync(typed, { throwIfNoEntry: false })?.isDirectory()) return path.resolve(typed);
  throw new UserError("no_such_folder", `there is no folder ${quoted(typed)}`);
}
