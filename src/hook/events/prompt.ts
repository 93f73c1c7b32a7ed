// A person's prompt starts a run.
import { messageOf } from "../../base/errors.ts";
import type { LoadedPolicy } from "../../engine/loaded-policy.ts";
import { policiesAt } from "../../engine/policy-scope.ts";
import type { PromptEvent } from "../../host/events.ts";
import { portablePath } from "../../io/files.ts";
import type { OpenPolicy } from "../../workspace/load/open-policy.ts";
import { unsyncedNotice } from "../../workspace/load/unsynced.ts";
import { recordBaseline } from "../baseline.lazy.ts";
import { readsDiffs, startRun } from "../checks/pending.ts";
import { resetWrites } from "../checks/writes.ts";
import { budgetDenial, takeCheckpoint } from "../controls.ts";
import { prune } from "../records.lazy.ts";
import { deniedByControl, type HookResult, NO_OBJECTION, SILENCE } from "../result.ts";
import { paragraph } from "../wording.ts";

/** Returns the message of an error. Failing is safe: the run then answers for every uncommitted change. */
async function recordStart(event: PromptEvent, policies: readonly LoadedPolicy[]): Promise<string | undefined> {
  try {
    resetWrites(event);
    prune("writes");
    for (const policy of policies.filter(readsDiffs)) startRun(policy, event);
    await Promise.all(policies.map(({ system }) => recordBaseline(system, event)));
    return undefined;
  } catch (error) {
    return policies.some(readsDiffs)
      ? `policy: the start of this run could not be recorded: ${messageOf(error)}`
      : undefined;
  }
}

export async function onPrompt(event: PromptEvent, policy: OpenPolicy): Promise<HookResult> {
  const policies = policiesAt(policy, portablePath(event.cwd));
  const denial = budgetDenial(event, policies);
  if (denial) return deniedByControl(denial);
  const unsynced = policy.unsyncedSources();
  // The record of the start waits for `git status`, which runs while the checkpoint is taken.
  const recording = recordStart(event, policies);
  const notice = paragraph(
    takeCheckpoint(event, policies[0] ?? policy),
    await recording,
    unsynced.length > 0 ? `policy: ${unsyncedNotice(unsynced)}` : undefined,
  );
  return { ...NO_OBJECTION, reply: { ...SILENCE, notice: notice || undefined } };
}
