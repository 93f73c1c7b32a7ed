import { unique } from "../base/collections.ts";
import { resolvePath } from "../base/paths.ts";
import type { CommandEffect, Effect } from "../ir/effect.ts";
import type { GitSelection, World } from "../ir/world.ts";
import { isKnown } from "../programs/places.ts";
import { effectsOfScript } from "../shell/effects.ts";

/** What the last `git commit` of a script would take, together with any before it. Paths are absolute. */
export interface PlannedCommit {
  readonly staged: readonly string[];
  readonly unstaged: readonly string[];
  /** The script adds or checks out files, or commits with `-a` or a pathspec. */
  readonly readsWorkingTree: boolean;
  /** All that the script does before it commits. */
  readonly earlier: readonly Effect[];
  readonly decidesExit: boolean;
}

function runsGit(effect: Effect, ...subcommands: readonly string[]): effect is CommandEffect {
  if (effect.kind !== "command") return false;
  const isOne = effect.capabilities.some(({ name }) => subcommands.some((each) => name === `git.${each}`));
  return isOne && !effect.invocation.flags.some(({ spellings }) => spellings.includes("--dry-run"));
}

export function commits(effect: Effect): effect is CommandEffect {
  return runsGit(effect, "commit");
}

function argumentsOf({ invocation }: CommandEffect): string[] {
  return invocation.operands.slice(1).flatMap(({ spellings }) => spellings.slice(0, 1));
}

/** Where the script does not say which files are added, any changed one may be. */
function furtherSelections(effect: Effect): GitSelection[] {
  if (!runsGit(effect, "add", "update-index")) return [];
  const [cwd, pathspecs] = [effect.cwd, argumentsOf(effect)];
  if (!pathspecs.every(isKnown)) return [{ cwd, reach: "untracked", pathspecs: [] }];
  return runsGit(effect, "update-index") && pathspecs.length > 0 ? [{ cwd, reach: "untracked", pathspecs }] : [];
}

/** What `git rm` or `git mv` stages by name, which git cannot tell of beforehand. */
export function pathsStagedBy(effect: Effect, world: World): string[] {
  if (!runsGit(effect, "rm", "mv")) return [];
  const named = argumentsOf(effect)
    .filter(isKnown)
    .map((text) => resolvePath(effect.cwd, text));
  return named.flatMap((path) => [path, ...world.pathsBelow(path)]);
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

  const earlier = effects.slice(0, effects.indexOf(commit));
  selections.push(...earlier.flatMap(furtherSelections));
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
    readsWorkingTree: fromTree.length > 0 || earlier.some((effect) => runsGit(effect, "checkout", "apply")),
    earlier,
    decidesExit: commit.decidesExit,
  };
}
