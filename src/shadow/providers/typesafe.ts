// https://docs.typesafe.ai/api
import { isRecord } from "../../base/collections.ts";
import { BEARER_TOKEN, type Provider } from "./provider.ts";

export const typesafe: Provider = {
  baseUrl: "https://api.typesafe.ai",
  credential: { TYPESAFE_API_KEY: BEARER_TOKEN },
  tokenVariable: "TYPESAFE_API_KEY",
  models: { path: "/v1/models" },
  maxTokens: { inAll: 64_000, stateAndQuestion: 32_000 },
  decisionPath: () => "/v1/systemone",
  unwrap: (body) => body,
  reasonIn(body) {
    // `detail` may also be a sentence or a list, and neither adds to the status.
    if (!isRecord(body) || !isRecord(body.detail)) return undefined;
    const { error_type, message } = body.detail;
    if (error_type === "max_tokens_exceeded") return "request_too_large";
    return typeof message === "string" && message.startsWith("Unknown model") ? "model_unavailable" : undefined;
  },
};
