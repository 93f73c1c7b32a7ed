import { unique } from "../base/collections.ts";
import { byWeight, type Verdict } from "../engine/verdict.ts";
import { wantsBypass } from "../io/bypass.ts";
import type { Reply } from "../ir/hook-event.ts";
import type { OpenPolicy } from "../workspace/open-policy.ts";
import type { Handled, Project, Veto } from "./controls.ts";

/** A project with its policy open. */
export interface OpenProject extends Project {
  readonly policy: OpenPolicy;
  /** Where the host started. */
  readonly hostFolder: string;
}

export type Ruling = Pick<Handled, "outcome" | "rules" | "liftedBy" | "reply">;

export const SILENCE: Reply = { answer: "pass", message: "" };

export const NO_OBJECTION: Ruling = { outcome: "allow", rules: [], reply: SILENCE };

export function refusal(message: string): Reply {
  return { answer: "refuse", message };
}

export function objectingRules({ objections }: Verdict): string[] {
  return unique(objections.toSorted(byWeight).map(({ rule }) => rule.id));
}

export function vetoed({ rule, message, halts }: Veto): Ruling {
  return { outcome: "block", rules: [rule], reply: { answer: halts ? "halt" : "refuse", message } };
}

export function isBypassed({ settings }: Project): boolean {
  return settings.bypass && wantsBypass();
}
