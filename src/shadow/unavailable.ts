/** Each `fallback_reason` of an `unavailable` result, with what it means. No text of a provider's is ever shown. */
const REASONS = {
  credential_missing: "the provider's credential is not set",
  credential_invalid: "the provider's credential cannot be used as it is written",
  base_url_refused: "AGENTKIT_DECISION_BASE_URL must be a plain http or https URL of a loopback address",
  model_required: "the provider does not list exactly one model; set `semantic_decision.model`",
  model_unavailable: "the provider does not have this model; check `semantic_decision.model`",
  request_too_large: "the request is too large for the provider",
  request_rejected: "the provider refused the request",
  authentication_failed: "the provider refused the credential or the account",
  rate_limited: "the provider's rate limit or allowance is spent",
  timeout: "the provider did not answer in time",
  invalid_response: "the provider's reply does not answer the questions that were asked",
  provider_unavailable: "the provider could not be reached, or failed",
} as const;

export type FallbackReason = keyof typeof REASONS;

/** Ends an evaluation early. It becomes a result that keeps the legacy decision, never an error. */
export class Unavailable extends Error {
  constructor(
    readonly reason: FallbackReason,
    message: string = REASONS[reason],
  ) {
    super(message);
  }
}
