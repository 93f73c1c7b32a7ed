// The files that a host's search and read-many tools would read, found as they are for the like shell command.
import { uniqueBy } from "../base/collections.ts";
import { joinPath, pathWithin } from "../base/paths.ts";
import type { Judge } from "../engine/decide.ts";
import { judgeEffect } from "../engine/effects.ts";
import { type Scene, sceneOf } from "../engine/scene.ts";
import { effectsIn, mayJudgeReads } from "../engine/scripts.ts";
import { combine } from "../engine/verdict.ts";
import type { Effect, PathEffect } from "../ir/effect.ts";
import type { Search } from "../ir/hook-event.ts";
import type { Request } from "../ir/request.ts";
import { leavingOut, RIPGREP_GLOBS } from "../programs/exclusions.ts";
import { scriptOf } from "../shell/quote.ts";

/**
 * Of the files that the same rules object to, one is enough, which keeps the audit log short. What is past the limits
 * is asked about as the script, and so is unresolved.
 */
function readsOf(scene: Scene, shell: string, adapt: (read: PathEffect) => Effect = (read) => read): Request[] {
  const { context } = scene;
  if (!mayJudgeReads(scene)) return [];
  const verdicts = effectsIn(scene, shell)
    .filter((effect) => effect.kind !== "command")
    .map((effect) => judgeEffect(scene, effect.kind === "path" ? adapt(effect) : effect));
  const { objections, unresolved } = combine(verdicts);
  const reads = uniqueBy(objections, ({ rule }) => rule).map(({ path }) => ({ read: path, context }));
  return unresolved.length > 0 ? [...reads, { shell, context }] : reads;
}

export function readsOfSearch(search: Search, { rulebook, world }: Judge, context: Request["context"]): Request[] {
  const { path, pattern, options } = search;
  return readsOf(sceneOf(rulebook, world, context), scriptOf(["rg", ...options, "-e", pattern, "--", path]));
}

/** The glob is expanded as the shell would. A folder that it names stands for the files in it. */
export function readsOfGlob(
  { glob, exclude = [] }: { readonly glob: string; readonly exclude?: readonly string[] },
  { rulebook, world }: Judge,
  context: Request["context"],
): Request[] {
  const scene = sceneOf(rulebook, world, context);
  const isKept = leavingOut(exclude, RIPGREP_GLOBS);
  const shell = `cat -- ${glob.replace(/[^\w/*?[\]{},.!-]/gu, "\\$&")}`;
  return readsOf(scene, shell, (read) => {
    const takes = (file: string): boolean => isKept(joinPath(pathWithin(scene.cwd, read.path) ?? read.path, file));
    return { ...read, recursive: !glob.includes("*") || glob.endsWith("**"), selection: { takes, isUnnamed: true } };
  });
}
