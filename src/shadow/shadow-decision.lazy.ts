import path from "node:path";
import { UserError } from "../base/errors.ts";
import { projectFiles, readPreferences, userFile } from "./consent/config-files.ts";
import { type Grant, grantOf } from "./consent/grant.ts";
import { callProvider, type ProviderSettings } from "./providers/call.ts";
import { encode, fits } from "./providers/encode.ts";
import { PROVIDERS } from "./providers/providers.ts";
import { readStdinText, readText } from "../io/read-text.ts";
import { type DecisionRequest, parseRequest, REQUEST_BYTES } from "./request/request.ts";
import { type DecisionResult, resultOf } from "./result.ts";
import { Unavailable } from "./unavailable.ts";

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
