// A checkpoint is a commit under a ref that is named for its time. Its one parent is the HEAD of that time, if there was one.
import path from "node:path";
import { Failure } from "../../base/failure.ts";
import { clipped, oneLine, quoted } from "../../base/words.ts";
import { git, tryGit } from "../../io/git.lazy.ts";
import { maskSecrets } from "../audit/mask.ts";
import { ignoredNow, recordRef, storeIgnored } from "./ignored.ts";
import { removeAbandonedIndexes, snapshot, type Worktree } from "./snapshot.ts";

export interface Checkpoint {
  /** The start of its commit's id, which git's own commands take too. */
  readonly id: string;
  readonly time: string;
  readonly label: string;
  readonly commit: string;
  readonly tree: string;
  readonly head: string | null;
  readonly ref: string;
}

const REFS = "refs/agentkit/checkpoints";
const KEPT = { count: 50, milliseconds: 30 * 24 * 60 * 60 * 1000 };
const ID_LENGTH = 10;

/** Git asks for a name, and the user may have set none. */
const IDENTITY = {
  GIT_AUTHOR_NAME: "policy",
  GIT_AUTHOR_EMAIL: "",
  GIT_COMMITTER_NAME: "policy",
  GIT_COMMITTER_EMAIL: "",
};

/** Not under refs/worktree, whose commits `git gc` in another worktree would take for garbage. */
function refsOf({ linked, gitFolder }: Worktree): string {
  return linked ? `${REFS}/linked/${Buffer.from(path.basename(gitFolder)).toString("hex")}` : `${REFS}/main`;
}

function checkpointsUnder({ top }: Worktree, refs: string): Checkpoint[] {
  const format = "--format=%(refname)%00%(objectname)%00%(tree)%00%(parent)%00%(subject)";
  return git(top, ["for-each-ref", "--sort=-refname", format, `${refs}/`])
    .split("\n")
    .flatMap((line) => {
      const [ref = "", commit = "", tree = "", parent, label = ""] = line.split("\0");
      const time = /\/(\d{13})-\w+$/.exec(ref)?.[1];
      if (time === undefined) return [];
      const id = commit.slice(0, ID_LENGTH);
      return { id, time: new Date(Number(time)).toISOString(), label, commit, tree, head: parent || null, ref };
    });
}

/** This worktree's own, the newest first. */
export function listCheckpoints(worktree: Worktree): Checkpoint[] {
  return checkpointsUnder(worktree, refsOf(worktree));
}

export function findCheckpoint(worktree: Worktree, id: string): Checkpoint {
  const [found, other] = listCheckpoints(worktree).filter(({ commit }) => id.length >= 4 && commit.startsWith(id));
  if (found && !other) return found;
  const problem = found ? "more than one checkpoint starts with" : "there is no checkpoint";
  throw new Failure("no_such_checkpoint", `${problem} ${quoted(id)}; \`policy checkpoint list\` shows them`);
}

export function headOf({ top }: Worktree): string | null {
  return tryGit(top, ["rev-parse", "--quiet", "--verify", "HEAD"])?.trim() ?? null;
}

/** The refs are made last, so a kill on the way leaves only objects that nothing points to. */
export function saveCheckpoint(
  worktree: Worktree,
  given: string,
  tree = snapshot(worktree),
  ignored = ignoredNow(worktree),
): Checkpoint {
  const [now, head, label] = [
    new Date(),
    headOf(worktree),
    clipped(oneLine(maskSecrets(given.slice(0, 5000))), 100) || "manual",
  ];
  const time = now.toISOString();
  const commit = git(worktree.top, ["commit-tree", "--no-gpg-sign", ...(head ? ["-p", head] : []), tree], {
    env: IDENTITY,
    input: `${label}\n\nCheckpoint of the working tree at ${time}.\n`,
  }).trim();
  const id = commit.slice(0, ID_LENGTH);
  const ref = `${refsOf(worktree)}/${now.getTime()}-${id}`;
  const input = `update ${recordRef(ref)} ${storeIgnored(worktree, ignored)}\nupdate ${ref} ${commit}\n`;
  git(worktree.top, ["update-ref", "--stdin"], { env: IDENTITY, input });
  return { id, time, label, commit, tree, head, ref };
}

/** It fails while another process is pruning, and a later pruning takes what is left. */
export function dropCheckpoints({ top }: Worktree, checkpoints: readonly Checkpoint[]): void {
  const input = checkpoints.map(({ ref }) => `delete ${ref}\ndelete ${recordRef(ref)}\n`).join("");
  tryGit(top, ["update-ref", "--stdin"], { input });
}

/** Age counts in every worktree, so that the checkpoints of one that was removed go too. */
export function pruneCheckpoints(worktree: Worktree): void {
  removeAbandonedIndexes(worktree);
  const all = checkpointsUnder(worktree, REFS);
  const surplus = new Set(all.filter(({ ref }) => ref.startsWith(`${refsOf(worktree)}/`)).slice(KEPT.count));
  const old = all.filter((each) => surplus.has(each) || Date.now() - Date.parse(each.time) > KEPT.milliseconds);
  if (old.length > 0) dropCheckpoints(worktree, old);
}
