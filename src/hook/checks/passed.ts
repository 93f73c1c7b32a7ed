// A check counts once it was seen to succeed after the last change that requires it.
import { uniqueBy } from "../../base/collections.ts";
import { memoised } from "../../base/once.ts";
import { pathWithin } from "../../base/paths.ts";
import type { HasPassed } from "../../engine/diffs.ts";
import { CHECK_RULES } from "../../engine/index-keys.ts";
import { type RuleIndex, rulesOf } from "../../engine/rule-index.ts";
import type { EvalContext } from "../../engine/context.ts";
import type { Effect } from "../../ir/effect.ts";
import type { Check } from "../../ir/rule.ts";
import { matchCommand } from "../../patterns/command.ts";
import { commandView } from "../../patterns/command-view.ts";
import { keyOf, readRecord, takeRecord, writeRecord } from "../records.lazy.ts";
import { changedBetween, currentTree } from "./trees.lazy.ts";

interface Pass {
  /** The working tree when the script had ended. */
  readonly tree: string;
  /** What the same script wrote after the check. */
  readonly writtenLater: readonly string[];
}

export function requiresChecks(ruleIndex: RuleIndex): boolean {
  return ruleIndex.rulesAt(CHECK_RULES).length > 0;
}

/** Two layers may give one name to different commands, so a check goes by its commands. */
function passKey(root: string, { commands }: Check): string {
  return keyOf(root, ...commands.map(({ text }) => text));
}

/** Relative to the project. */
export function writtenBy(context: EvalContext, effects: readonly Effect[]): string[] {
  return effects.flatMap((effect) => {
    const isWrite = effect.kind === "path" && effect.access === "write";
    return isWrite ? (context.resolvedPath(effect.path).project?.join("/") ?? []) : [];
  });
}

function touchesAny(written: readonly string[], paths: readonly string[]): boolean {
  return written.some((folder) => paths.some((path) => pathWithin(folder, path) !== undefined));
}

function runs(context: EvalContext, effect: Effect, { commands }: Check): boolean {
  if (effect.kind !== "command" || !context.resolvedPath(effect.cwd).project) return false;
  const view = commandView(effect.invocation, context.system.home);
  return commands.some((pattern) => matchCommand(pattern, view)?.certain);
}

/** What the script writes after the check, or undefined unless the script's success implies that of the check. */
function writtenAfter(context: EvalContext, effects: readonly Effect[], check: Check): string[] | undefined {
  const at = effects.findLastIndex((each) => each.kind === "command" && each.decidesExit && runs(context, each, check));
  if (at < 0) return undefined;
  const rest = effects.slice(at + 1);
  // With no command after it, what is written is the check's own doing, as with a formatter.
  return rest.some(({ kind }) => kind === "command") ? writtenBy(context, rest) : [];
}

function checksOf(ruleIndex: RuleIndex, root: string): Check[] {
  const checks = rulesOf(ruleIndex, "required_check", [CHECK_RULES]).flatMap((rule) => rule.checks);
  return uniqueBy(checks, (check) => passKey(root, check));
}

/** Notes the checks of a script that has succeeded. */
export function recordPasses(context: EvalContext, root: string, effects: readonly Effect[]): void {
  const passed = checksOf(context.ruleIndex, root).flatMap((check) => {
    const writtenLater = writtenAfter(context, effects, check);
    return writtenLater ? { check, writtenLater } : [];
  });
  const tree = passed.length > 0 ? currentTree(root) : undefined;
  if (tree === undefined) return;
  for (const { check, writtenLater } of passed) {
    writeRecord("passed-checks", passKey(root, check), { tree, writtenLater } satisfies Pass);
  }
}

/** A check that fails by itself is owed again, though it passed on the same files before. */
export function recordFailure(context: EvalContext, root: string, effects: readonly Effect[]): void {
  const commands = effects.filter((effect) => effect.kind === "command");
  for (const check of checksOf(context.ruleIndex, root)) {
    if (commands.every((command) => runs(context, command, check))) takeRecord("passed-checks", passKey(root, check));
  }
}

/** Tells the checks that passed in earlier calls, on the files as `now` has them and before any of `written`. */
export function passedEarlier(root: string, now: () => string | undefined, written: readonly string[] = []): HasPassed {
  const changedSince = memoised((tree: string): ReadonlySet<string> | undefined => {
    const present = now();
    const changed = present === undefined ? undefined : changedBetween(root, tree, present);
    return changed && new Set(changed);
  });
  return (check, paths) => {
    const pass = readRecord<Pass>("passed-checks", passKey(root, check));
    if (!pass || touchesAny([...pass.writtenLater, ...written], paths)) return false;
    const changed = changedSince(pass.tree);
    return changed !== undefined && !paths.some((path) => changed.has(path));
  };
}

/** Tells the checks that have to succeed for a script to get past these effects, as in `pnpm test && git commit`. */
export function passedOnTheWay(context: EvalContext, effects: readonly Effect[]): HasPassed {
  return (check, paths) => {
    const written = writtenAfter(context, effects, check);
    return written !== undefined && !touchesAny(written, paths);
  };
}
