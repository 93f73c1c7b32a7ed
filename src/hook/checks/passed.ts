// A required check counts once a whole run of it was seen to succeed after the last change that requires it.
import { memoised, uniqueBy } from "../../base/collections.ts";
import { pathWithin } from "../../base/paths.ts";
import { coverAll, folderOfRun, runsWhole } from "../../engine/check-runs.ts";
import { type EvalContext, evalContextOf } from "../../engine/context.ts";
import type { HasPassed } from "../../engine/diffs.ts";
import { enforcedPart } from "../../engine/evaluate.ts";
import { CHECK_RULES, rulesOf } from "../../engine/index-keys.ts";
import type { LoadedPolicy } from "../../engine/loaded-policy.ts";
import type { RuleIndex } from "../../engine/rule-index.ts";
import { nativePath } from "../../io/files.ts";
import type { Effect } from "../../ir/effect.ts";
import type { Check } from "../../kinds/required-check/rule.ts";
import { keyOf, readRecord, takeRecord, writeRecord } from "../records.lazy.ts";
import { hookOptions } from "../result.ts";
import { changedBetween, currentTree } from "./trees.lazy.ts";

/** A run of a check whose failure would fail its script. */
interface DecidingRun {
  /** The folder that it tests. Empty or absent for the whole project. */
  readonly folder?: string;
  /** What the same script writes after the check. */
  readonly writtenLater: readonly string[];
}

interface Pass extends DecidingRun {
  /** The working tree when the script had ended. */
  readonly tree: string;
}

/** The latest pass of a check, and the latest in each other folder. */
interface PassRecord extends Pass {
  readonly others?: readonly Pass[];
}

export function requiresChecks({ ruleIndex }: { readonly ruleIndex: RuleIndex }): boolean {
  return ruleIndex.rulesAt(CHECK_RULES).length > 0;
}

/** The native path of the project, in the worktree that the context is for. */
export function rootOf({ system }: Pick<EvalContext, "system">): string {
  return nativePath(system.root);
}

/** Two layers may give one name to different commands, so a check is identified by its commands. */
function passKey(context: EvalContext, { commands }: Check): string {
  return keyOf(rootOf(context), ...commands.map(({ text }) => text));
}

/** The paths in the project that the effects write, relative to it. */
export function writtenBy(context: EvalContext, effects: readonly Effect[]): string[] {
  return effects.flatMap((effect) => {
    const isWrite = effect.kind === "path" && effect.access === "write";
    return isWrite ? (context.resolvedPath(effect.path).project?.join("/") ?? []) : [];
  });
}

function isUntouched(written: readonly string[], path: string): boolean {
  return written.every((folder) => pathWithin(folder, path) === undefined);
}

/** For each folder, the script's last run of the check on which the script's own success depends. */
function decidingRuns(context: EvalContext, effects: readonly Effect[], check: Check): DecidingRun[] {
  const lastByFolder = new Map<string, number>();
  for (const [at, effect] of effects.entries()) {
    if (effect.kind === "command" && effect.decidesExit && runsWhole(context, effect, check))
      lastByFolder.set(folderOfRun(context, effect), at);
  }
  return Array.from(lastByFolder, ([folder, at]) => {
    const rest = effects.slice(at + 1);
    // If no command follows the check, these writes are the check's own, as with a formatter.
    return { folder, writtenLater: rest.some(({ kind }) => kind === "command") ? writtenBy(context, rest) : [] };
  });
}

function storedPasses(context: EvalContext, check: Check): Pass[] {
  const record = readRecord<PassRecord>("passed-checks", passKey(context, check));
  if (!record) return [];
  const { others = [], ...latest } = record;
  return [latest, ...others];
}

/** Records that the runs passed on `tree`. With no tree they failed, and the passes in their folders are dropped. */
function replacePasses(context: EvalContext, check: Check, runs: readonly DecidingRun[], tree?: string): void {
  const kept = storedPasses(context, check).filter(({ folder = "" }) => runs.every((run) => run.folder !== folder));
  const [latest, ...others] = [...(tree === undefined ? [] : runs.map((run) => ({ ...run, tree }))), ...kept];
  if (latest) writeRecord("passed-checks", passKey(context, check), { ...latest, others } satisfies PassRecord);
  else takeRecord("passed-checks", passKey(context, check));
}

/** The required checks that a script runs whole, by whether the script's exit code shows their result. */
function checksRunBy(context: EvalContext, effects: readonly Effect[]): { shown: Check[]; hidden: Check[] } {
  const required = rulesOf(context.ruleIndex, "required_check", [CHECK_RULES]).flatMap((rule) => rule.checks);
  const run = uniqueBy(required, ({ commands }) => commands.map(({ text }) => text).join("\n")).filter((check) =>
    effects.some((effect) => effect.kind === "command" && runsWhole(context, effect, check)),
  );
  const shown = run.filter((check) => decidingRuns(context, effects, check).length > 0);
  return { shown, hidden: run.filter((check) => !shown.includes(check)) };
}

/** The `shown` or the `hidden` checks of a script, less those that the bypass or `mode: observe` lifts. */
export function enforcedChecksRunBy(
  policies: readonly LoadedPolicy[],
  effects: readonly Effect[],
  which: "shown" | "hidden",
): Check[] {
  return policies.filter(requiresChecks).flatMap((policy) => {
    const { ruleIndex, system } = enforcedPart(policy, hookOptions());
    return checksRunBy(evalContextOf(ruleIndex, system), effects)[which];
  });
}

/** Records the checks of a script that has succeeded. */
export function recordPasses(context: EvalContext, effects: readonly Effect[]): void {
  const { shown } = checksRunBy(context, effects);
  const tree = shown.length > 0 ? currentTree(rootOf(context)) : undefined;
  if (tree === undefined) return;
  for (const check of shown) replacePasses(context, check, decidingRuns(context, effects, check), tree);
}

/** A check that fails when it is the script's only command is pending again, even if it passed on the same files. */
export function recordFailure(context: EvalContext, effects: readonly Effect[]): void {
  const commands = effects.filter((effect) => effect.kind === "command");
  for (const check of checksRunBy(context, effects).shown) {
    if (commands.every((command) => runsWhole(context, command, check)))
      replacePasses(context, check, decidingRuns(context, effects, check));
  }
}

/** Whether none of the paths differs between a recorded tree and the tree that `now` gives. */
export function unchangedSince(
  root: string,
  now: () => string | undefined,
): (tree: string, paths: readonly string[]) => boolean {
  const changedSince = memoised((tree: string): ReadonlySet<string> | undefined => {
    const present = now();
    const changed = present === undefined ? undefined : changedBetween(root, tree, present);
    return changed && new Set(changed);
  });
  return (tree, paths) => {
    const changed = changedSince(tree);
    return changed !== undefined && !paths.some((path) => changed.has(path));
  };
}

/**
 * Returns a test of whether a check has passed on the files as `now` has them. At a commit, `written` is what the call
 * writes first, and `succeeded` is what must succeed for it to commit, as `pnpm test` in `pnpm test && git commit`.
 */
export function passedChecks(
  context: EvalContext,
  now: () => string | undefined,
  written: readonly string[] = [],
  succeeded: readonly Effect[] = [],
): HasPassed {
  const isUnchanged = unchangedSince(rootOf(context), now);
  const holdsFor = (run: DecidingRun | Pass, path: string): boolean =>
    isUntouched(run.writtenLater, path) &&
    (!("tree" in run) || (isUntouched(written, path) && isUnchanged(run.tree, [path])));
  return (check, paths) => {
    const runs = [...decidingRuns(context, succeeded, check), ...storedPasses(context, check)];
    return coverAll(context, { check, paths }, runs, holdsFor);
  };
}
