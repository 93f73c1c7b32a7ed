// The files that a host's search and read-many tools would read, found as they are for the like shell command.
import { uniqueBy } from "../base/collections.ts";
import { joinPath, pathWithin } from "../base/paths.ts";
import type { LoadedPolicy } from "../engine/decide.ts";
import { evaluateEffect } from "../engine/effects.ts";
import { type EvalContext, evalContextOf } from "../engine/context.ts";
import { effectsIn, mayJudgeReads } from "../engine/scripts.ts";
import { combine } from "../engine/verdict.ts";
import type { Effect, PathEffect } from "../ir/effect.ts";
import type { TextSearch } from "../host/events.ts";
import type { Request } from "../ir/request.ts";
import { leavingOut, RIPGREP_GLOBS } from "../programs/exclusions.ts";
import { scriptOf } from "../shell/quote.ts";

/**
 * Of the files that the same rules object to, one is enough, which keeps the audit log short. What is past the limits
 * is asked about as the script, and so is unresolved.
 */
function readsOf(context: EvalContext, shell: string, adapt: (read: PathEffect) => Effect = (read) => read): Request[] {
  const { values } = context;
  if (!mayJudgeReads(context)) return [];
  const verdicts = effectsIn(context, shell)
    .filter((effect) => effect.kind !== "command")
    .map((effect) => evaluateEffect(context, effect.kind === "path" ? adapt(effect) : effect));
  const { objections, unresolved } = combine(verdicts);
  const reads = uniqueBy(objections, ({ rule }) => rule).map(({ path }) => ({ read: path, context: values }));
  return unresolved.length > 0 ? [...reads, { shell, context: values }] : reads;
}

export function readsOfSearch(
  search: TextSearch,
  { ruleIndex, system }: LoadedPolicy,
  values: Request["context"],
): Request[] {
  const { path, pattern, options } = search;
  return readsOf(evalContextOf(ruleIndex, system, values), scriptOf(["rg", ...options, "-e", pattern, "--", path]));
}

/** The glob is expanded as the shell would. A folder that it names stands for the files in it. */
export function readsOfGlob(
  { glob, exclude = [] }: { readonly glob: string; readonly exclude?: readonly string[] },
  { ruleIndex, system }: LoadedPolicy,
  values: Request["context"],
): Request[] {
  const context = evalContextOf(ruleIndex, system, values);
  const isKept = leavingOut(exclude, RIPGREP_GLOBS);
  const shell = `cat -- ${glob.replace(/[^\w/*?[\]{},.!-]/gu, "\\$&")}`;
  return readsOf(context, shell, (read) => {
    const takes = (file: string): boolean => isKept(joinPath(pathWithin(context.cwd, read.path) ?? read.path, file));
    return { ...read, recursive: !glob.includes("*") || glob.endsWith("**"), selection: { takes, isUnnamed: true } };
  });
}
