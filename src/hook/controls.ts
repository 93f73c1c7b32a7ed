// Where the hook hands over to the runtime controls.
import { messageOf } from "../base/errors.ts";
import { audit } from "../controls/audit/append.ts";
import { type AuditEvent, CONTROL_RULES } from "../controls/audit/entry.ts";
import { countRun, reachedCap } from "../controls/budget/meter.lazy.ts";
import { checkpointAtPrompt } from "../controls/checkpoints/checkpoints.lazy.ts";
import { type Commit, scanCommit } from "../controls/secrets/before-commit.lazy.ts";
import type { Outcome } from "../ir/decision.ts";
import type { BeforeTool, HookEvent, PromptEvent, Reply } from "../host/events.ts";
import type { Request } from "../ir/request.ts";
import type { HostName, Settings } from "../ir/settings.ts";

export interface ControlledProject {
  /** Native and absolute. */
  readonly root: string;
  /** False where there is no policy.yaml, and only the built-in and personal layers apply. */
  readonly hasDocument: boolean;
  readonly settings: Settings;
}

/** A control's objection. Neither the bypass nor an approval lifts it. */
export interface ControlDenial {
  /** Stands where a rule's id would: `budget:per_day_usd`. */
  readonly rule: string;
  readonly message: string;
  /** Ends the run, and not only this call. */
  readonly halts: boolean;
}

/** What came of one message. */
export interface HandledEvent {
  readonly host: HostName;
  /** Absent where the message could not be read. */
  readonly event?: HookEvent;
  readonly root: string;
  /** Absent where the policy could not be read. */
  readonly project?: ControlledProject;
  /** What a tool call amounts to. The most severe `decide` of them is the policy's outcome. */
  readonly requests: readonly Request[];
  /** That of the rules and the controls, before any bypass or approval. `error` also stands for a crash. */
  readonly outcome: Outcome;
  /** The ids of the rules that objected, with the one that decides first. */
  readonly rules: readonly string[];
  readonly liftedBy?: "bypass" | "approval";
  readonly reply: Reply;
}

export function budgetDenial(event: HookEvent, { root, settings }: ControlledProject): ControlDenial | undefined {
  if (Object.values(settings.budget).every((cap) => cap === undefined)) return undefined;
  const reached = reachedCap(root, event, settings);
  return reached && { rule: CONTROL_RULES[reached.scope], message: reached.message, halts: true };
}

/** Runs before every tool call, whatever the rules say of it. What it throws refuses the call. */
export async function beforeTool(
  event: BeforeTool,
  project: ControlledProject,
  commit?: Commit,
): Promise<{ veto?: ControlDenial; unresolved?: string }> {
  const veto = budgetDenial(event, project);
  if (veto || !commit) return { veto };
  const script = event.call.operations
    .flatMap((operation) => (operation.kind === "shell" ? operation.script : []))
    .join("\n");
  const { refusal, unresolved } = await scanCommit(project.root, commit, script, project.settings.waiveSecrets);
  return refusal ? { veto: { rule: CONTROL_RULES.secrets, message: refusal, halts: false } } : { unresolved };
}

/** Gives a notice, also of a fault. The run goes on, or else a full disk would lock a person out of their agent. */
function takeCheckpoint({ host, conversation, prompt }: PromptEvent, root: string): string | undefined {
  try {
    const notice = checkpointAtPrompt(root, prompt);
    return notice && `policy: ${notice}`;
  } catch (error) {
    const reason = `this run has no checkpoint: ${messageOf(error)}`;
    audit(root, { host, conversation, event: "checkpoint", outcome: "error", rules: [], reason });
    return `policy: ${reason}`;
  }
}

/** Runs when a person sends a prompt, and may have a notice for them. What it throws refuses the prompt. */
export async function beforePrompt(
  event: PromptEvent,
  project: ControlledProject,
): Promise<{ veto?: ControlDenial; notice?: string }> {
  const veto = budgetDenial(event, project);
  return veto || !project.settings.checkpoints ? { veto } : { notice: takeCheckpoint(event, project.root) };
}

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
    ...(liftedBy && { outcome: "allow", verdict: outcome, [liftedBy === "bypass" ? "bypassed" : "approved"]: true }),
  };
}

/** Runs once for every message, before the reply is sent. What it throws is said on stderr, and changes no reply. */
export function afterHandling(handled: HandledEvent): void {
  const { root, event } = handled;
  audit(root, auditEventOf(handled));
  // With no cap set, the end of a run is the only time that its transcript is read.
  if (event?.kind === "stop") countRun(root, event);
}
