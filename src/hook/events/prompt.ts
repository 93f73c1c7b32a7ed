// A person's prompt starts a run.
import { messageOf } from "../../base/errors.ts";
import type { LoadedPolicy } from "../../engine/loaded-policy.ts";
import { policiesAt } from "../../engine/policy-scope.ts";
import type { PromptEvent } from "../../host/events.ts";
import { portablePath } from "../../io/files.ts";
import type { OpenPolicy } from "../../workspace/load/open-policy.ts";
import { unsyncedNotice } from "../../workspace/load/unsynced.ts";
import { rootOf } from "../checks/passed.ts";
import { readsDiffs } from "../checks/pending.ts";
import { currentTree } from "../checks/trees.lazy.ts";
import { resetWrites } from "../checks/writes.ts";
import { budgetDenial, takeCheckpoint } from "../controls.ts";
import { prune } from "../records.lazy.ts";
import { deniedByControl, type HookResult, NO_OBJECTION, SILENCE } from "../result.ts";
import { startRun } from "../runs.lazy.ts";
import { paragraph } from "../wording.ts";

/**
 * `checkpointed` is the tree of the first policy's checkpoint. Returns the message of an error. Failing is safe: the run
 * then answers for every uncommitted change.
 */
function recordStart(event: PromptEvent, policies: readonly LoadedPolicy[], checkpointed?: string): string | undefined {
  try {
    resetWrites(event);
    prune("writes");
    for (const policy of policies) {
      const tree = policy.system.root === policies[0]?.system.root ? checkpointed : undefined;
      startRun(policy.system, event, tree ?? (readsDiffs(policy) ? currentTree(rootOf(policy)) : undefined));
    }
    return undefined;
  } catch (error) {
    return policies.some(readsDiffs) ? `the start of this run could not be recorded: ${messageOf(error)}` : undefined;
  }
}

export function onPrompt(event: PromptEvent, policy: OpenPolicy): HookResult {
  const policies = policiesAt(policy, portablePath(event.cwd));
  const denial = budgetDenial(event, policies);
  if (denial) return deniedByControl(denial);
  const unsynced = policy.unsyncedSources();
  const checkpoint = takeCheckpoint(event, policies[0] ?? policy);
  const notices = [
    checkpoint?.notice,
    recordStart(event, policies, checkpoint?.tree),
    unsynced.length > 0 ? unsyncedNotice(unsynced) : undefined,
  ];
  const notice = paragraph(...notices.map((each) => each && `policy: ${each}`));
  return { ...NO_OBJECTION, reply: { ...SILENCE, notice: notice || undefined } };
}
