// Finds the files below a folder that rules protect.
import { unique } from "../base/collections.ts";
import { baseName, folderName, joinPath, pathWithin, segmentsOf } from "../base/paths.ts";
import type { FileSelection } from "../ir/effect.ts";
import { BUILTIN, folderOf } from "../ir/layer.ts";
import type { GlobBase, GlobPath } from "../ir/patterns.ts";
import type { Access, Rule } from "../ir/rule.ts";
import { baseFolder } from "../ir/system.ts";
import { guardsAccess, type PathRule } from "../kinds/protected-path/rule.ts";
import { matchesWildcard } from "../patterns/wildcard.ts";
import type { EvalContext } from "./context.ts";
import { isDependencyFolder, NO_PATTERNS, stepInto, walkFolder, type WalkState, withCursors } from "./folder-walk.ts";
import { anchorKey, BASES, capabilityKeys, floatingKey, rulesOf } from "./index-keys.ts";

interface RulePattern extends Pick<GlobPath, "segments"> {
  readonly rule: Rule;
  readonly base: GlobBase;
}

/** The path rules that may match something below a folder. */
export function pathRulesBelow(context: EvalContext, folder: string, accesses: readonly Access[]): PathRule[] {
  const location = context.resolvedPath(folder);
  const keys = BASES.flatMap((base) => {
    if (location[base]) return [anchorKey(base, location[base][0]), floatingKey(base)];
    return pathWithin(folder, baseFolder(context.system, base)) === undefined
      ? []
      : [anchorKey(base), floatingKey(base)];
  });
  return rulesOf(context.ruleIndex, "protected_path", keys).filter((rule) =>
    accesses.some((access) => guardsAccess(rule, access)),
  );
}

/** Whether the rule may treat a folder and a file in it differently. */
export function dependsOnPath({ kind, layer, condition }: Rule): boolean {
  return kind === "protected_path" || folderOf(layer) !== "" || condition?.text.includes("input.path") === true;
}

function guards(rule: Rule, access: Access): boolean {
  if (rule.kind === "protected_path") return guardsAccess(rule, access);
  return rule.kind === "capability" && rule.capabilities.some(({ name }) => matchesWildcard(name, `file.${access}`));
}

function patternsBelow(context: EvalContext, folder: string, accesses: readonly Access[]): RulePattern[] {
  const byPath = pathRulesBelow(context, folder, accesses).flatMap((rule) =>
    rule.paths.flatMap(({ base, paths }) => paths.map(({ segments }) => ({ rule, base, segments }))),
  );
  const keys = accesses.flatMap((access) => capabilityKeys(`file.${access}`));
  const byCapability = rulesOf(context.ruleIndex, "capability", keys)
    .filter((rule) => dependsOnPath(rule) && accesses.some((access) => guards(rule, access)))
    .map((rule): RulePattern => ({ rule, base: "root", segments: ["**", "*"] }));
  return [...byPath, ...byCapability].filter(({ rule }) => rule.action !== "allow");
}

function stateAt(context: EvalContext, folder: string, patterns: readonly RulePattern[]): WalkState<RulePattern> {
  const location = context.resolvedPath(folder);
  const root = segmentsOf(folder);
  const cursors = patterns.flatMap((pattern) => {
    // The folder may lie below the base through a link, so the base is found from the folder.
    const below = location[pattern.base];
    const start = below
      ? root.slice(0, root.length - below.length)
      : segmentsOf(baseFolder(context.system, pattern.base));
    return { pattern, segments: [...start.map((name) => name.normalize("NFC")), ...pattern.segments] };
  });
  return root.reduce(stepInto, withCursors<RulePattern>(NO_PATTERNS, cursors));
}

/**
 * Whether a pattern applies to a file that git may ignore. Ignored files are mostly build output, which `*.d.ts` does
 * not mean. They count for a ban on reading, and for a pattern that has a fixed depth or names the ignored entry.
 */
function reachesIgnored({ rule, segments }: RulePattern, ignoredEntry: () => string | undefined): boolean {
  if (guards(rule, "read") || !segments.slice(0, -1).includes("**")) return true;
  const entry = ignoredEntry();
  return entry === undefined || segments.includes(baseName(entry));
}

function isInstalled({ system }: EvalContext, folder: string): boolean {
  // A project that itself lies in `node_modules` is no dependency of its own.
  const relative = pathWithin(system.root, folder) ?? folder;
  return pathWithin(folder, system.root) === undefined && segmentsOf(relative).some(isDependencyFolder);
}

/** Asking git what it ignores costs more than a walk of this many steps. */
const STEPS_BEFORE_ASKING_GIT = 2000;

export interface FileQuery extends Pick<FileSelection, "source" | "skipsIgnoredFolders"> {
  readonly folder: string;
  readonly accesses: readonly Access[];
  readonly wants?: (rule: Rule) => boolean;
}

/**
 * Calls `visit` with each file that a rule may protect, relative to the folder, until it returns false. `rules` returns
 * those rules, and may run git. The result is false if there were too many files.
 */
export function visitProtectedFiles(
  context: EvalContext,
  { folder, accesses, source = folder, skipsIgnoredFolders, wants = () => true }: FileQuery,
  visit: (file: string, rules: () => Rule[]) => boolean,
): boolean {
  const { system, walkBudget: budget } = context;
  if (isInstalled(context, source) || !system.entriesIn(source)) return true;
  const patterns = patternsBelow(context, folder, accesses).filter(({ rule }) => wants(rule));
  const ignoredEntry = (relative: string): string | undefined =>
    system.gitStatus(source).ignoredEntry(joinPath(source, relative));
  const isSkipped = (relative: string): boolean =>
    pathWithin(source, folderName(ignoredEntry(relative) ?? "")) !== undefined;
  const asksGitAt = budget.steps - STEPS_BEFORE_ASKING_GIT;

  return walkFolder(source, stateAt(context, folder, patterns), {
    system,
    budget,
    skips: (relative) => skipsIgnoredFolders === true && budget.steps < asksGitAt && isSkipped(relative),
    visit: (file, covering) =>
      visit(file, () => {
        if (skipsIgnoredFolders && isSkipped(folderName(file))) return [];
        return unique(
          covering.filter((each) => reachesIgnored(each, () => ignoredEntry(file))).map(({ rule }) => rule),
        );
      }),
  });
}

/** The protected files in a folder, for the shell reader's globs. Undefined if there were too many files. */
export function protectedFilesIn(context: EvalContext, folder: string): string[] | undefined {
  // Built-in rules apply in every folder, so outside the project they would make `find /` walk the whole disk.
  const isOutside = context.resolvedPath(folder).project === undefined;
  const wants = ({ layer }: Rule): boolean => layer !== BUILTIN || !isOutside;
  const files: string[] = [];
  const isComplete = visitProtectedFiles(
    context,
    { folder, accesses: ["read", "write", "commit"], wants },
    (file, rules) => {
      if (rules().length > 0) files.push(file);
      return true;
    },
  );
  return isComplete ? files : undefined;
}
