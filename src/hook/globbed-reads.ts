import { uniqueBy } from "../base/collections.ts";
import type { Judge } from "../engine/decide.ts";
import { judgeEffect } from "../engine/effects.ts";
import { sceneOf } from "../engine/scene.ts";
import { mayJudgeReads } from "../engine/scripts.ts";
import type { Request } from "../ir/request.ts";
import { effectsOfScript } from "../shell/effects.ts";

/**
 * The reads that a tool's glob stands for, as the shell would expand it. Of the files that the same rules match, one is
 * enough, which keeps the audit log short. A glob that is past the limits is asked about as a script, and so is unresolved.
 */
export function readsOfGlob(glob: string, { rulebook, world }: Judge, context: Request["context"]): Request[] {
  const scene = sceneOf(rulebook, world, context);
  if (!mayJudgeReads(scene)) return [];
  const shell = `cat -- ${glob.replace(/[^\w/*?[\]{},.!-]/gu, "\\$&")}`;
  const effects = effectsOfScript(shell, scene.cwd, world);
  if (effects.some(({ kind }) => kind === "unresolved")) return [{ shell, context }];
  const opposed = effects
    .filter((effect) => effect.kind === "path")
    .flatMap((read) => {
      const rules = judgeEffect(scene, read).objections.map(({ rule }) => rule.id);
      return rules.length > 0 ? { path: read.path, rules: rules.join() } : [];
    });
  return uniqueBy(opposed, ({ rules }) => rules).map(({ path }) => ({ read: path, context }));
}
