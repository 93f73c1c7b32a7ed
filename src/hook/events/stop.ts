// An agent that would stop is sent back if its changes break a rule, or require a check that has not passed.
import { unique } from "../../base/collections.ts";
import type { EvalContext } from "../../engine/context.ts";
import { evaluate } from "../../engine/evaluate.ts";
import type { LoadedPolicy } from "../../engine/loaded-policy.ts";
import { policiesAt } from "../../engine/policy-scope.ts";
import { objectingRules } from "../../engine/verdict.ts";
import type { StopEvent } from "../../host/events.ts";
import { portablePath } from "../../io/files.ts";
import { diffAtStop, type StopDiff, readsDiffs } from "../checks/pending.ts";
import { readWrites } from "../checks/writes.ts";
import { budgetDenial } from "../controls.ts";
import { contextOf } from "../requests.ts";
import { hookOptions, type HookResult, NO_OBJECTION, refusal, SILENCE } from "../result.ts";
import { explain, paragraph, stopAdvice } from "../wording.ts";

export function onStop(event: StopEvent, policy: LoadedPolicy): HookResult {
  const writes = readWrites(event);
  const cwd = portablePath(event.cwd);
  const places = writes ? [...writes.folders, ...writes.paths] : [cwd];
  const policies = unique(places.flatMap((place) => policiesAt(policy, place))).filter(readsDiffs);
  // Past a cap the agent could run no check, and sending it back would only cost more.
  if (policies.length === 0 || budgetDenial(event, policiesAt(policy, cwd))) return NO_OBJECTION;

  const diffs = new Map<string, StopDiff | undefined>();
  const diffOf = (context: EvalContext): StopDiff | undefined => {
    const { root } = context.system;
    if (!readsDiffs(context) || !policies.some(({ system }) => system.root === root)) return undefined;
    if (!diffs.has(root)) diffs.set(root, diffAtStop(context, event, writes));
    return diffs.get(root);
  };
  // A request with no operation asks only about the diff of each project at its folder.
  const requests = policies.map(({ system }) => ({ context: contextOf(event, policy.system, system.root) }));
  const { outcome, verdict, enforced, liftedBy } = evaluate(policy, requests, { ...hookOptions(), diffOf });
  if (verdict.objections.length === 0) return NO_OBJECTION;

  const rules = objectingRules(verdict);
  if (enforced.verdict.objections.length === 0) return { outcome, rules, liftedBy, reply: SILENCE };
  for (const diff of diffs.values()) diff?.remind();
  const message = paragraph(
    explain(enforced, "block", policy),
    explain(enforced, "warn", policy),
    stopAdvice(enforced.verdict),
  );
  return { outcome, rules, reply: refusal(message) };
}
