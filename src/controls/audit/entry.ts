import { maskSecrets } from "../../credentials/mask.ts";
import { type Action, ACTIONS } from "../../ir/action.ts";
import type { Request } from "../../ir/request.ts";

export const AUDIT_VERSION = 1;

/** The ids that an entry lists in `rules` when a runtime control refused the call. */
export const CONTROL_RULES = {
  conversation: "budget:per_conversation_usd",
  day: "budget:per_day_usd",
  secrets: "secrets:commit",
} as const;

/** `error` marks a call that was refused because it could not be evaluated. `ran` marks an earlier call's result. */
export type AuditOutcome = Action | "error" | "ran";

/** Something that the hook saw, or an approval that a person gave. */
export interface AuditEvent {
  readonly host: string;
  readonly conversation: string;
  readonly event: "call" | "result" | "prompt" | "stop" | "approval" | "checkpoint";
  readonly tool?: string;
  /** The host's id for the call, which its result shares. */
  readonly call?: string;
  readonly requests?: readonly Request[];
  readonly outcome: AuditOutcome;
  readonly rules: readonly string[];
  readonly reason?: string;
  /** What the rules decided. Present only if the bypass, an approval or `mode: observe` then changed the outcome. */
  readonly verdict?: Action | "error";
  readonly bypassed?: true;
  readonly approved?: true;
  readonly observed?: true;
  readonly result?: "succeeded" | "failed" | "unfinished";
  readonly exit_code?: number;
}

/** One line of the log. */
export interface AuditEntry extends AuditEvent {
  readonly schema_version: number;
  readonly time: string;
  /** Text in the requests was omitted or masked, so evaluating them again may give another verdict. */
  readonly abridged?: true;
}

export const STATUSES = [
  ...ACTIONS,
  "error",
  "bypassed",
  "approved",
  "observed",
  "ran",
  "succeeded",
  "failed",
  "unfinished",
] as const;

/** The status to show for an entry: how its verdict was overridden, else its result, else its outcome. */
export function statusOf({ outcome, bypassed, approved, observed, result }: AuditEntry): (typeof STATUSES)[number] {
  if (bypassed) return "bypassed";
  if (observed) return "observed";
  return approved ? "approved" : (result ?? outcome);
}

function describeRequest(request: Request): string {
  const { shell, powershell, argv, path, read, changed, capability, input, access = "write" } = request;
  if (path !== undefined) return `${access} ${path}`;
  if (read !== undefined) return `read ${read}`;
  if (changed) return `change ${changed.join(" ")}`;
  return shell ?? powershell ?? argv?.join(" ") ?? `${capability} ${JSON.stringify(input ?? {})}`;
}

/** Describes an entry's requests in words. It masks them again, since an earlier release knew fewer secrets. */
export function describeEntry({ requests = [], tool, event, reason }: AuditEntry): string {
  if (requests.length > 0) return maskSecrets(requests.map(describeRequest).join("; "));
  if (event === "approval" && reason) return maskSecrets(reason);
  return tool ?? `(${event})`;
}
