// Handles one message from a host. An error on the way refuses the call, so no call runs without being evaluated.
import path from "node:path";
import { HOSTS } from "../../targets/index.ts";
import { unique } from "../base/collections.ts";
import { isUserError, messageOf } from "../base/errors.ts";
import { clipped } from "../base/text.ts";
import type { LoadedPolicy } from "../engine/loaded-policy.ts";
import type { HookEvent, Reply } from "../host/events.ts";
import { PROBE_REPLY, PROBE_TOOL } from "../host/probe.ts";
import { findProject } from "../io/locations.ts";
import type { Request } from "../ir/request.ts";
import type { HostName } from "../ir/settings.ts";
import { policyOfRun } from "../workspace/load/applicable-policies.ts";
import type { OpenPolicy } from "../workspace/load/open-policy.ts";
import type { HandledEvent } from "./controls.ts";
import { onToolResult } from "./events/after-tool.ts";
import { onToolCall } from "./events/before-tool.ts";
import { onPrompt } from "./events/prompt.ts";
import { onStop } from "./events/stop.ts";
import { leaveNote, takeNote } from "./notes.ts";
import { readEvent } from "./read-event.ts";
import { isLeftToOwnHook, isOwnReminder } from "./repeated-events.ts";
import { requestsOf } from "./requests.ts";
import { type HookResult, refusal, SILENCE } from "./result.ts";
import { paragraph } from "./wording.ts";

export interface IncomingMessage {
  readonly host: HostName;
  readonly text: () => string;
  /** The folder in which the host started. */
  readonly hostFolder: string;
}

const REMEDIES: Readonly<Record<string, string>> = {
  unreadable_message: "A person should check that the host's settings run `policy hook` with that host's own name.",
  unusable_policy: "A person can run `policy validate` to see the error, and `policy sync` once it is fixed.",
};

/** The folder of a call. Some hosts give it as an argument of the shell tool. */
function folderOf(event: HookEvent): string {
  const [operation] = "call" in event ? event.call.operations : [];
  return operation?.kind === "shell" && operation.folder ? path.resolve(event.cwd, operation.folder) : event.cwd;
}

async function answer(event: HookEvent, requests: readonly Request[], policy: OpenPolicy): Promise<HookResult> {
  switch (event.kind) {
    case "before_tool":
      return onToolCall(event, requests, policy);
    case "after_tool":
      return onToolResult(event, requests, policy);
    case "prompt":
      return onPrompt(event, policy);
    case "stop":
      return onStop(event, policy);
  }
}

/**
 * Where a policy could not be loaded and its committed version is used instead, adds a notice that says so. The person
 * sees it at each prompt and call, and the agent at each call.
 */
function withFallbackNotice(event: HookEvent, reply: Reply, policies: readonly LoadedPolicy[]): Reply {
  const notice = clipped(paragraph(...unique(policies.map(({ fallback }) => fallback))), 1000);
  if (notice === "" || event.kind === "after_tool") return reply;
  const message = event.kind === "before_tool" ? paragraph(reply.message, notice) : reply.message;
  return { ...reply, message, notice: paragraph(reply.notice, notice) };
}

/** Some hosts show the agent a message only after a tool has run. For those, the message is saved until then. */
function withDeferredMessage(event: HookEvent, reply: Reply): Reply {
  if (HOSTS[event.host].tellsAgentAt !== "after_tool") return reply;
  if (event.kind === "after_tool") return { ...reply, message: paragraph(takeNote(event), reply.message) };
  const hasMessage = reply.answer === "pass" ? reply.message !== "" : reply.script !== undefined;
  if (event.kind === "before_tool" && hasMessage) leaveNote(event, reply);
  return reply;
}

function replyToError(error: unknown, event: HookEvent | undefined): Reply {
  const remedy = (isUserError(error) && REMEDIES[error.code]) || "A person has to fix this, or take the hook out.";
  const cause = clipped(messageOf(error), 4000);
  // A tool that has run cannot be refused, and an agent that is sent back at every stop would never end.
  if (event?.kind === "after_tool" || (event?.kind === "stop" && event.resumed)) {
    return { ...SILENCE, notice: `policy failed: ${cause}\n${remedy}` };
  }
  return refusal(`policy cannot judge this, and so refuses it: ${cause}\n${remedy}`);
}

/** Undefined for an event that we do not handle. It never throws. */
export async function handle({ host, text, hostFolder }: IncomingMessage): Promise<HandledEvent | undefined> {
  let partial: Omit<HandledEvent, keyof HookResult | "root"> = { host, requests: [] };
  let root: string | undefined;
  try {
    const event = readEvent(host, text());
    if (!event || isOwnReminder(event)) return undefined;
    partial = { ...partial, event, host: event.host };
    const policy = policyOfRun(hostFolder, folderOf(event));
    if ("call" in event && event.call.name === PROBE_TOOL) {
      return { ...partial, root: policy.root, outcome: "block", rules: [], reply: refusal(PROBE_REPLY), isProbe: true };
    }
    const requests = "call" in event ? requestsOf(event, policy) : [];
    partial = { ...partial, requests };
    root = policy.root;
    if (isLeftToOwnHook(event, host, requests, policy)) return undefined;

    const result = await answer(event, requests, policy);
    const reply = withDeferredMessage(event, withFallbackNotice(event, result.reply, result.policies ?? [policy]));
    return { ...partial, ...result, root, reply };
  } catch (error) {
    root ??= findProject(hostFolder);
    return { ...partial, root, outcome: "error", rules: [], reply: replyToError(error, partial.event) };
  }
}
