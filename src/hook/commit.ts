import { unique } from "../base/collections.ts";
import { resolvePath } from "../base/paths.ts";
import type { CopiesThenSelection, PlannedCopy } from "../controls/secrets/copies.ts";
import type { CommandEffect, Effect } from "../ir/effect.ts";
import type { GitSelection, System } from "../ir/system.ts";
import { isKnown } from "../programs/path-effects.ts";
import { sedChange } from "./checks/planned-texts.lazy.ts";

/** What the last commit of a script would take, together with any before it. Paths are absolute. */
export interface PlannedCommit {
  readonly staged: readonly string[];
  readonly unstaged: readonly string[];
  /** The selections that may include a file which the script has copied by then. */
  readonly copied: readonly CopiesThenSelection[];
  /** The script adds or checks out files, or commits with `-a` or a pathspec. */
  readonly readsWorkingTree: boolean;
  /** All that the script does before it commits. */
  readonly earlier: readonly Effect[];
  /** The messages of the script's commits, which may come from files. */
  readonly messages: readonly string[];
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

/** Whether git commits, also by continuing after a conflict. Git accepts `--continue` abbreviated down to `--con`. */
function commitsOrContinues(effect: Effect): effect is CommandEffect {
  if (!runsGit(effect, "merge", "rebase", "cherry-pick", "revert", "am")) return commits(effect);
  const isContinue = (flag: string): boolean => flag.startsWith("--con") || flag === "--resolved";
  return effect.invocation.flags.some(({ spellings }) => spellings.some(isContinue));
}

function argumentsOf({ invocation }: CommandEffect): string[] {
  return invocation.operands.slice(1).flatMap(({ spellings }) => spellings.slice(0, 1));
}

/** Assumed selections, for a command that has none. If the added paths are unknown, any changed file may be added. */
function furtherSelections(effect: CommandEffect): GitSelection[] {
  const { cwd, selections = [] } = effect;
  // After a `cd` to an unknown place, the last known folder's index is the best guess.
  if (selections.length === 0 && commitsOrContinues(effect)) return [{ cwd, reach: "staged", pathspecs: [] }];
  if (!runsGit(effect, "add", "update-index")) return [];
  const pathspecs = argumentsOf(effect);
  if (!pathspecs.every(isKnown)) return [{ cwd, reach: "untracked", pathspecs: [] }];
  return runsGit(effect, "update-index") && pathspecs.length > 0 ? [{ cwd, reach: "untracked", pathspecs }] : [];
}

/** The paths that `git rm` or `git mv` would stage, taken from the operands. */
export function pathsStagedBy(effect: Effect, system: System): string[] {
  if (!runsGit(effect, "rm", "mv")) return [];
  const named = argumentsOf(effect)
    .filter(isKnown)
    .map((text) => resolvePath(effect.cwd, text));
  return named.flatMap((path) => [path, ...system.pathsBelow(path)]);
}

const UNSTAGING_FLAGS = ["--staged", "--cached", "--mixed", "--hard", "--quiet", "--force", "-r"];

/** The staged paths that `git reset`, `git restore --staged` or `git rm --cached` would take out of the next commit. */
function pathsUnstagedBy(effect: Effect, system: System): string[] {
  if (!runsGit(effect, "reset", "restore", "rm")) return [];
  const flags = effect.invocation.flags.map(({ spellings }) =>
    UNSTAGING_FLAGS.find((each) => spellings.includes(each)),
  );
  const unstages = flags.includes("--staged") || flags.includes("--cached") || runsGit(effect, "reset");
  const pathspecs = argumentsOf(effect).filter((text) => text !== "HEAD");
  if (!unstages || flags.includes(undefined) || !pathspecs.every(isKnown)) return [];
  return [...system.gitWouldTake({ cwd: effect.cwd, reach: "staged", pathspecs })];
}

/** Returns undefined if the script makes no commit. */
export function plannedCommit(effects: readonly Effect[], system: System): PlannedCommit | undefined {
  const commit = effects.findLast(commitsOrContinues);
  if (!commit) return undefined;
  const earlier = effects.slice(0, effects.indexOf(commit));

  const [fromIndex, fromTree]: [GitSelection[], GitSelection[]] = [[], []];
  const copied: CopiesThenSelection[] = [];
  const copies: PlannedCopy[] = [];
  for (const effect of [...earlier, commit].filter((each) => each.kind === "command")) {
    for (const copy of effect.copies ?? []) copies.push(copy.isEdited ? { ...copy, edit: sedChange(effect) } : copy);
    for (const selection of [...(effect.selections ?? []), ...furtherSelections(effect)]) {
      (selection.reach === "staged" ? fromIndex : fromTree).push(selection);
      if (selection.reach === "staged" || copies.length === 0) continue;
      // The shell's glob will also match the copies, which were not there when it was expanded here.
      const pathspecs = unique([...selection.pathspecs, ...argumentsOf(effect).filter(isKnown)]);
      copied.push({ copies: [...copies], selection: { ...selection, pathspecs } });
    }
  }
  const unstaged = new Set(fromTree.flatMap((selection) => system.gitWouldTake(selection)));
  const staged = unique(fromIndex.flatMap((selection) => system.gitWouldTake(selection)));
  const beforeFirstCommit = effects.slice(0, effects.findIndex(commitsOrContinues));
  const withdrawn = new Set(beforeFirstCommit.flatMap((effect) => pathsUnstagedBy(effect, system)));
  return {
    staged: staged.filter((path) => !unstaged.has(path) && !withdrawn.has(path)),
    unstaged: [...unstaged],
    copied,
    readsWorkingTree: fromTree.length > 0 || earlier.some((effect) => runsGit(effect, "checkout", "apply")),
    earlier,
    messages: effects.filter(commits).flatMap(({ messages = [] }) => messages.map(({ text }) => text)),
    decidesExit: commit.decidesExit,
  };
}
