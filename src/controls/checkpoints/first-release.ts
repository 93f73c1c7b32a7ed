// Version 0.1 kept checkpoints in the user's repository, under refs/agentkit/. Each holds the whole working tree, after
// git's clean filters.
import path from "node:path";
import { splitOnNul } from "../../base/text.ts";
import { git, tryGit } from "../../io/git.lazy.ts";
import { attempt } from "../../io/files.ts";
import { entriesOf } from "./changes.ts";
import { addFiles, editIndex } from "./index-file.ts";
import { PLACEHOLDER_MODE } from "./left-out.ts";
import { asInput, RAW, statsOf } from "./names.ts";
import { pathspecOf, type CheckpointProject, scratchFolder, storeGit } from "./project.ts";
import { isOurRecord } from "./snapshot.ts";
import { allCheckpoints, type Contents, ID_LENGTH, type NewCheckpoint, writeCheckpoint } from "./store.ts";

interface OldCheckpoint {
  readonly checkpoint: NewCheckpoint;
  readonly tree: string;
  readonly ref: string;
  /** The ref of a blob that lists the ignored names. */
  readonly ignoredRef: string;
}

const OLD_REF = /^refs\/agentkit\/checkpoints\/(.+)\/(\d{13})-\w+$/;

export function oldCheckpoints({ top }: CheckpointProject): OldCheckpoint[] {
  const format = "--format=%(refname)%00%(objectname)%00%(tree)%00%(parent)%00%(subject)";
  const rows = git(top, ["for-each-ref", format, "refs/agentkit/checkpoints/"]).split("\n");
  return rows.flatMap((row) => {
    const [ref = "", commit = "", tree = "", parent, label = ""] = row.split("\0");
    const [, worktree, milliseconds] = OLD_REF.exec(ref) ?? [];
    if (worktree === undefined) return [];
    const [id, time] = [commit.slice(0, ID_LENGTH), new Date(Number(milliseconds)).toISOString()];
    // Version 0.1 did not record whether a checkpoint was automatic, so none is pruned.
    const checkpoint = { id, time, label, worktree, prefix: null, head: parent || null, automatic: false };
    return { checkpoint, tree, ref, ignoredRef: ref.replace("/checkpoints/", "/ignored/") };
  });
}

/** The store keeps its objects loose, so that `git prune` can remove any one of them. */
function copyTrees(project: CheckpointProject, trees: readonly string[]): void {
  const pack = path.join(scratchFolder(project), "old.pack");
  const input = trees.map((tree) => `${tree}\n`).join("");
  // A partial clone lacks the files outside its sparse checkout, and they are not worth a download.
  git(project.top, ["pack-objects", "--quiet", "--revs", "--window=0", "--missing=allow-any", "--stdout"], {
    input,
    outputFile: pack,
  });
  storeGit(project, ["unpack-objects", "-q"], { inputFile: pack });
}

/**
 * Moves old checkpoints into the store, so that no push can send them. Every step is idempotent, and the old refs are
 * deleted last. Returns false if they could not be deleted, as in a read-only repository.
 */
export function moveOldCheckpoints(project: CheckpointProject): boolean {
  const old = oldCheckpoints(project);
  if (old.length === 0) return true;
  const moved = new Set(allCheckpoints(project).map(({ id }) => id));
  const pending = old.filter(({ checkpoint }) => !moved.has(checkpoint.id ?? ""));
  const trees = pending.map(({ tree }) => tree);
  if (trees.length > 0) copyTrees(project, trees);
  for (const { checkpoint, tree, ignoredRef } of pending) {
    const ignored = splitOnNul(tryGit(project.top, ["cat-file", "blob", ignoredRef], RAW) ?? "");
    writeCheckpoint(project, checkpoint, { tree, ignored, folders: [], leftOut: [] });
  }
  const input = old.map(({ ref, ignoredRef }) => `delete ${ref}\ndelete ${ignoredRef}\n`).join("");
  return tryGit(project.top, ["update-ref", "--stdin"], { input }) !== undefined;
}

/**
 * The project's part of an old checkpoint, with git's filters reversed. A file whose filtered content still matches the
 * checkpoint is kept as it is on disk. Any other file is taken as `git checkout` would write it.
 */
export function withoutFilters(project: CheckpointProject, old: Contents): Contents {
  const { top, store } = project;
  const [folder, files] = [scratchFolder(project), scratchFolder(project)];
  const objects = JSON.stringify(path.join(store, "objects"));
  const env = { GIT_INDEX_FILE: path.join(folder, "filtered"), GIT_ALTERNATE_OBJECT_DIRECTORIES: objects };
  const filteringGit = (args: readonly string[], input?: string): string =>
    git(top, ["-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false", ...args], { ...RAW, env, input });

  const outsideCone = splitOnNul(git(top, ["ls-files", "-z", "-t", ...pathspecOf(project)], RAW))
    .flatMap((entry) => (entry.startsWith("S ") ? entry.slice("S ".length) : []))
    .filter((name) => !attempt(() => statsOf(top, name)));
  const entries = entriesOf(project, old.tree);
  for (const name of outsideCone) entries.delete(name);
  const all = [...entries.values()].filter(({ name }) => !isOurRecord(name));
  const submodules = all.filter(({ mode }) => mode === PLACEHOLDER_MODE);
  const names = all.filter(({ mode }) => mode !== PLACEHOLDER_MODE).map(({ name }) => name);

  filteringGit(["read-tree", old.tree]);
  const changed = new Set(splitOnNul(filteringGit(["ls-files", "-z", "--modified", ...pathspecOf(project)])));
  const [differing, same] = [names.filter((name) => changed.has(name)), names.filter((name) => !changed.has(name))];
  filteringGit(["checkout-index", `--prefix=${files}${path.sep}`, "-z", "--stdin"], asInput(differing));

  const index = path.join(folder, "exact");
  editIndex(project, index, submodules, []);
  addFiles(project, index, same);
  addFiles(project, index, differing, files);
  const tree = storeGit(project, ["write-tree"], { index }).trim();
  return { ...old, tree, leftOut: submodules.map(({ name, id }) => ({ file: name, reason: "repository", id })) };
}
