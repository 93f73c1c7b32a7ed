// The files that a host's search and read-many tools would read, found by reading the equivalent shell command.
import { unique, uniqueBy } from "../base/collections.ts";
import { joinPath, pathWithin, resolvePath } from "../base/paths.ts";
import type { LoadedPolicy } from "../engine/loaded-policy.ts";
import { evaluateEffect } from "../engine/effects.ts";
import { evalContextOf } from "../engine/context.ts";
import { effectsIn, hasReadRules } from "../engine/scripts.ts";
import { cwdOf, policiesAt } from "../engine/policy-scope.ts";
import { combine } from "../engine/verdict.ts";
import type { Effect, PathEffect } from "../ir/effect.ts";
import type { TextSearch } from "../host/events.ts";
import type { Request } from "../ir/request.ts";
import { exclusionFilter, RIPGREP_GLOBS } from "../programs/exclusions.ts";
import { scriptOf } from "../shell/quote.ts";

/**
 * The reads of a script that stands for a host's tool. Of the files that the same rules object to, one is enough, which
 * keeps the audit log short. Past a limit the script itself is the request, and so is unresolved.
 */
function readsOf(
  policy: LoadedPolicy,
  values: Request["context"],
  target: string,
  shell: string,
  adapt: (read: PathEffect) => Effect = (read) => read,
): Request[] {
  const cwd = cwdOf(policy, values);
  const policies = unique([cwd, resolvePath(cwd, target)].flatMap((path) => policiesAt(policy, path)));
  const verdicts = policies.filter(hasReadRules).flatMap(({ ruleIndex, system }) => {
    const context = evalContextOf(ruleIndex, system, { ...values, cwd });
    return effectsIn(context, shell)
      .filter((effect) => effect.kind !== "command")
      .map((effect) => evaluateEffect(context, effect.kind === "path" ? adapt(effect) : effect));
  });
  const { objections, unresolved } = combine(verdicts);
  const reads = uniqueBy(objections, ({ rule }) => rule).map(({ path }) => ({ read: path, context: values }));
  return unresolved.length > 0 ? [...reads, { shell, context: values }] : reads;
}

export function readsOfSearch(
  { path, pattern, options }: TextSearch,
  policy: LoadedPolicy,
  values: Request["context"],
): Request[] {
  return readsOf(policy, values, path, scriptOf(["rg", ...options, "-e", pattern, "--", path]));
}

/** The glob is expanded as the shell would. A folder that it names stands for the files in it. */
export function readsOfGlob(
  { glob, exclude = [] }: { readonly glob: string; readonly exclude?: readonly string[] },
  policy: LoadedPolicy,
  values: Request["context"],
): Request[] {
  const isKept = exclusionFilter(exclude, RIPGREP_GLOBS);
  const shell = `cat -- ${glob.replace(/[^\w/*?[\]{},.!-]/gu, "\\$&")}`;
  return readsOf(policy, values, glob, shell, (read) => {
    const takes = (file: string): boolean =>
      isKept(joinPath(pathWithin(cwdOf(policy, values), read.path) ?? read.path, file));
    return { ...read, recursive: !glob.includes("*") || glob.endsWith("**"), selection: { takes, isUnnamed: true } };
  });
}
