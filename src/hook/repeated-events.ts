// Two kinds of message need no answer, because the hook has answered the same thing already.
import fs from "node:fs";
import { HOSTS } from "../../targets/index.ts";
import { evaluate } from "../engine/evaluate.ts";
import type { HookEvent } from "../host/events.ts";
import type { Request } from "../ir/request.ts";
import type { HostName } from "../ir/settings.ts";
import type { OpenPolicy } from "../workspace/load/open-policy.ts";
import { hookOptions } from "./result.ts";
import { STOP_ADVICE_END } from "./wording.ts";

/** Some hosts send an agent back to work by giving it our reason as a prompt. That starts no new run. */
export function isOwnReminder(event: HookEvent): boolean {
  return event.kind === "prompt" && event.prompt.trimEnd().endsWith(STOP_ADVICE_END);
}

/**
 * A host that borrows the hook of `wired` and has its own sends each message to both. Two answers would each need an
 * approval, and be logged twice. A blocked call is still refused by both, in case the host's own hook is switched off.
 */
export function isLeftToOwnHook(
  event: HookEvent,
  wired: HostName,
  requests: readonly Request[],
  policy: OpenPolicy,
): boolean {
  const hasOwnHook =
    event.host !== wired &&
    policy.ruleIndex.settings.hooks.includes(event.host) &&
    HOSTS[event.host].generatedFiles.every((file) => fs.existsSync(`${policy.root}/${file}`));
  if (!hasOwnHook || event.kind !== "before_tool" || event.call.operations.length === 0) return hasOwnHook;
  return evaluate(policy, requests, hookOptions()).enforced.outcome !== "block";
}
