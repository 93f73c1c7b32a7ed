// Which files belong in a checkpoint: those that git tracks, and those that it does not ignore.
import fs from "node:fs";
import { namesIn } from "../../io/git-names.ts";
import { git, tryGit } from "../../io/git.lazy.ts";
import { attempt } from "../../io/world-paths.ts";
import { asInput, onDisk, RAW, statsOf } from "./names.ts";
import { pathspecOf, type Project } from "./project.ts";

export interface Listing {
  /** A tracked file is here even if it is not on disk. A nested repository, or an unreadable folder, is one name. */
  readonly files: ReadonlySet<string>;
  /** The folders that hold no tracked file, such as the empty ones. */
  readonly folders: readonly string[];
  /** The name of a folder ends in a slash, and stands for all that is in it. */
  readonly ignored: readonly string[];
}

/** Those of `names` that an ignore rule matches, whether or not git tracks them. */
export function ignoredAmong({ top }: Project, names: readonly string[]): Set<string> {
  if (names.length === 0) return new Set();
  const options = { ...RAW, env: { GIT_FLUSH: "0" }, input: asInput(names.map((name) => `./${name}`)) };
  const matched = tryGit(top, ["check-ignore", "--no-index", "-z", "--stdin"], options) ?? "";
  return new Set(namesIn(matched).map((name) => name.slice("./".length)));
}

function withoutSlash(name: string): string {
  return name.endsWith("/") ? name.slice(0, -1) : name;
}

/** Undefined for a nested repository, and for a folder that cannot be read. */
function childrenOf(top: string, folder: string): string[] | undefined {
  const entries = attempt(() => fs.readdirSync(onDisk(top, folder), { ...RAW, withFileTypes: true }));
  if (!entries || entries.some(({ name }) => name === ".git")) return undefined;
  return entries.map((entry) => `${folder}${entry.name}${entry.isDirectory() ? "/" : ""}`);
}

/**
 * Git walks the tracked folders once and names the rest, which is then sorted a level at a time. `git status` would do
 * both, but it also looks at every tracked file, and runs the user's filters.
 *
 * `mayHaveChanged` picks the tracked names that are worth a look, to see whether they have become folders.
 */
export function listProject(project: Project, mayHaveChanged: (name: string) => boolean): Listing {
  const { top, prefix } = project;
  const listed = git(top, ["ls-files", "-z", "-t", "--cached", "--others", "--directory", ...pathspecOf(project)], RAW);
  const files = new Set<string>();
  const [folders, ignored, trackedFolders]: [string[], string[], string[]] = [[], [], []];
  let untracked: string[] = [];
  for (const entry of namesIn(listed)) {
    const name = entry.slice("? ".length);
    if (entry.startsWith("?")) untracked.push(name.length < prefix.length ? prefix : name);
    else if (mayHaveChanged(name) && attempt(() => statsOf(top, name))?.isDirectory()) trackedFolders.push(`${name}/`);
    else files.add(name);
  }

  for (untracked.push(...trackedFolders); untracked.length > 0;) {
    const matched = ignoredAmong(project, untracked.map(withoutSlash));
    untracked = untracked.flatMap((name) => {
      const bare = withoutSlash(name);
      const children = name !== bare && !matched.has(bare) ? childrenOf(top, name) : undefined;
      if (matched.has(bare)) ignored.push(name);
      else if (!children) files.add(bare);
      else if (name !== prefix) folders.push(bare);
      return children ?? [];
    });
  }
  return { files, folders, ignored };
}
