import fs from "node:fs";
import path from "node:path";
import { Failure } from "../../base/failure.ts";
import { namesIn } from "../../io/git-names.ts";
import { git, tryGit } from "../../io/git.lazy.ts";
import { AUDIT_LOG, STATE_FOLDER } from "../store/files.ts";
import { asInput, onDisk, RAW } from "./names.ts";

export interface Worktree {
  readonly top: string;
  /** A linked worktree has one of its own. */
  readonly gitFolder: string;
  readonly linked: boolean;
}

/** The working tree that holds `root`, if there is one. */
export function findWorktree(root: string): Worktree | undefined {
  const found = tryGit(root, ["rev-parse", "--show-toplevel", "--absolute-git-dir"]);
  const [top, gitFolder] = found?.split("\n") ?? [];
  return top && gitFolder ? { top, gitFolder, linked: fs.existsSync(path.join(gitFolder, "commondir")) } : undefined;
}

export function worktreeOf(root: string): Worktree {
  const worktree = findWorktree(root);
  if (!worktree) throw new Failure("not_a_repository", "checkpoints need a git repository; `git init` makes one");
  return worktree;
}

export interface ScratchIndex {
  readonly file: string;
  readonly env: Readonly<Record<string, string>>;
}

/** Keeps git from splitting a scratch index, which would leave half of it behind. */
export const ONE_FILE = ["-c", "core.splitIndex=false"];

const SCRATCH = "agentkit-index-";
const ABANDONED_AFTER = 60 * 60 * 1000;

/** A process that is killed leaves its index behind, and in a large repository that is megabytes. */
export function removeAbandonedIndexes({ gitFolder }: Worktree): void {
  for (const name of fs.readdirSync(gitFolder).filter((each) => each.startsWith(SCRATCH))) {
    const folder = path.join(gitFolder, name);
    const changed = fs.statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
    if (Date.now() - changed > ABANDONED_AFTER) fs.rmSync(folder, { recursive: true, force: true });
  }
}

/** Lends an index of our own, so that the user's is never written or locked. */
export function withScratchIndex<T>({ gitFolder }: Worktree, use: (index: ScratchIndex) => T): T {
  const folder = fs.mkdtempSync(path.join(gitFolder, SCRATCH));
  const file = path.join(folder, "index");
  try {
    return use({ file, env: { GIT_INDEX_FILE: file } });
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

/** The copy spares hashing every file again. It keeps the index's age, by which git knows which entries to distrust. */
function copyIndex({ gitFolder }: Worktree, copy: string): void {
  const index = path.join(gitFolder, "index");
  const stats = fs.statSync(index, { throwIfNoEntry: false });
  if (!stats) return;
  fs.copyFileSync(index, copy);
  fs.utimesSync(copy, stats.atime, Math.floor(stats.mtimeMs / 1000));
}

/** People mark a file of local settings so that git overlooks its changes. A run can change it all the same. */
function stopOverlooking(top: string, { env }: ScratchIndex): void {
  const marked = git(top, ["ls-files", "-z", "-v"], { ...RAW, env })
    .split("\0")
    .filter((entry) => /^[hsS] /.test(entry))
    .map((entry) => entry.slice(2))
    .filter((file) => fs.existsSync(onDisk(top, file)));
  if (marked.length === 0) return;
  for (const unmark of ["--no-assume-unchanged", "--no-skip-worktree"]) {
    git(top, [...ONE_FILE, "update-index", unmark, "-z", "--stdin"], { ...RAW, env, input: asInput(marked) });
  }
}

/** Whatever .gitignore says, a restore must not turn back the record of what happened and what it cost. */
const NOT_OUR_RECORDS = [AUDIT_LOG, `${STATE_FOLDER}/**`].map((file) => `:(exclude,glob)**/${file}`);

const ADD_ALL = [...ONE_FILE, "-c", "core.safecrlf=false", "add", "--all"];
export const EVERYTHING = [".", ...NOT_OUR_RECORDS];

/** Stores the working tree as it is, with the untracked files that are not ignored, and gives the id of the tree. */
export function snapshot(worktree: Worktree): string {
  const { top } = worktree;
  return withScratchIndex(worktree, ({ file, env }) => {
    copyIndex(worktree, file);
    stopOverlooking(top, { file, env });
    if (tryGit(top, [...ADD_ALL, "--", ...EVERYTHING], { env }) === undefined) {
      // Git cannot add a nested repository that has no commit, and we keep no nested one's files in any case.
      const untracked = namesIn(git(top, ["ls-files", "-z", "--others", "--exclude-standard"], { ...RAW, env }));
      const nested = untracked.filter((name) => name.endsWith("/"));
      const input = asInput([...EVERYTHING, ...nested.map((name) => `:(exclude,literal)${name}`)]);
      git(top, [...ADD_ALL, "--pathspec-from-file=-", "--pathspec-file-nul"], { ...RAW, env, input });
    }
    return git(top, ["write-tree"], { env }).trim();
  });
}
