// Where the files that rules protect are, below a folder.
import { unique } from "../base/collections.ts";
import { baseName, folderName, joinPath, pathWithin, segmentsOf } from "../base/paths.ts";
import type { FileSelection } from "../ir/effect.ts";
import { BUILTIN, folderOf } from "../ir/layer.ts";
import type { GlobBase, GlobPath } from "../ir/patterns.ts";
import type { Access, PathRule, Rule } from "../ir/rule.ts";
import { baseFolder } from "../ir/system.ts";
import { matchesWildcard } from "../patterns/wildcard.ts";
import { isDependencyFolder, NOWHERE, type Position, stepInto, walkFolder, withCursors } from "./folder-walk.ts";
import { anchorKey, BASES, capabilityKeys, floatingKey } from "./index-keys.ts";
import { rulesOf } from "./rule-index.ts";
import type { EvalContext } from "./context.ts";

interface RulePattern extends Pick<GlobPath, "segments"> {
  readonly rule: Rule;
  readonly base: GlobBase;
}

/** The path rules that may match something below a folder. */
export function pathRulesBelow(context: EvalContext, folder: string, accesses: readonly Access[]): PathRule[] {
  const place = context.resolvedPath(folder);
  const keys = BASES.flatMap((base) => {
    if (place[base]) return [anchorKey(base, place[base][0]), floatingKey(base)];
    return pathWithin(folder, baseFolder(context.system, base)) === undefined
      ? []
      : [anchorKey(base), floatingKey(base)];
  });
  return rulesOf(context.ruleIndex, "protected_path", keys).filter(({ access }) =>
    accesses.some((each) => access.includes(each)),
  );
}

/** Whether the rule can say one thing of a folder, and another of a file in it. */
export function dependsOnPath({ kind, layer, condition }: Rule): boolean {
  return kind === "protected_path" || folderOf(layer) !== "" || condition?.text.includes("input.path") === true;
}

function guards(rule: Rule, access: Access): boolean {
  if (rule.kind === "protected_path") return rule.access.includes(access);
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

function positionAt(context: EvalContext, folder: string, patterns: readonly RulePattern[]): Position<RulePattern> {
  const place = context.resolvedPath(folder);
  const root = segmentsOf(folder);
  const cursors = patterns.flatMap((pattern) => {
    // The folder may lie below the base through a link, so the base is found from the folder.
    const below = place[pattern.base];
    const start = below
      ? root.slice(0, root.length - below.length)
      : segmentsOf(baseFolder(context.system, pattern.base));
    return { pattern, segments: [...start.map((name) => name.normalize("NFC")), ...pattern.segments] };
  });
  return root.reduce(stepInto, withCursors<RulePattern>(NOWHERE, cursors));
}

/**
 * What git ignores is mostly build output, which a rule such as `*.d.ts` does not mean. It counts for a rule that
 * keeps secrets, and for a pattern that has a fixed depth or that spells out the ignored file or folder.
 */
function reachesIgnored({ rule, segments }: RulePattern, ignoredEntry: () => string | undefined): boolean {
  if (guards(rule, "read") || !segments.slice(0, -1).includes("**")) return true;
  const entry = ignoredEntry();
  return entry === undefined || segments.includes(baseName(entry));
}

function isInstalled({ system }: EvalContext, folder: string): boolean {
  // A project that itself lies in `node_modules` is no dependency of its own.
  const way = pathWithin(system.root, folder) ?? folder;
  return pathWithin(folder, system.root) === undefined && segmentsOf(way).some(isDependencyFolder);
}

/** Asking git what it ignores costs more than a walk of this many steps. */
const STEPS_BEFORE_ASKING_GIT = 2000;

export interface FileQuery extends Pick<FileSelection, "source" | "skipsIgnoredFolders"> {
  readonly folder: string;
  readonly accesses: readonly Access[];
  readonly wants?: (rule: Rule) => boolean;
}

/**
 * Calls `visit` with each file that a rule may protect, by its path from the folder, until that gives false. `rules`
 * gives those rules, and may ask git. The result is false if there were too many files to look at.
 */
export function visitProtectedFiles(
  context: EvalContext,
  { folder, accesses, source = folder, skipsIgnoredFolders, wants = () => true }: FileQuery,
  visit: (file: string, rules: () => Rule[]) => boolean,
): boolean {
  const { system, walkBudget: budget } = context;
  if (isInstalled(context, source) || !system.entriesIn(source)) return true;
  const patterns = patternsBelow(context, folder, accesses).filter(({ rule }) => wants(rule));
  const ignoredEntry = (way: string): string | undefined =>
    system.gitStatus(source).ignoredEntry(joinPath(source, way));
  const isSkipped = (way: string): boolean => pathWithin(source, folderName(ignoredEntry(way) ?? "")) !== undefined;
  const asksGitAt = budget.steps - STEPS_BEFORE_ASKING_GIT;

  return walkFolder(source, positionAt(context, folder, patterns), {
    system,
    budget,
    skips: (way) => skipsIgnoredFolders === true && budget.steps < asksGitAt && isSkipped(way),
    visit: (file, covering) =>
      visit(file, () => {
        if (skipsIgnoredFolders && isSkipped(folderName(file))) return [];
        return unique(
          covering.filter((each) => reachesIgnored(each, () => ignoredEntry(file))).map(({ rule }) => rule),
        );
      }),
  });
}

/** For the shell reader, whose own walk is short. Undefined if there were too many files to look at. */
export function protectedFilesIn(context: EvalContext, folder: string): string[] | undefined {
  // The built-in rule holds in every folder of the machine, so for its sake `find /` would have to list them all.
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
