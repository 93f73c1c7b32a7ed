import { gzipSync } from "node:zlib";
import { describe, expect, test, vi } from "vitest";
import { answersTo, asPublished, CREDENTIALS, mockProvider } from "../../../support/mock-provider.ts";
import { consentTo, FIX, RISK, shadow, SKILL } from "../../../support/shadow.ts";

const ECHO = "an echo of the request";
const failed = (code, message = ECHO) => ({ success: false, errors: [{ code, message }] });

async function reasonFor(preferences, respond) {
  const result = await (await shadow(preferences, respond)).evaluate();
  expect(result).toMatchObject({ status: "unavailable", effective_decision: FIX.legacy, agreement: undefined });
  return result.fallback_reason;
}

test.each([
  ["typesafe", "jev-latest", "jev-1.13.0"],
  ["cloudflare", "clef", "clef"],
])("%s answers under the local ids", async (provider, requested_model, resolved_model) => {
  const { evaluate } = await shadow(consentTo(provider));
  expect(await evaluate(RISK)).toEqual({
    status: "completed",
    answers: {
      risk: { kind: "choice", choice: "R0", confidence: 0.85, probabilities: { R0: 1, R1: 0, R2: 0, R3: 0 } },
      capability: { kind: "choice", choice: "C1", confidence: 0.85, probabilities: { C1: 1, C2: 0, C3: 0 } },
    },
    provenance: {
      question_count: 2,
      provider_attempted: true,
      provider,
      requested_model,
      resolved_model,
      latency_ms: expect.any(Number),
      usage: { input_tokens: 310, output_tokens: 30 },
    },
    consumer: "orchestration-risk",
    legacy_decision: RISK.legacy,
    effective_decision: RISK.legacy,
    agreement: { risk: true, capability: false },
    policy_reason: "user_granted",
    consent_scope: "user",
    project_restriction_applied: false,
  });
});

test("skill routing reports its version, can answer `none`, and keeps back a name that is the id", async () => {
  const consent = consentTo("typesafe", { consumers: { "skill-routing-eval": true } });
  const { evaluate, mock } = await shadow(consent, (call) => asPublished(call, -1));
  expect(await evaluate(SKILL)).toMatchObject({
    profile_version: "skill-routing-v1",
    answers: { first: { choice: "none" } },
  });
  expect(mock.calls[0].body.state).toEqual({
    catalog: [
      { id: "o0", name: "Ship it", description: "Releases a service", keywords: ["release"] },
      { id: "o1", description: "Reads a change", when_to_use: "Before a merge" },
    ],
    cases: [{ id: "q0", prompt: "Put the new version live" }],
  });
});

test.each([
  [
    "typesafe",
    400,
    { detail: { error_type: "api_usage_error", message: `Unknown model: ${ECHO}` } },
    "model_unavailable",
  ],
  ["typesafe", 400, { detail: { error_type: "api_usage_error", message: ECHO } }, "request_rejected"],
  ["typesafe", 400, { detail: { error_type: "max_tokens_exceeded" } }, "request_too_large"],
  ["typesafe", 400, { detail: ECHO }, "request_rejected"],
  ["typesafe", 401, "", "authentication_failed"],
  ["typesafe", 403, {}, "authentication_failed"],
  ["typesafe", 404, { detail: "Not Found" }, "provider_unavailable"],
  ["typesafe", 422, { detail: [{ loc: ["body"], input: ECHO }] }, "request_rejected"],
  ["typesafe", 429, {}, "rate_limited"],
  ["typesafe", 529, `<p>${ECHO}</p>`, "provider_unavailable"],
  ["typesafe", 200, `<p>${ECHO}</p>`, "invalid_response"],
  ["typesafe", 200, {}, "invalid_response"],
  ["cloudflare", 401, failed(10000), "authentication_failed"],
  ...[3023, 3041, 5018].map((code) => ["cloudflare", 403, failed(code), "authentication_failed"]),
  ...[5007, 7000].map((code) => ["cloudflare", 400, failed(code), "model_unavailable"]),
  ["cloudflare", 404, failed(3042), "model_unavailable"],
  ["cloudflare", 400, failed(1, JSON.stringify(failed(5007))), "model_unavailable"],
  ...[5006, 6003].map((code) => ["cloudflare", 400, failed(code), "request_rejected"]),
  ["cloudflare", 422, failed(5012), "request_rejected"],
  ...[3006, 5021].map((code) => ["cloudflare", 413, failed(code), "request_too_large"]),
  ...[3007, 3008].map((code) => ["cloudflare", 408, failed(code), "timeout"]),
  ...[3040, 3036, 4006].map((code) => ["cloudflare", 429, failed(code), "rate_limited"]),
  ["cloudflare", 529, failed(5012), "provider_unavailable"],
  ["cloudflare", 200, failed(1), "provider_unavailable"],
  ["cloudflare", 200, { success: true }, "invalid_response"],
])("%s: %i %j is %s, after one try", async (provider, status, body, fallback_reason) => {
  const { evaluate, mock } = await shadow(consentTo(provider), () => [status, body]);
  const result = await evaluate();
  expect(result).toMatchObject({ status: "unavailable", fallback_reason, provenance: { provider_attempted: true } });
  expect(JSON.stringify(result)).not.toContain(ECHO);
  expect(mock.calls).toHaveLength(1);
});

describe("a reply", () => {
  const altered = (alter) => (call) => {
    const reply = answersTo(call.body);
    alter(reply.answers.q0, reply);
    return [200, reply];
  };

  test.each([
    ["an option that was not offered", (answer) => (answer.choice = "o3")],
    ["a local id", (answer) => (answer.choice = "simple")],
    ["another type", (answer) => (answer.type = "score")],
    ["a confidence of 7", (answer) => (answer.confidence = 7)],
    ["a probability of another option", (answer) => (answer.probabilities.o9 = 0)],
    ["a negative probability", (answer) => (answer.probabilities = { o0: 1, o1: 0.1, o2: -0.1 })],
    ["probabilities that do not add up", (answer) => (answer.probabilities.o0 = 0.9)],
    ["a choice that is not the likeliest", (answer) => (answer.choice = "o1")],
    ["an answer to another question", (answer, reply) => (reply.answers = { q1: answer })],
    ["an answer too many", (answer, reply) => (reply.answers.q1 = answer)],
    ["prose for a model", (_, reply) => (reply.model = ECHO)],
    ["text for a count", (_, reply) => (reply.usage.input_tokens = ECHO)],
  ])("is invalid with %s", async (_, alter) => {
    expect(await reasonFor(undefined, altered(alter))).toBe("invalid_response");
  });

  test("may be rounded, and in any order", async () => {
    const { evaluate } = await shadow(
      undefined,
      altered((answer) => (answer.probabilities = { o2: 0.08, o0: 0.6, o1: 0.3 })),
    );
    const { probabilities } = (await evaluate()).answers.complexity;
    expect(JSON.stringify(probabilities)).toBe('{"simple":0.6,"moderate":0.3,"complex":0.08}');
  });

  test("needs only a choice", async () => {
    const reply = { answers: { q0: { type: "choice", choice: "o2" } }, usage: { input_tokens: null }, news: ECHO };
    const result = await (await shadow(undefined, () => [200, reply])).evaluate();
    expect(result.answers).toEqual({ complexity: { kind: "choice", choice: "complex" } });
    expect(result.provenance.usage).toBeUndefined();
  });

  test("is capped, also when it is compressed", async () => {
    const padded = ({ body }) => JSON.stringify(answersTo(body)) + " ".repeat(2 ** 20);
    expect(await reasonFor(undefined, (call) => [200, padded(call)])).toBe("invalid_response");
    expect(await reasonFor(undefined, (call) => [200, gzipSync(padded(call)), { "content-encoding": "gzip" }])).toBe(
      "invalid_response",
    );
  });

  test("is not followed to another place", async () => {
    const other = await mockProvider();
    expect(await reasonFor(undefined, ({ url }) => [307, "", { location: other.url + url }])).toBe(
      "provider_unavailable",
    );
    expect(other.connections).toBe(0);
  });

  test("that is cut off is a failure of the provider", async () => {
    expect(await reasonFor(undefined, (_, response) => void response.destroy())).toBe("provider_unavailable");
  });
});

describe("the deadline", () => {
  test.each([
    ["a reply that never starts", () => undefined],
    ["a reply that never ends", (_, response) => void response.write("{")],
  ])("ends %s", async (_, respond) => {
    expect(await reasonFor(consentTo("typesafe", { timeout_ms: 100 }), respond)).toBe("timeout");
  });

  test("covers the listing and the decision together", async () => {
    const slowly = async (call) => {
      await new Promise((resolve) => setTimeout(resolve, 300));
      return call.body ? asPublished(call) : [200, { models: [{ name: "jev-latest" }] }];
    };
    expect(await reasonFor(consentTo("typesafe", { model: undefined, timeout_ms: 500 }), slowly)).toBe("timeout");
  });
});

describe("with no model set", () => {
  const listing = (models) => (call) => (call.body ? asPublished(call) : [200, { models }]);
  const noModel = consentTo("typesafe", { model: undefined });

  test("the only listed one is used", async () => {
    const { evaluate } = await shadow(noModel, listing([{ name: "jev-preview" }]));
    expect(await evaluate()).toMatchObject({ status: "completed", provenance: { requested_model: "jev-preview" } });
  });

  test("two or none are not chosen from", async () => {
    expect(await reasonFor(noModel)).toBe("model_required");
    expect(await reasonFor(noModel, listing([]))).toBe("model_required");
    expect(await reasonFor(noModel, listing([{ id: 1 }]))).toBe("invalid_response");
  });

  test("Cloudflare is not contacted", async () => {
    const { evaluate, mock } = await shadow(consentTo("cloudflare", { model: undefined }));
    expect(await evaluate()).toMatchObject({
      fallback_reason: "model_required",
      provenance: { provider_attempted: false },
    });
    expect(mock.connections).toBe(0);
  });
});

describe("the credential", () => {
  const KEY = CREDENTIALS.TYPESAFE_API_KEY;

  test("comes from the environment first", async () => {
    const { evaluate, write } = await shadow();
    write(".agentkit/.env", "TYPESAFE_API_KEY=stale");
    expect((await evaluate()).status).toBe("completed");
  });

  test.each([
    `TYPESAFE_API_KEY=${KEY}`,
    `\uFEFFTYPESAFE_API_KEY="${KEY}"\r\n`,
    `A=1\n  \n\n\texport TYPESAFE_API_KEY = '${KEY}' # mine\n# TYPESAFE_API_KEY=old`,
    `TYPESAFE_API_KEY=old\nTYPESAFE_API_KEY=${KEY}\nOLD_TYPESAFE_API_KEY=x\n`,
  ])("then from the user's .env: %j", async (saved) => {
    const { evaluate, write } = await shadow();
    vi.stubEnv("TYPESAFE_API_KEY", "");
    write(".agentkit/.env", saved);
    expect((await evaluate()).status).toBe("completed");
  });

  test("never from a project's", async () => {
    const { evaluate, write, mock } = await shadow();
    vi.stubEnv("TYPESAFE_API_KEY", undefined);
    for (const file of [".agentkit/.env", ".env"]) write(`work/project/${file}`, `TYPESAFE_API_KEY=${KEY}`);
    expect(await evaluate()).toMatchObject({
      fallback_reason: "credential_missing",
      provenance: { provider_attempted: false },
    });
    expect(mock.connections).toBe(0);
  });

  test.each([
    ["CLOUDFLARE_ACCOUNT_ID", "../other"],
    ["CLOUDFLARE_API_TOKEN", "two\nlines"],
  ])("is not sent if %s is %j", async (name, value) => {
    const { evaluate, mock } = await shadow(consentTo("cloudflare"));
    vi.stubEnv(name, value);
    expect((await evaluate()).fallback_reason).toBe("credential_invalid");
    expect(mock.connections).toBe(0);
  });
});

test("a valid request that may pass a provider's token limit is neither validated nor sent", async () => {
  const entry = (_, index) => ({ id: `s${index}`, name: "n", description: "1 2,".repeat(51).replaceAll(" ", "+") });
  const catalog = Array.from({ length: 127 }, entry);
  const request = { ...SKILL, state: { ...SKILL.state, catalog }, legacy: { first: "none" } };
  const { evaluate, validate, mock } = await shadow(
    consentTo("typesafe", { consumers: { "skill-routing-eval": true } }),
  );
  for (const run of [validate, evaluate]) {
    expect(await run(request)).toMatchObject({ status: "unavailable", fallback_reason: "request_too_large" });
  }
  expect(mock.connections).toBe(0);
});

test("the largest catalog of prose fits both providers", async () => {
  const description = "Checks the links, tables and spelling in a page of the manual. ".repeat(3);
  const catalog = Array.from({ length: 127 }, (_, index) => ({ id: `s${index}`, name: "Page checker", description }));
  const cases = Array.from({ length: 8 }, (_, index) => ({ id: `c${index}`, prompt: description }));
  const legacy = Object.fromEntries(cases.map(({ id }) => [id, "none"]));
  expect((await (await shadow()).validate({ ...SKILL, state: { catalog, cases }, legacy })).status).toBe("validated");
});

test.each(["Acme-Deploy", "ACME deploy"])("the name %s repeats its id, and is kept back", async (name) => {
  const { evaluate, mock } = await shadow(consentTo("typesafe", { consumers: { "skill-routing-eval": true } }));
  const catalog = [...SKILL.state.catalog, { id: "acme-deploy", name, description: "d" }];
  await evaluate({ ...SKILL, state: { ...SKILL.state, catalog } });
  expect(mock.calls[0].body.state.catalog[2]).toEqual({ id: "o2", description: "d" });
});
