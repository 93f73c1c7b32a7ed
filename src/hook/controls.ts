// The hook's calls to the runtime controls: budgets, the secret scan, checkpoints and the audit log.
import { HOSTS } from "../../targets/index.ts";
import { messageOf } from "../base/errors.ts";
import { pathWithin } from "../base/paths.ts";
import { audit } from "../controls/audit/append.ts";
import { type AuditEvent, CONTROL_RULES } from "../controls/audit/entry.ts";
import { countRun, reachedCap } from "../controls/budget/meter.lazy.ts";
import { checkpointAtPrompt, type PromptCheckpoint } from "../controls/checkpoints/checkpoints.lazy.ts";
import { scanCommit } from "../controls/secrets/before-commit.lazy.ts";
import type { LoadedPolicy } from "../engine/loaded-policy.ts";
import { policiesAt } from "../engine/policy-scope.ts";
import type { BeforeTool, HookEvent, PromptEvent } from "../host/events.ts";
import { nativePath, portablePath } from "../io/files.ts";
import type { Request } from "../ir/request.ts";
import type { HostName } from "../ir/settings.ts";
import { rootOf } from "./checks/passed.ts";
import type { PlannedCommit } from "./commit.ts";
import type { ControlDenial, HookResult } from "./result.ts";

/** One message, with the answer to it. */
export interface HandledEvent extends HookResult {
  readonly host: HostName;
  /** Absent where the message could not be read. */
  readonly event?: HookEvent;
  /** The project whose audit log records it. */
  readonly root: string;
  /** The requests that a tool call amounts to. */
  readonly requests: readonly Request[];
  /** The message is a test by `policy doctor`. */
  readonly isProbe?: boolean;
}

/** The refusal of the first policy whose cap is reached. */
export function budgetDenial(event: HookEvent, policies: readonly LoadedPolicy[]): ControlDenial | undefined {
  for (const policy of policies) {
    const { settings } = policy.ruleIndex;
    const hasCap = Object.values(settings.budget).some((cap) => cap !== undefined);
    const reached = hasCap ? reachedCap(rootOf(policy), event, settings, HOSTS[event.host].transcript?.()) : undefined;
    if (reached) return { rule: CONTROL_RULES[reached.scope], message: reached.message, halts: true };
  }
  return undefined;
}

/** Scans what a call would commit, whatever the rules say of it, with the waivers of the project that commits. */
export async function scanForSecrets(
  event: BeforeTool,
  policy: LoadedPolicy,
  commit: PlannedCommit | undefined,
): Promise<{ denial?: ControlDenial; unresolved?: string }> {
  if (!commit) return {};
  const path = commit.staged[0] ?? commit.unstaged[0] ?? portablePath(event.cwd);
  const owner = policiesAt(policy, path).find(({ system }) => pathWithin(system.root, path) !== undefined) ?? policy;
  const script = event.call.operations.flatMap((each) => (each.kind === "shell" ? each.script : [])).join("\n");
  const files = {
    staged: commit.staged.map(nativePath),
    unstaged: commit.unstaged.map(nativePath),
    copied: commit.copied,
    messages: commit.messages,
  };
  const { refusal, unresolved } = await scanCommit(rootOf(owner), files, script, owner.ruleIndex.settings.waiveSecrets);
  return refusal ? { denial: { rule: CONTROL_RULES.secrets, message: refusal, halts: false } } : { unresolved };
}

/** An error becomes a notice. The run goes on, or a full disk would lock them out of their agent. */
export function takeCheckpoint(
  { host, conversation, prompt }: PromptEvent,
  policy: LoadedPolicy,
): PromptCheckpoint | undefined {
  if (!policy.ruleIndex.settings.checkpoints) return undefined;
  const root = rootOf(policy);
  try {
    return checkpointAtPrompt(root, prompt);
  } catch (error) {
    const reason = `this run has no checkpoint: ${messageOf(error)}`;
    audit(root, { host, conversation, event: "checkpoint", outcome: "error", rules: [], reason });
    return { notice: reason };
  }
}

const LIFT_FIELDS = { bypass: "bypassed", observe: "observed", approval: "approved" } as const;

const AUDITED_AS = { before_tool: "call", after_tool: "result", prompt: "prompt", stop: "stop" } as const;

function auditEventOf({ host, event, requests, outcome, rules, liftedBy, reply }: HandledEvent): AuditEvent {
  const call = event && "call" in event ? event.call : undefined;
  const result = event?.kind === "after_tool" ? event.result : undefined;
  return {
    host,
    conversation: event?.conversation ?? "",
    event: event ? AUDITED_AS[event.kind] : "call",
    tool: call?.name,
    call: call?.id,
    requests,
    outcome: result ? "ran" : outcome,
    rules,
    reason: reply.message || undefined,
    result: result?.status === "unknown" ? undefined : result?.status,
    exit_code: result?.exitCode,
    ...(liftedBy && { outcome: "allow", verdict: outcome, [LIFT_FIELDS[liftedBy]]: true }),
  };
}

/** Runs once for every message, before the reply is sent. What it throws is said on stderr, and changes no reply. */
export function afterHandling(handled: HandledEvent): void {
  const { root, event, isProbe } = handled;
  if (isProbe) return;
  audit(root, auditEventOf(handled));
  // With no cap set, the end of a run is the only time that its transcript is read.
  if (event?.kind === "stop") countRun(root, event, HOSTS[event.host].transcript?.());
}
