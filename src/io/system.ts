import fs from "node:fs";
import path from "node:path";
import { LIMITS } from "../base/limits.ts";
import { once } from "../base/collections.ts";
import { localDay } from "../base/local-time.ts";
import { pathWithin, resolvePath } from "../base/paths.ts";
import { UNKNOWN } from "../ir/invocation.ts";
import type { System } from "../ir/system.ts";
import { gitFolderAt } from "./checkout.ts";
import { gitRootOf, homeFolder } from "./locations.ts";
import { committedText, folderWalker, gitStatusAt, pathsGitWouldRestore, pathsGitWouldTake } from "./work-tree.lazy.ts";
import { attempt, nativePath, portablePath } from "./files.ts";

/** As many links as Linux follows before it reports a loop. */
const MAX_LINKS = 40;

/** Resolves links segment by segment, because `realpath` fails at a link whose target does not exist yet. */
function followLinks(file: string, from = "/"): string {
  const ahead = file.split("/").reverse();
  let reached = from;
  for (let links = 0; ahead.length > 0;) {
    const segment = ahead.pop();
    if (segment === "") continue;
    const next = resolvePath(reached, `./${segment}`);
    const entry = attempt(() => fs.lstatSync(nativePath(next), { throwIfNoEntry: false }));
    if (!entry || links > MAX_LINKS) return resolvePath(next, `./${ahead.reverse().join("/")}`);
    const target = entry.isSymbolicLink() ? attempt(() => fs.readlinkSync(nativePath(next))) : undefined;
    if (target !== undefined) {
      links += 1;
      if (path.isAbsolute(target)) reached = "/";
      ahead.push(...target.split(/[\\/]/).reverse());
    } else reached = next;
  }
  return reached;
}

/** `followLinks` from the root. For a path that exists and has no link, one call tells so. */
function withLinksResolved(file: string): string {
  const native = nativePath(file);
  const hasNoLink = fs.existsSync(native) && attempt(() => fs.realpathSync.native(native)) === file;
  return hasNoLink ? file : followLinks(file);
}

function swapCase(name: string): string {
  return name === name.toLowerCase() ? name.toUpperCase() : name.toLowerCase();
}

/** Whether the file system ignores case. Looks up an entry of `folder`, or of a parent, under its swapped-case name. */
function ignoresCase(folder: string): boolean {
  const names = attempt(() => fs.readdirSync(folder)) ?? [];
  const name = names.find((candidate) => swapCase(candidate) !== candidate);
  if (name === undefined) return path.dirname(folder) !== folder && ignoresCase(path.dirname(folder));
  const other = path.join(folder, swapCase(name));
  return !names.includes(swapCase(name)) && attempt(() => fs.lstatSync(other, { throwIfNoEntry: false })) !== undefined;
}

function isMerging(folder: string): boolean {
  const top = gitRootOf(folder);
  return top !== undefined && fs.existsSync(path.join(gitFolderAt(top), "MERGE_HEAD"));
}

function branchAt(folder: string): string | undefined {
  const top = gitRootOf(folder);
  if (top === undefined) return undefined;
  const head = fs.readFileSync(path.join(gitFolderAt(top), "HEAD"), "utf8");
  const branch = /^ref: refs\/heads\/(.+)/.exec(head)?.[1];
  // A repository that keeps its refs in a reftable has this placeholder for a HEAD.
  return branch === ".invalid" ? undefined : branch;
}

/** Reads regular files only, because reading a pipe or a device could block for ever. */
function readText(file: string, maxBytes: number = LIMITS.inspectedFileBytes): string | undefined {
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) return undefined;
  return stats.size > maxBytes ? UNKNOWN : fs.readFileSync(file, "utf8").replaceAll(UNKNOWN, "");
}

/** The real `System` for the project at the native, absolute path `root`. It reads nothing until asked. */
export function systemAt(root: string): System {
  const walker = once(() => folderWalker());
  const isFolder = (folder: string): boolean =>
    attempt(() => fs.statSync(nativePath(folder), { throwIfNoEntry: false })?.isDirectory()) === true;
  const project = portablePath(root);
  const realProject = once(() => withLinksResolved(project));
  return {
    root: project,
    home: portablePath(homeFolder()),
    ignoresCase: once(() => ignoresCase(root)),
    resolveLinks: (file) =>
      `${file}/`.startsWith(`${project}/`)
        ? followLinks(file.slice(project.length), realProject())
        : withLinksResolved(file),
    namesIn: (folder) => (isFolder(folder) ? attempt(() => fs.readdirSync(nativePath(folder))) : undefined),
    entriesIn: (folder) =>
      isFolder(folder) ? attempt(() => fs.readdirSync(nativePath(folder), { withFileTypes: true })) : undefined,
    readText: (file, maxBytes) => attempt(() => readText(nativePath(file), maxBytes)),
    originalText(file, commit = "HEAD") {
      const isInProject = pathWithin(realProject(), file) !== undefined;
      const onDisk = (): string => attempt(() => readText(nativePath(file))) ?? "";
      return isInProject ? committedText(file, commit, onDisk) : onDisk();
    },
    pathsBelow: (folder) => (isFolder(folder) ? walker()(folder) : []),
    gitWouldTake: (selection) => pathsGitWouldTake(selection),
    gitWouldRestore: (restoration) => pathsGitWouldRestore(restoration),
    gitStatus: (folder) => gitStatusAt(folder),
    branch: (cwd) => attempt(() => branchAt(nativePath(cwd))),
    isMerging: (cwd) => attempt(() => isMerging(nativePath(cwd))) === true,
    variable: (name) => (Object.hasOwn(process.env, name) ? process.env[name] : undefined),
    today: () => localDay(new Date()),
  };
}
