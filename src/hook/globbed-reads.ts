import { uniqueBy } from "../base/collections.ts";
import type { Judge } from "../engine/decide.ts";
import { judgeEffect } from "../engine/effects.ts";
import { sceneOf } from "../engine/scene.ts";
import { mayJudgeReads } from "../engine/scripts.ts";
import type { Request } from "../ir/request.ts";
import { effectsOfScript } from "../shell/effects.ts";

/**
 * The files that a tool's glob stands for, as the shell would expand it. Of those that the same rules match, one is
 * enough, which keeps the audit log short.
 */
export function filesOfGlob(glob: string, { rulebook, world }: Judge, context: Request["context"]): string[] {
  const scene = sceneOf(rulebook, world, context);
  if (!mayJudgeReads(scene)) return [];
  const word = glob.replace(/[^\w/*?[\]{},.!-]/gu, "\\$&");
  const reads = effectsOfScript(`cat -- ${word}`, scene.cwd, world).filter((effect) => effect.kind === "path");
  const judged = reads.map((read) => ({
    ...read,
    rules: judgeEffect(scene, read).objections.map(({ rule }) => rule.id),
  }));
  return uniqueBy(
    judged.filter(({ rules }) => rules.length > 0),
    ({ rules }) => rules.join(),
  ).map(({ path }) => path);
}
