// https://developers.cloudflare.com/workers-ai/platform/errors/
import { isRecord, listOf } from "../../base/collections.ts";
import { type FallbackReason, Unavailable } from "../unavailable.ts";
import { BEARER_TOKEN, type Provider } from "./provider.ts";

/** 5012 is left to the status: it stands both for a refused request and for a failed inference. */
const CODES: readonly (readonly [FallbackReason, readonly number[]])[] = [
  ["authentication_failed", [10000, 3023, 3041, 5018]],
  ["model_unavailable", [5007, 3042, 7000]],
  ["request_rejected", [5006, 6003]],
  ["request_too_large", [3006, 5021]],
  ["timeout", [3007, 3008]],
  ["rate_limited", [3040, 3036, 4006]],
];

/** An error's own code, and those of an envelope that is nested in its message. */
function codesOf(error: unknown): number[] {
  if (!isRecord(error)) return [];
  const nested = typeof error.message === "string" ? (error.message.match(/(?<="code": ?)\d+/g) ?? []) : [];
  return [...(typeof error.code === "number" ? [error.code] : []), ...nested.map(Number)];
}

function reasonIn(body: unknown): FallbackReason | undefined {
  const codes = isRecord(body) ? listOf(body.errors).flatMap(codesOf) : [];
  return CODES.find(([, known]) => known.some((code) => codes.includes(code)))?.[0];
}

export const cloudflare: Provider = {
  baseUrl: "https://api.cloudflare.com/client/v4",
  credential: {
    CLOUDFLARE_ACCOUNT_ID: { pattern: /^[\da-f]{32}$/i, expected: "32 hexadecimal characters" },
    CLOUDFLARE_API_TOKEN: BEARER_TOKEN,
  },
  tokenVariable: "CLOUDFLARE_API_TOKEN",
  models: { fixed: ["clef", "clef-flash"] },
  maxTokens: { inAll: 65_536, stateAndQuestion: 65_536 },
  decisionPath: (model, credential) => `/accounts/${credential.CLOUDFLARE_ACCOUNT_ID}/ai/run/@cf/cloudflare/${model}`,
  unwrap(body) {
    if (!isRecord(body) || typeof body.success !== "boolean") throw new Unavailable("invalid_response");
    if (!body.success) throw new Unavailable(reasonIn(body) ?? "provider_unavailable");
    return body.result;
  },
  reasonIn,
};
