import path from "node:path";
import { UserError } from "../base/errors.ts";
import { readStdinText, readText } from "../io/read-text.ts";
import { projectFiles, readPreferences, userFile } from "./consent/config-files.ts";
import { type Grant, grantOf } from "./consent/grant.ts";
import { type Consumer, PROFILES } from "./profiles/profiles.ts";
import { callProvider, type ProviderSettings } from "./providers/call.ts";
import { PROVIDERS } from "./providers/providers.ts";
import { encode, fits, type ProviderAnswer, type ProviderUsage } from "./providers/wire-format.ts";
import { type Choices, type DecisionRequest, parseRequest, REQUEST_BYTES } from "./request/request.ts";
import { type FallbackReason, Unavailable } from "./unavailable.ts";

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
function resultOf(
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

export interface ShadowEvaluation {
  readonly result: DecisionResult;
  /** Why the result is `unavailable`, in words. */
  readonly explanation?: string;
}

async function readRequest(source: string, cwd: string): Promise<DecisionRequest> {
  const file = path.resolve(cwd, source);
  const text = source === "-" ? readStdinText(REQUEST_BYTES) : await readText(file, REQUEST_BYTES);
  if (text === undefined) throw new UserError("no_such_file", `there is no file ${file}`);
  return parseRequest(text);
}

/** Checks the request in `source`, a file or `-`, against every provider's limits. It reads nothing else. */
export async function validateDecision(source: string, cwd: string): Promise<ShadowEvaluation> {
  const request = await readRequest(source, cwd);
  const payload = encode(request.query, []);
  const [tooSmall] = Object.entries(PROVIDERS).find(([, provider]) => !fits(payload, provider)) ?? [];
  if (tooSmall === undefined) return { result: resultOf(request, { status: "validated" }) };
  return {
    result: resultOf(request, { status: "unavailable", fallback_reason: "request_too_large" }),
    explanation: `the request is too large for ${tooSmall}`,
  };
}

async function compare(request: DecisionRequest, grant: Grant, settings: ProviderSettings): Promise<ShadowEvaluation> {
  const { outcome, model, latencyMs } = await callProvider(request.query, settings);
  const attempt = {
    provider_attempted: latencyMs !== undefined,
    provider: settings.provider,
    requested_model: model,
    latency_ms: latencyMs ?? 0,
  };
  if (outcome instanceof Unavailable) {
    const result = resultOf(request, { status: "unavailable", fallback_reason: outcome.reason }, grant, attempt);
    return { result, explanation: outcome.message };
  }
  const provenance = { ...attempt, resolved_model: outcome.model, usage: outcome.usage };
  return { result: resultOf(request, { status: "completed", answers: outcome.answers }, grant, provenance) };
}

/** Runs one shadow comparison, as far as the user's consent and the project's restrictions in `cwd` allow. */
export async function evaluateDecision(source: string, cwd: string): Promise<ShadowEvaluation> {
  const request = await readRequest(source, cwd);
  const user = await readPreferences(userFile(), "user");
  const projects = await Promise.all(projectFiles(cwd).map((file) => readPreferences(file, "project")));
  const grant = grantOf(user, projects);
  const enabled = grant.reason === "user_granted";
  if (enabled && grant.consumers.includes(request.consumer)) return compare(request, grant, grant.settings);
  const fallback_reason = enabled ? "consumer_disabled" : "not_enabled";
  return { result: resultOf(request, { status: "disabled", fallback_reason }, grant) };
}
