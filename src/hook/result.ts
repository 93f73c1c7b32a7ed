import { unique } from "../base/collections.ts";
import { byPrecedence, type Verdict } from "../engine/verdict.ts";
import { wantsBypass } from "../io/bypass.ts";
import type { Reply } from "../host/events.ts";
import type { OpenPolicy } from "../workspace/load/open-policy.ts";
import type { HandledEvent, ControlledProject, ControlDenial } from "./controls.ts";

/** A project with its policy open. */
export interface OpenProject extends ControlledProject {
  readonly policy: OpenPolicy;
  /** Where the host started. */
  readonly hostFolder: string;
}

export type HookResult = Pick<HandledEvent, "outcome" | "rules" | "liftedBy" | "reply">;

export const SILENCE: Reply = { answer: "pass", message: "" };

export const NO_OBJECTION: HookResult = { outcome: "allow", rules: [], reply: SILENCE };

export function refusal(message: string): Reply {
  return { answer: "refuse", message };
}

export function objectingRules({ objections }: Verdict): string[] {
  return unique(objections.toSorted(byPrecedence).map(({ rule }) => rule.id));
}

export function deniedByControl({ rule, message, halts }: ControlDenial): HookResult {
  return { outcome: "block", rules: [rule], reply: { answer: halts ? "halt" : "refuse", message } };
}

export function isBypassed({ settings }: ControlledProject): boolean {
  return settings.bypass && wantsBypass();
}
