import type { Grant } from "./consent/grant.ts";
import { type Consumer, PROFILES } from "./profiles/profiles.ts";
import type { ProviderAnswer, ProviderUsage } from "./providers/decode.ts";
import type { Choices, DecisionRequest } from "./request/request.ts";
import type { FallbackReason } from "./unavailable.ts";

export type ShadowOutcome =
  | { readonly status: "validated" }
  | { readonly status: "completed"; readonly answers: Readonly<Record<string, ProviderAnswer>> }
  | { readonly status: "disabled"; readonly fallback_reason: "not_enabled" | "consumer_disabled" }
  | { readonly status: "unavailable"; readonly fallback_reason: FallbackReason };

export interface Provenance {
  readonly question_count: number;
  readonly provider_attempted: boolean;
  readonly provider?: string;
  readonly requested_model?: string;
  readonly resolved_model?: string;
  readonly latency_ms: number;
  readonly usage?: ProviderUsage;
}

export type DecisionResult = ShadowOutcome & {
  readonly provenance: Provenance;
  readonly consumer: Consumer;
  readonly profile_version?: string;
  readonly legacy_decision: Choices;
  readonly effective_decision: Choices;
  readonly agreement?: Readonly<Record<string, boolean>>;
  readonly policy_reason: Grant["reason"] | "offline_validation";
  readonly consent_scope?: "user";
  readonly project_restriction_applied: boolean;
};

function agreementOf(answers: Readonly<Record<string, ProviderAnswer>>, legacy: Choices): Record<string, boolean> {
  return Object.fromEntries(Object.entries(answers).map(([id, { choice }]) => [id, choice === legacy[id]]));
}

/** Builds every result, so `effective_decision` is always the legacy one. Offline validation has no `grant`. */
export function resultOf(
  { consumer, query, legacy }: DecisionRequest,
  outcome: ShadowOutcome,
  grant?: Grant,
  provenance?: Omit<Provenance, "question_count">,
): DecisionResult {
  return {
    ...outcome,
    provenance: {
      question_count: query.questions.length,
      ...(provenance ?? { provider_attempted: false, latency_ms: 0 }),
    },
    consumer,
    profile_version: PROFILES[consumer].version,
    legacy_decision: legacy,
    effective_decision: legacy,
    agreement: outcome.status === "completed" ? agreementOf(outcome.answers, legacy) : undefined,
    policy_reason: grant?.reason ?? "offline_validation",
    consent_scope: grant?.reason === "user_granted" ? "user" : undefined,
    project_restriction_applied: grant?.restricted ?? false,
  };
}
