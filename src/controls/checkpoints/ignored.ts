// What was ignored at a checkpoint cannot be worked out later: the rules may be in files that no checkpoint holds.
import { namesIn } from "../../io/git-names.ts";
import { git, tryGit } from "../../io/git.lazy.ts";
import { asInput, RAW } from "./names.ts";
import type { Worktree } from "./snapshot.ts";

/** Raw names. That of a folder ends in a slash, and stands for all that is in it. */
export type Ignored = ReadonlySet<string>;

/** With `matching`, git names a folder only where a rule does, and does not walk it. */
const STATUS = ["status", "--porcelain", "-z", "--ignored=matching", "--untracked-files=all", "--no-renames"];

export function ignoredNow({ top }: Worktree): Ignored {
  const entries = namesIn(git(top, [...STATUS, "--ignore-submodules=all"], RAW));
  return new Set(entries.filter((entry) => entry.startsWith("!! ")).map((entry) => entry.slice("!! ".length)));
}

export function covers(ignored: Ignored, name: string): boolean {
  return ignored.has(name) || [...name.matchAll(/\//g)].some(({ index }) => ignored.has(name.slice(0, index + 1)));
}

/** The record is a blob beside the checkpoint, so that equal ones are stored once and a listing reads none. */
export function recordRef(checkpointRef: string): string {
  return checkpointRef.replace("/checkpoints/", "/ignored/");
}

export function storeIgnored({ top }: Worktree, ignored: Ignored): string {
  return git(top, ["hash-object", "-w", "--stdin"], { ...RAW, input: asInput([...ignored]) }).trim();
}

/** Empty for a checkpoint that has no record. */
export function ignoredAt({ top }: Worktree, checkpointRef: string): Ignored {
  const blob = tryGit(top, ["rev-parse", "--quiet", "--verify", recordRef(checkpointRef)])?.trim();
  return new Set(blob === undefined ? [] : namesIn(git(top, ["cat-file", "blob", blob], RAW)));
}

/** For a checkpoint that also stands for the present. */
export function addToRecord(worktree: Worktree, checkpointRef: string): void {
  const before = ignoredAt(worktree, checkpointRef);
  const all = new Set([...before, ...ignoredNow(worktree)]);
  if (all.size > before.size) git(worktree.top, ["update-ref", recordRef(checkpointRef), storeIgnored(worktree, all)]);
}
