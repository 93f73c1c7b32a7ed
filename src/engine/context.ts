import { memoised, once, valueAt } from "../base/collections.ts";
import { pathWithin, resolvePath, segmentsOf } from "../base/paths.ts";
import type { Condition, Field } from "../ir/condition.ts";
import type { CommandEffect, Effect } from "../ir/effect.ts";
import { type Flag, UNKNOWN } from "../ir/invocation.ts";
import { folderOf } from "../ir/layer.ts";
import type { Request } from "../ir/request.ts";
import type { Rule } from "../ir/rule.ts";
import type { System } from "../ir/system.ts";
import type { GitChanges } from "../ir/written.ts";
import { evaluate, type Truth } from "../patterns/condition.ts";
import type { ResolvedPath } from "../patterns/glob.ts";
import { repositoryOf } from "../programs/path-effects.ts";
import { COMMIT_RULES } from "./index-keys.ts";
import { type LinkedPattern, linkedPatterns } from "./linked-patterns.ts";
import type { RuleIndex } from "./rule-index.ts";

/** The rules, the system and the folder for one request. */
export interface EvalContext {
  readonly ruleIndex: RuleIndex;
  readonly system: System;
  /** Absolute. */
  readonly cwd: string;
  readonly values: Readonly<Record<string, unknown>>;
  /** Whether the policy governs an effect. Without this function it governs all. */
  readonly isInScope?: (effect: Effect) => boolean;
  /** Scripts are read for every effect, also those that no rule is about. */
  readonly needsAllEffects?: true;
  /** What git knows of the paths in the request's `changed`. */
  readonly git?: GitChanges;
  resolvedPath(path: string): ResolvedPath;
  linkedPatterns(): readonly LinkedPattern[];
  /** The steps left for all the folder walks of the request. A step is the work of one folder entry. */
  readonly walkBudget: { steps: number };
}

const WALK_STEPS = 2_000_000;

/** Makes a function that gives a path's segments below `folder`, or below the target of `folder` if it is a link. */
function locator(system: System, folder: string): (path: string) => string[] | undefined {
  const given = folder.normalize("NFC");
  const resolved = once(() => system.resolveLinks(folder).normalize("NFC"));
  const below = (start: string, path: string): string[] | undefined => {
    const isWithin =
      pathWithin(start, path) !== undefined ||
      (pathWithin(start.toLowerCase(), path.toLowerCase()) !== undefined && system.ignoresCase());
    return isWithin ? segmentsOf(path).slice(segmentsOf(start).length) : undefined;
  };
  return (path) => below(given, path) ?? below(resolved(), path);
}

class PathOnSystem implements ResolvedPath {
  constructor(
    private readonly system: System,
    readonly project: string[] | undefined,
    readonly home: string[] | undefined,
    readonly root: string[],
  ) {}

  /** This is a getter because it reads the disk, and is seldom needed. */
  get ignoresCase(): boolean {
    return this.system.ignoresCase();
  }
}

export function evalContextOf(ruleIndex: RuleIndex, given: System, values: Request["context"] = {}): EvalContext {
  const { branch, cwd } = values;
  const statusOfRepository = memoised((top: string) => given.gitStatus(top));
  const system: System = {
    ...given,
    namesIn: memoised((folder: string) => given.namesIn(folder)),
    gitStatus: memoised((folder: string) => statusOfRepository(repositoryOf(given, folder) ?? folder)),
    branch: (folder) => (typeof branch === "string" ? branch : given.branch(folder)),
    // Asking git costs more than all the rest, so it is asked only where a rule can use the answer.
    gitWouldTake: (selection) => (ruleIndex.rulesAt(COMMIT_RULES).length > 0 ? given.gitWouldTake(selection) : []),
  };
  const [inProject, inHome] = [locator(system, system.root), locator(system, system.home)];
  return {
    ruleIndex,
    system,
    cwd: resolvePath(system.root, typeof cwd === "string" ? cwd : "."),
    values,
    linkedPatterns: once(() => linkedPatterns(ruleIndex, system)),
    walkBudget: { steps: WALK_STEPS },
    resolvedPath(typed) {
      const path = typed.normalize("NFC");
      return new PathOnSystem(system, inProject(path), inHome(path), segmentsOf(path));
    },
  };
}

/** A path as messages and conditions have it: relative inside the project, and absolute outside. */
export function shownPath({ project, root = [] }: ResolvedPath): string {
  return project ? project.join("/") || "." : `/${root.join("/")}`;
}

/** A folder layer governs what lies in its folder, and any other layer governs everything. */
export function governs({ layer }: Rule, location: ResolvedPath): boolean {
  const fold = (path: string): string => (location.ignoresCase ? path.toLowerCase() : path);
  const folder = folderOf(layer).normalize("NFC");
  if (folder === "") return true;
  return location.project !== undefined && pathWithin(fold(folder), fold(location.project.join("/"))) !== undefined;
}

/** A command's folder, branch and variables, which earlier commands of its script may have changed. */
type CommandLocation = Pick<CommandEffect, "cwd" | "branch" | "variable"> & Partial<Pick<CommandEffect, "wrappers">>;

/** The value of an environment variable as the command would see it. It is empty if unset, and undefined if unknown. */
function variableValue(
  { values, system }: EvalContext,
  { variable, wrappers = [] }: CommandLocation,
  name: string,
): unknown {
  const assigned = variable?.(name);
  if (assigned !== undefined) return assigned.includes(UNKNOWN) ? undefined : assigned;
  const clears = ({ spellings, value }: Flag): boolean =>
    spellings.includes("-i") || (spellings.includes("-u") && value === name);
  if (wrappers.some(({ program, flags }) => program === "env" && flags.some(clears))) return "";
  // YAML reads `CI: true` as a boolean.
  const given = valueAt(values, ["env", name]);
  return typeof given === "number" || typeof given === "boolean"
    ? String(given)
    : (given ?? system.variable(name) ?? "");
}

function contextValue(context: EvalContext, { cwd, branch }: CommandLocation, key: string): unknown {
  if (key === "cwd") return shownPath(context.resolvedPath(cwd));
  if (key === "branch") return branch?.includes(UNKNOWN) ? undefined : (branch ?? context.system.branch(cwd));
  return valueAt(context.values, [key]) ?? (key === "date" ? context.system.today() : undefined);
}

function isPathField([root, key]: Field): boolean {
  return key === (root === "input" ? "path" : "cwd");
}

export function holds(
  condition: Condition | undefined,
  context: EvalContext,
  input: unknown,
  location: CommandLocation = context,
): Truth {
  if (!condition) return true;
  return evaluate(
    condition.expression,
    ([root, key = "", ...rest]) =>
      root === "context" && key === "env" && rest[0] !== undefined
        ? variableValue(context, location, rest[0])
        : valueAt(root === "input" ? valueAt(input, [key]) : contextValue(context, location, key), rest),
    (field) => isPathField(field) && context.system.ignoresCase(),
  );
}
