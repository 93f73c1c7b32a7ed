import type { EvaluateOptions } from "../engine/evaluate.ts";
import type { LoadedPolicy } from "../engine/loaded-policy.ts";
import type { Reply } from "../host/events.ts";
import { wantsBypass } from "../io/processes.ts";
import type { Outcome } from "../ir/decision.ts";

/** The answer to one event. */
export interface HookResult {
  /** That of the rules and the controls, before anything lifted it. `error` also stands for a crash. */
  readonly outcome: Outcome;
  /** The ids of the rules that objected, with the one that decides first. */
  readonly rules: readonly string[];
  readonly liftedBy?: "bypass" | "observe" | "approval";
  readonly reply: Reply;
  /** The policies that a tool call was put to. */
  readonly policies?: readonly LoadedPolicy[];
}

/** A runtime control's objection, which nothing lifts. */
export interface ControlDenial {
  /** Stands where a rule's id would: `budget:per_day_usd`. */
  readonly rule: string;
  readonly message: string;
  /** Ends the run, and not only this call. */
  readonly halts: boolean;
}

export const SILENCE: Reply = { answer: "pass", message: "" };

export const NO_OBJECTION: HookResult = { outcome: "allow", rules: [], reply: SILENCE };

export function refusal(message: string): Reply {
  return { answer: "refuse", message };
}

export function deniedByControl({ rule, message, halts }: ControlDenial): HookResult {
  return { outcome: "block", rules: [rule], reply: { answer: halts ? "halt" : "refuse", message } };
}

/** How the hook calls `evaluate`. */
export function hookOptions(): EvaluateOptions {
  return { bypass: wantsBypass(), honoursMode: true };
}
