import type { Action } from "./action.ts";
import type { Request } from "./request.ts";
import type { RuleKind } from "./rule.ts";

export type Outcome = Action | "error";

export interface RuleMatch {
  /** The rule's id. */
  readonly rule: string;
  readonly kind: RuleKind;
  readonly action: Action;
  /** The rule's reason, or else its sentence. Empty where it has neither. */
  readonly reason: string;
  /** The pattern that matched. */
  readonly matched: string;
  /** The added line that a content rule matched. The line is absent where only a part of the file is known. */
  readonly at?: { readonly file: string; readonly line?: number };
  readonly origin: "declared" | "compiled" | "builtin";
  /** `file:line`, the file alone where the rule is no longer in it, or `builtin`. */
  readonly source: string;
  /** Whether the sentence that gave the rule has changed or gone. The rule holds all the same. */
  readonly stale: boolean;
  readonly stale_reason: string;
}

export interface Conflict {
  readonly rules: readonly string[];
  readonly kinds: readonly RuleKind[];
  readonly detail: string;
  /** A request that shows the conflict. */
  readonly witness: Request;
}

export interface Decision {
  /** `error` means that the policy could not answer. It is neither a block nor an allow. */
  readonly outcome: Outcome;
  readonly reason:
    "no_matching_rule" | "matched_rule" | "unresolved" | "document_conflict" | "ambiguous_match" | "bypassed";
  /** One sentence that states the cause. */
  readonly explanation: string;
  /** Every rule that matched, with the one that decides first. */
  readonly matches: readonly RuleMatch[];
  /** The whole new command, when the outcome is `rewrite`. */
  readonly rewrite?: string;
  readonly required_checks: readonly {
    readonly check: string;
    readonly rule: string;
    readonly action: "warn" | "block";
    readonly satisfied: boolean;
  }[];
  readonly skippable_checks: readonly { readonly check: string; readonly rule: string }[];
  readonly conflicts: readonly Conflict[];
  readonly bypassed: boolean;
  /** The ids of the rules that the bypass waived. */
  readonly suppressed: readonly string[];
}

/** How the sentence of an adopted rule has changed since it was adopted. */
export interface Drift {
  readonly state: "source_changed" | "source_missing";
  readonly detail: string;
}

export function driftOf(file: string, state: Drift["state"]): Drift {
  const cause = state === "source_missing" ? `${file} is gone` : `its sentence in ${file} was reworded or removed`;
  return { state, detail: `The rule still holds, but ${cause}.` };
}

/** A rule's current position in its source file. */
export interface RuleLocation {
  readonly file?: string;
  readonly line?: number;
  readonly drift?: Drift;
}

export function shownSource({ file = "builtin", line }: RuleLocation): string {
  return line === undefined ? file : `${file}:${line}`;
}
