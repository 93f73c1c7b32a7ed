// A tool's result may show that a required check has passed.
import { evalContextOf } from "../../engine/context.ts";
import { evaluate } from "../../engine/evaluate.ts";
import { type LoadedPolicy, withRules } from "../../engine/loaded-policy.ts";
import { policiesOfFolders } from "../../engine/policy-scope.ts";
import type { AfterTool } from "../../host/events.ts";
import { portablePath } from "../../io/files.ts";
import type { Request } from "../../ir/request.ts";
import { enforcedChecksRunBy, recordFailure, recordPasses, requiresChecks } from "../checks/passed.ts";
import { recordWrites } from "../checks/writes.ts";
import { type HookResult, NO_OBJECTION, SILENCE } from "../result.ts";
import { unreportedCheckAdvice } from "../wording.ts";

export function onToolResult(event: AfterTool, requests: readonly Request[], policy: LoadedPolicy): HookResult {
  // Only the call's effects are needed here. With no rules, nothing is matched, no folder is walked and git is not asked.
  const { effects = [] } = evaluate(
    withRules(policy, () => undefined),
    requests,
    { originalText: () => undefined },
  ).verdict;
  // A command in the background may write after the next prompt, which empties the record of its start.
  recordWrites(event, effects);

  const { status } = event.result;
  const policies = policiesOfFolders(policy, portablePath(event.cwd), effects).filter(requiresChecks);
  for (const { ruleIndex, system } of policies) {
    if (status === "succeeded") recordPasses(evalContextOf(ruleIndex, system), effects);
    if (status === "failed") recordFailure(evalContextOf(ruleIndex, system), effects);
  }
  if (status !== "unknown") return NO_OBJECTION;
  const unreported = enforcedChecksRunBy(policies, effects, "shown");
  return { ...NO_OBJECTION, reply: { ...SILENCE, message: unreportedCheckAdvice(unreported, requests) } };
}
