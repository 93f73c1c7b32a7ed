// A required check counts once a whole run of it was seen to succeed after the last change that requires it.
import { memoised, uniqueBy } from "../../base/collections.ts";
import { pathWithin } from "../../base/paths.ts";
import { runsWhole } from "../../engine/check-runs.ts";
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

interface PassRecord {
  /** The working tree when the script had ended. */
  readonly tree: string;
  /** What the same script wrote after the check. */
  readonly writtenLater: readonly string[];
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

function touchesAny(written: readonly string[], paths: readonly string[]): boolean {
  return written.some((folder) => paths.some((path) => pathWithin(folder, path) !== undefined));
}

/** Where the script last runs the check so that the script can succeed only if the check does. -1 if nowhere. */
function decidingRun(context: EvalContext, effects: readonly Effect[], check: Check): number {
  return effects.findLastIndex(
    (each) => each.kind === "command" && each.decidesExit && runsWhole(context, each, check),
  );
}

/** What the script writes after the check, or undefined unless the script's success implies that of the check. */
function writtenAfter(context: EvalContext, effects: readonly Effect[], check: Check): string[] | undefined {
  const at = decidingRun(context, effects, check);
  if (at < 0) return undefined;
  const rest = effects.slice(at + 1);
  // If no command follows the check, these writes are the check's own, as with a formatter.
  return rest.some(({ kind }) => kind === "command") ? writtenBy(context, rest) : [];
}

/** The required checks that a script runs whole, by whether the script's exit code shows their result. */
function checksRunBy(context: EvalContext, effects: readonly Effect[]): { shown: Check[]; hidden: Check[] } {
  const required = rulesOf(context.ruleIndex, "required_check", [CHECK_RULES]).flatMap((rule) => rule.checks);
  const run = uniqueBy(required, ({ commands }) => commands.map(({ text }) => text).join("\n")).filter((check) =>
    effects.some((effect) => effect.kind === "command" && runsWhole(context, effect, check)),
  );
  const shown = run.filter((check) => decidingRun(context, effects, check) >= 0);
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
  for (const check of shown) {
    const writtenLater = writtenAfter(context, effects, check) ?? [];
    writeRecord("passed-checks", passKey(context, check), { tree, writtenLater } satisfies PassRecord);
  }
}

/** A check that fails when it is the script's only command is pending again, even if it passed on the same files. */
export function recordFailure(context: EvalContext, effects: readonly Effect[]): void {
  const commands = effects.filter((effect) => effect.kind === "command");
  for (const check of checksRunBy(context, effects).shown) {
    if (commands.every((command) => runsWhole(context, command, check)))
      takeRecord("passed-checks", passKey(context, check));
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

/** The checks that passed in an earlier call, on the files as `now` has them, unless this call is to write those. */
export function passedEarlier(
  context: EvalContext,
  now: () => string | undefined,
  written: readonly string[] = [],
): HasPassed {
  const isUnchanged = unchangedSince(rootOf(context), now);
  return (check, paths) => {
    const pass = readRecord<PassRecord>("passed-checks", passKey(context, check));
    return (
      pass !== undefined && !touchesAny([...pass.writtenLater, ...written], paths) && isUnchanged(pass.tree, paths)
    );
  };
}

/** The checks that must succeed for a script to get past these effects, as in `pnpm test && git commit`. */
export function passedOnTheWay(context: EvalContext, effects: readonly Effect[]): HasPassed {
  return (check, paths) => {
    const written = writtenAfter(context, effects, check);
    return written !== undefined && !touchesAny(written, paths);
  };
}
