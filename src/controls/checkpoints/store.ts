// A checkpoint is a commit in the store, under a ref that is named for its worktree and time. The commit's message has
// its label and a `Header`. What only a restore needs is in a file beside it, so that a listing reads none of that.
import fs from "node:fs";
import path from "node:path";
import { UserError } from "../../base/errors.ts";
import { clipped, oneLine, quoted } from "../../base/text.ts";
import { maskSecrets } from "../../credentials/mask.ts";
import { writeAtomically } from "../../io/atomic-write.lazy.ts";
import { commitAt } from "../../io/git.lazy.ts";
import { hasStore, type CheckpointProject, storeGit } from "./project.ts";
import type { Snapshot } from "./snapshot.ts";

export interface Checkpoint {
  readonly id: string;
  readonly time: string;
  readonly label: string;
  /** The checkpoint was taken at a prompt, and so may be pruned. */
  readonly automatic: boolean;
  /** The user's HEAD at that time. */
  readonly head: string | null;
  /** `commit`, `tree` and `ref` are in the store, not in the user's repository. */
  readonly commit: string;
  readonly tree: string;
  readonly ref: string;
}

export interface StoredCheckpoint extends Checkpoint {
  readonly worktree: string;
  /** The project's prefix. Null in a checkpoint from version 0.1, which holds the whole working tree. */
  readonly prefix: string | null;
}

export interface Contents extends Snapshot {
  /** In an undo checkpoint, the files that the restore created. Undoing deletes them even if they are ignored. */
  readonly absent?: readonly string[];
}

interface Header extends Pick<StoredCheckpoint, "time" | "automatic" | "head" | "prefix"> {
  readonly version: number;
  /** Defaults to the start of the commit's hash. */
  readonly id?: string;
}

const FORMAT_VERSION = 2;
const REFS = "refs/checkpoints";
export const ID_LENGTH = 10;

export function contentsFolder({ store }: CheckpointProject): string {
  return path.join(store, "contents");
}

/** The checkpoints of every project and worktree of the repository, newest first. */
export function allCheckpoints(project: CheckpointProject): StoredCheckpoint[] {
  if (!hasStore(project)) return [];
  const format = "--format=%(refname)%00%(objectname)%00%(tree)%00%(subject)%00%(body)%00";
  const rows = storeGit(project, ["for-each-ref", format, REFS]).split("\0\n").slice(0, -1);
  const checkpoints = rows.map((row): StoredCheckpoint => {
    const [ref = "", commit = "", tree = "", label = "", body = ""] = row.split("\0");
    const { version, id = commit.slice(0, ID_LENGTH), ...header } = JSON.parse(body) as Header;
    if (version > FORMAT_VERSION) {
      throw new UserError(
        "newer_schema",
        `checkpoint ${id} was taken by a newer version of policy; upgrade to read it`,
      );
    }
    return { id, label, ...header, commit, tree, ref, worktree: ref.slice(REFS.length + 1, ref.lastIndexOf("/")) };
  });
  return checkpoints.toSorted((a, b) => Date.parse(b.time) - Date.parse(a.time));
}

export function belongsTo({ worktree, prefix }: CheckpointProject, checkpoint: StoredCheckpoint): boolean {
  return checkpoint.worktree === worktree && (checkpoint.prefix ?? prefix) === prefix;
}

export function findCheckpoint(checkpoints: readonly StoredCheckpoint[], typed: string): StoredCheckpoint {
  const [found, other] = checkpoints.filter(({ id }) => typed.length >= 4 && id.startsWith(typed.slice(0, ID_LENGTH)));
  if (found && !other) return found;
  const problem = found ? "more than one checkpoint starts with" : "there is no checkpoint";
  throw new UserError("no_such_checkpoint", `${problem} ${quoted(typed)}; \`policy checkpoint list\` shows them`);
}

/** The fields that users see. */
export function publicFields({ id, time, label, automatic, head, commit, tree, ref }: Checkpoint): Checkpoint {
  return { id, time, label, automatic, head, commit, tree, ref };
}

export function contentsOf(project: CheckpointProject, { commit }: Checkpoint): Contents {
  return JSON.parse(fs.readFileSync(path.join(contentsFolder(project), commit), "utf8")) as Contents;
}

export function writeContents(project: CheckpointProject, commit: string, contents: Contents): void {
  writeAtomically(path.join(contentsFolder(project), commit), JSON.stringify(contents), { mode: 0o600 });
}

export type NewCheckpoint = Omit<Header, "version"> & Pick<StoredCheckpoint, "label" | "worktree">;

/** The ref is made last, so a kill on the way leaves only garbage. */
export function writeCheckpoint(
  project: CheckpointProject,
  given: NewCheckpoint,
  contents: Contents,
): StoredCheckpoint {
  const { label: text, worktree, ...header } = given;
  const label = clipped(oneLine(maskSecrets(text.slice(0, 5000)).replaceAll("\0", " ")), 100) || "manual";
  const input = `${label}\n\n${JSON.stringify({ version: FORMAT_VERSION, ...header } satisfies Header)}`;
  const commit = storeGit(project, ["commit-tree", contents.tree], { input }).trim();
  const id = given.id ?? commit.slice(0, ID_LENGTH);
  const ref = `${REFS}/${worktree}/${Date.parse(given.time)}-${id}`;
  writeContents(project, commit, contents);
  storeGit(project, ["update-ref", ref, commit]);
  return { ...given, id, label, commit, tree: contents.tree, ref };
}

/** Saves `contents` as a checkpoint of the project, at the current time and HEAD. */
export function saveCheckpoint(
  project: CheckpointProject,
  label: string,
  contents: Contents,
  automatic = false,
): StoredCheckpoint {
  const { worktree, prefix, top } = project;
  const [time, head] = [new Date().toISOString(), commitAt(top, "HEAD") ?? null];
  return writeCheckpoint(project, { label, time, automatic, worktree, prefix, head }, contents);
}

/** Deletes the checkpoints' refs. Their objects stay until garbage is collected. */
export function dropCheckpoints(project: CheckpointProject, checkpoints: readonly Checkpoint[]): void {
  if (checkpoints.length === 0) return;
  // Under the store's lock, this lock file can only be left over from a killed git.
  fs.rmSync(path.join(project.store, "packed-refs.lock"), { force: true });
  storeGit(project, ["update-ref", "--stdin"], { input: checkpoints.map(({ ref }) => `delete ${ref}\n`).join("") });
}
