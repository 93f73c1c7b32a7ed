// The events that are no tool call: what follows one, and the start and the end of a run.
import { messageOf } from "../../base/errors.ts";
import { evalContextOf } from "../../engine/context.ts";
import { outcomeOf } from "../../engine/verdict.ts";
import type { AfterTool, PromptEvent, StopEvent } from "../../host/events.ts";
import type { Request } from "../../ir/request.ts";
import { effectsOfScript } from "../../shell/effects.ts";
import { beforePrompt, budgetDenial } from "../controls.ts";
import { pendingAtStop, startRun } from "../checks/pending.ts";
import { recordFailure, recordPasses, requiresChecks } from "../checks/passed.ts";
import { contextOf } from "../requests.ts";
import {
  type OpenProject,
  isBypassed,
  NO_OBJECTION,
  objectingRules,
  refusal,
  type HookResult,
  SILENCE,
  deniedByControl,
} from "../result.ts";
import { CHECKS_BEFORE_STOPPING, explain, paragraph } from "../wording.ts";

export function onToolResult({ result }: AfterTool, requests: readonly Request[], { policy, root }: OpenProject): void {
  const request = requests.find(({ shell }) => shell !== undefined);
  if (!request?.shell || result.status === "unfinished" || !requiresChecks(policy.ruleIndex)) return;
  const context = evalContextOf(policy.ruleIndex, policy.system, request.context);
  const effects = effectsOfScript(request.shell, context.cwd, context.system);
  // Where the host does not say how a command ended, to have run it to its end is all that can be asked.
  if (result.status === "failed") recordFailure(context, root, effects);
  else recordPasses(context, root, effects);
}

/** Gives a fault in words. Without its start a run answers for more changes and not for fewer, so it may go ahead. */
function noteStart(event: PromptEvent, { policy, root }: OpenProject): string | undefined {
  try {
    if (requiresChecks(policy.ruleIndex)) startRun(root, event);
    return undefined;
  } catch (error) {
    return `policy: the start of this run could not be noted: ${messageOf(error)}`;
  }
}

export async function ruleOnPrompt(event: PromptEvent, project: OpenProject): Promise<HookResult> {
  const { veto, notice } = await beforePrompt(event, project);
  if (veto) return deniedByControl(veto);
  return { ...NO_OBJECTION, reply: { ...SILENCE, notice: paragraph(notice, noteStart(event, project)) || undefined } };
}

export function onStop(event: StopEvent, project: OpenProject): HookResult {
  const { policy, root } = project;
  // Past a cap the agent could run no check, and to send it back would only cost more.
  if (!requiresChecks(policy.ruleIndex) || budgetDenial(event, project)) return NO_OBJECTION;
  const verdict = pendingAtStop(
    evalContextOf(policy.ruleIndex, policy.system, contextOf(event, policy.system)),
    root,
    event,
  );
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
