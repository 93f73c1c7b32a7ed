import { memoised, once } from "../base/once.ts";
import { pathWithin, resolvePath, segmentsOf } from "../base/paths.ts";
import type { Condition, Field } from "../ir/condition.ts";
import type { CommandEffect } from "../ir/effect.ts";
import { UNKNOWN } from "../ir/invocation.ts";
import { folderOf } from "../ir/layer.ts";
import type { Request } from "../ir/request.ts";
import type { Rule } from "../ir/rule.ts";
import type { World } from "../ir/world.ts";
import { evaluate, type Truth, valueAt } from "../patterns/condition.ts";
import type { Place } from "../patterns/glob.ts";
import { repositoryOf } from "../programs/places.ts";
import { COMMIT_RULES } from "./index-keys.ts";
import { type LinkedPattern, linkedPatterns } from "./linked-patterns.ts";
import type { Rulebook } from "./rulebook.ts";

/** Where, and under which rules, a question is asked. */
export interface Scene {
  readonly rulebook: Rulebook;
  readonly world: World;
  /** Absolute. */
  readonly cwd: string;
  readonly context: Readonly<Record<string, unknown>>;
  placeOf(path: string): Place;
  linkedPatterns(): readonly LinkedPattern[];
  /** What is left for all the walks of the request. A step is the work of one name in a folder. */
  readonly walkBudget: { steps: number };
}

const WALK_STEPS = 2_000_000;

/** Finds a path below `folder`, which may itself be reached through a link. */
function locator(world: World, folder: string): (path: string) => string[] | undefined {
  const given = folder.normalize("NFC");
  const resolved = once(() => world.resolveLinks(folder).normalize("NFC"));
  const below = (start: string, path: string): string[] | undefined => {
    const isWithin =
      pathWithin(start, path) !== undefined ||
      (pathWithin(start.toLowerCase(), path.toLowerCase()) !== undefined && world.ignoresCase());
    return isWithin ? segmentsOf(path).slice(segmentsOf(start).length) : undefined;
  };
  return (path) => below(given, path) ?? below(resolved(), path);
}

export function sceneOf(rulebook: Rulebook, machine: World, context: Request["context"] = {}): Scene {
  const { branch, cwd } = context;
  const statusOfRepository = memoised((top: string) => machine.gitStatus(top));
  const world: World = {
    ...machine,
    gitStatus: memoised((folder: string) => statusOfRepository(repositoryOf(machine, folder) ?? folder)),
    branch: (folder) => (typeof branch === "string" ? branch : machine.branch(folder)),
    // Asking git costs more than all the rest, so it is asked only where a rule can use the answer.
    gitWouldTake: (selection) => (rulebook.rulesAt(COMMIT_RULES).length > 0 ? machine.gitWouldTake(selection) : []),
  };
  const [inProject, inHome] = [locator(world, world.root), locator(world, world.home)];
  return {
    rulebook,
    world,
    cwd: resolvePath(world.root, typeof cwd === "string" ? cwd : "."),
    context,
    linkedPatterns: once(() => linkedPatterns(rulebook, world)),
    walkBudget: { steps: WALK_STEPS },
    placeOf(typed) {
      const path = typed.normalize("NFC");
      return {
        project: inProject(path),
        home: inHome(path),
        root: segmentsOf(path),
        // Finding it out reads the disk, and it seldom matters.
        get ignoresCase() {
          return world.ignoresCase();
        },
      };
    },
  };
}

/** As people are shown it, and as conditions see it: relative inside the project, and absolute outside. */
export function shownPath({ project, root = [] }: Place): string {
  return project ? project.join("/") || "." : `/${root.join("/")}`;
}

/** A folder layer governs what lies in its folder, and any other layer governs everything. */
export function governs({ layer }: Rule, place: Place): boolean {
  const fold = (path: string): string => (place.ignoresCase ? path.toLowerCase() : path);
  const folder = folderOf(layer).normalize("NFC");
  if (folder === "") return true;
  return place.project !== undefined && pathWithin(fold(folder), fold(place.project.join("/"))) !== undefined;
}

/** Where a command runs, which a script may have changed since it began. */
type Site = Pick<CommandEffect, "cwd" | "branch">;

function contextValue(scene: Scene, { cwd, branch }: Site, key: string): unknown {
  if (key === "cwd") return shownPath(scene.placeOf(cwd));
  if (key === "branch") return branch?.includes(UNKNOWN) ? undefined : (branch ?? scene.world.branch(cwd));
  return valueAt(scene.context, [key]) ?? (key === "date" ? scene.world.today() : undefined);
}

function isPathField([root, key]: Field): boolean {
  return key === (root === "input" ? "path" : "cwd");
}

export function holds(condition: Condition | undefined, scene: Scene, input: unknown, site: Site = scene): Truth {
  if (!condition) return true;
  return evaluate(
    condition.expression,
    ([root, key = "", ...rest]) =>
      valueAt(root === "input" ? valueAt(input, [key]) : contextValue(scene, site, key), rest),
    (field) => isPathField(field) && scene.world.ignoresCase(),
  );
}
