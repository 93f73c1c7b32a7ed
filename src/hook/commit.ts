import { unique } from "../base/collections.ts";
import type { CommandEffect, Effect } from "../ir/effect.ts";
import type { GitSelection, World } from "../ir/world.ts";
import { effectsOfScript } from "../shell/effects.ts";

/** What the last `git commit` of a script would take, together with any before it. Paths are absolute. */
export interface PlannedCommit {
  readonly staged: readonly string[];
  readonly unstaged: readonly string[];
  /** The script adds files, or commits with `-a` or a pathspec. */
  readonly readsWorkingTree: boolean;
  /** All that the script does before it commits. */
  readonly earlier: readonly Effect[];
  readonly decidesExit: boolean;
}

export function commits(effect: Effect): effect is CommandEffect {
  if (effect.kind !== "command" || !effect.capabilities.some(({ name }) => name === "git.commit")) return false;
  return !effect.invocation.flags.some(({ spellings }) => spellings.includes("--dry-run"));
}

/** Reads the script once more, and notes what it asks of git. The engine asks only for the sake of `commit` rules. */
export function plannedCommit(script: string, cwd: string, world: World): PlannedCommit | undefined {
  const selections: GitSelection[] = [];
  const gitWouldTake = (selection: GitSelection): string[] => {
    selections.push(selection);
    return [];
  };
  const effects = effectsOfScript(script, cwd, { ...world, gitWouldTake });
  const commit = effects.findLast(commits);
  if (!commit) return undefined;

  const [fromIndex, fromTree] = [
    selections.filter(({ reach }) => reach === "staged"),
    selections.filter(({ reach }) => reach !== "staged"),
  ];
  // After a `cd` to an unknown place nothing was asked, and the last known folder's index is the best guess.
  if (selections.length === 0) fromIndex.push({ cwd: commit.cwd, reach: "staged", pathspecs: [] });
  const unstaged = new Set(fromTree.flatMap((selection) => world.gitWouldTake(selection)));
  const staged = unique(fromIndex.flatMap((selection) => world.gitWouldTake(selection)));
  return {
    staged: staged.filter((path) => !unstaged.has(path)),
    unstaged: [...unstaged],
    readsWorkingTree: fromTree.length > 0,
    earlier: effects.slice(0, effects.indexOf(commit)),
    decidesExit: commit.decidesExit,
  };
}
