// The events that are no tool call: what follows one, and the start and the end of a run.
import { messageOf } from "../base/failure.ts";
import { sceneOf } from "../engine/scene.ts";
import { outcomeOf } from "../engine/verdict.ts";
import type { AfterTool, Prompt, Stop } from "../ir/hook-event.ts";
import type { Request } from "../ir/request.ts";
import { effectsOfScript } from "../shell/effects.ts";
import { beforePrompt, budgetVeto } from "./controls.ts";
import { owedAtStop, startRun } from "./owed-checks.ts";
import { recordFailure, recordPasses, requiresChecks } from "./passed-checks.ts";
import { contextOf } from "./requests.ts";
import {
  type OpenProject,
  isBypassed,
  NO_OBJECTION,
  objectingRules,
  refusal,
  type Ruling,
  SILENCE,
  vetoed,
} from "./ruling.ts";
import { CHECKS_BEFORE_STOPPING, explain, paragraph } from "./wording.ts";

export function noteResult({ result }: AfterTool, requests: readonly Request[], { policy, root }: OpenProject): void {
  const request = requests.find(({ shell }) => shell !== undefined);
  if (!request?.shell || result.status === "unfinished" || !requiresChecks(policy.rulebook)) return;
  const scene = sceneOf(policy.rulebook, policy.world, request.context);
  const effects = effectsOfScript(request.shell, scene.cwd, scene.world);
  // Where the host does not say how a command ended, to have run it to its end is all that can be asked.
  if (result.status === "failed") recordFailure(scene, root, effects);
  else recordPasses(scene, root, effects);
}

/** Gives a fault in words. Without its start a run answers for more changes and not for fewer, so it may go ahead. */
function noteStart(event: Prompt, { policy, root }: OpenProject): string | undefined {
  try {
    if (requiresChecks(policy.rulebook)) startRun(root, event);
    return undefined;
  } catch (error) {
    return `policy: the start of this run could not be noted: ${messageOf(error)}`;
  }
}

export async function ruleOnPrompt(event: Prompt, project: OpenProject): Promise<Ruling> {
  const { veto, notice } = await beforePrompt(event, project);
  if (veto) return vetoed(veto);
  return { ...NO_OBJECTION, reply: { ...SILENCE, notice: paragraph(notice, noteStart(event, project)) || undefined } };
}

export function ruleOnStop(event: Stop, project: OpenProject): Ruling {
  const { policy, root } = project;
  // Past a cap the agent could run no check, and to send it back would only cost more.
  if (!requiresChecks(policy.rulebook) || budgetVeto(event, project)) return NO_OBJECTION;
  const verdict = owedAtStop(sceneOf(policy.rulebook, policy.world, contextOf(event, policy.world)), root, event);
  if (verdict.objections.length === 0) return NO_OBJECTION;

  const found = { outcome: outcomeOf(verdict, "allow"), rules: objectingRules(verdict) };
  if (isBypassed(project)) return { ...found, liftedBy: "bypass", reply: SILENCE };
  const message = paragraph(
    explain(verdict, "block", policy),
    explain(verdict, "warn", policy),
    CHECKS_BEFORE_STOPPING,
  );
  return { ...found, reply: refusal(message) };
}
