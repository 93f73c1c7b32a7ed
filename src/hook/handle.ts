// One message, from its text to our reply. Whatever goes wrong on the way, no call goes ahead unjudged.
import path from "node:path";
import { isUserError, messageOf } from "../base/errors.ts";
import { clipped } from "../base/words.ts";
import type { HookEvent, Reply } from "../host/events.ts";
import type { Request } from "../ir/request.ts";
import type { HostName } from "../ir/settings.ts";
import { onToolResult, ruleOnPrompt, onStop } from "./events/around-tools.ts";
import { onToolCall } from "./events/before-tool.ts";
import type { HandledEvent } from "./controls.ts";
import { leaveNote, takeNote } from "./notes.ts";
import { policyInForce, projectOf } from "./policy-in-force.ts";
import { PROTOCOLS } from "./protocols.ts";
import { readEvent } from "./read-event.ts";
import { requestsOf } from "./requests.ts";
import { type OpenProject, NO_OBJECTION, refusal, type HookResult, SILENCE } from "./result.ts";
import { paragraph } from "./wording.ts";

export interface Incoming {
  readonly host: HostName;
  readonly text: () => string;
  /** Where the host started. */
  readonly hostFolder: string;
}

const MENDING: Readonly<Record<string, string>> = {
  unreadable_message: "A person should check that the host's settings run `policy hook` with that host's own name.",
  unusable_policy: "A person can run `policy validate` to see the fault, and `policy sync` once it is mended.",
};

/** Gemini CLI gives a command's folder as an argument, where the others give it as the event's own. */
function folderOf(event: HookEvent): string {
  const [operation] = "call" in event ? event.call.operations : [];
  return operation?.kind === "shell" && operation.folder ? path.resolve(event.cwd, operation.folder) : event.cwd;
}

async function ruleOn(event: HookEvent, requests: readonly Request[], project: OpenProject): Promise<HookResult> {
  switch (event.kind) {
    case "before_tool":
      return onToolCall(event, requests, project);
    case "after_tool":
      onToolResult(event, requests, project);
      return NO_OBJECTION;
    case "prompt":
      return ruleOnPrompt(event, project);
    case "stop":
      return onStop(event, project);
  }
}

/** The person hears of a fallback at each prompt and call. The agent, which may be able to mend it, at each call. */
function withFallback(event: HookEvent, reply: Reply, fallback: string | undefined): Reply {
  if (fallback === undefined || event.kind === "after_tool") return reply;
  const notice = clipped(fallback, 1000);
  const message = event.kind === "before_tool" ? paragraph(reply.message, notice) : reply.message;
  return { ...reply, message, notice: paragraph(reply.notice, notice) };
}

function withNotes(event: HookEvent, reply: Reply): Reply {
  if (PROTOCOLS[event.host].tellsAgentAt !== "after_tool") return reply;
  if (event.kind === "after_tool") return { ...reply, message: takeNote(event) ?? "" };
  const hasNews = reply.answer === "pass" ? reply.message !== "" : reply.script !== undefined;
  if (event.kind === "before_tool" && hasNews) leaveNote(event, reply);
  return reply;
}

function replyToFault(error: unknown, event: HookEvent | undefined): Reply {
  const mending = (isUserError(error) && MENDING[error.code]) || "A person has to mend this, or take the hook out.";
  const cause = clipped(messageOf(error), 4000);
  // A tool that has run cannot be refused, and an agent that is sent back at every stop would never end.
  if (event?.kind === "after_tool" || (event?.kind === "stop" && event.resumed)) {
    return { ...SILENCE, notice: `policy failed: ${cause}\n${mending}` };
  }
  return refusal(`policy cannot judge this, and so refuses it: ${cause}\n${mending}`);
}

/** Undefined for an event that is none of ours. It never throws. */
export async function handle({ host, text, hostFolder }: Incoming): Promise<HandledEvent | undefined> {
  let known: Omit<HandledEvent, keyof HookResult> = { host, root: hostFolder, requests: [] };
  try {
    const event = readEvent(host, text());
    if (!event) return undefined;
    const root = projectOf(folderOf(event), hostFolder);
    known = { ...known, event, root };
    const { policy, fallback } = policyInForce(root);
    const project: OpenProject = {
      root,
      hostFolder,
      policy,
      hasDocument: policy.hasDocument,
      settings: policy.ruleIndex.settings,
    };
    const requests = "call" in event ? requestsOf(event, policy) : [];
    known = { ...known, project, requests };

    const result = await ruleOn(event, requests, project);
    return { ...known, ...result, reply: withNotes(event, withFallback(event, result.reply, fallback)) };
  } catch (error) {
    const root = known.event ? known.root : projectOf(hostFolder, hostFolder);
    return { ...known, root, outcome: "error", rules: [], reply: replyToFault(error, known.event) };
  }
}
