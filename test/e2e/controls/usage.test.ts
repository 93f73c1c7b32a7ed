import { expect, test } from "vitest";
import { governed, record } from "../../support/controls.ts";
import { policyMd } from "../../support/project.ts";
import { response, SONNET } from "../../support/transcripts.ts";

const usage = {
  input_tokens: 1000,
  output_tokens: 500,
  cache_read_input_tokens: 8000,
  cache_creation_input_tokens: 1000,
};
const anthropic = { id: "a", type: "message", model: SONNET, usage };
const chat = {
  id: "b",
  model: "gpt-5",
  usage: { prompt_tokens: 10_000, completion_tokens: 500, prompt_tokens_details: { cached_tokens: 8000 } },
};
const responses = {
  id: "c",
  model: "gpt-5",
  usage: { input_tokens: 10_000, output_tokens: 500, input_tokens_details: { cached_tokens: 8000 } },
};
const gemini = (candidatesTokenCount) => ({
  responseId: "d",
  modelVersion: "gemini-2.5-pro",
  usageMetadata: {
    promptTokenCount: 10_000,
    cachedContentTokenCount: 8000,
    candidatesTokenCount,
    thoughtsTokenCount: 200,
  },
});
const events = (...list) =>
  `${list.map((each) => `event: x\r\ndata: ${JSON.stringify(each)}\r\n\r\n`).join("")}data: [DONE]\n`;

// Worked out from the vendors' rates for a million tokens: Sonnet 3, 0.30 read, 3.75 written and 15 out; the others 1.25,
// 0.125 read and 10 out.
test.each([
  ["Anthropic", anthropic, 0.01665, 0.02085],
  ["Anthropic, with a BOM", `\uFEFF${JSON.stringify(anthropic, null, 2)}`, 0.01665, 0.02085],
  [
    "Anthropic, streamed",
    events(
      { type: "message_start", message: { ...anthropic, usage: { ...usage, output_tokens: 1 } } },
      { type: "message_delta", usage: { input_tokens: null, output_tokens: 200 } },
      { type: "message_delta", usage: { output_tokens: 500 } },
    ),
    0.01665,
    0.02085,
  ],
  ["OpenAI chat", chat, 0.0085, 0.009],
  ["OpenAI chat, streamed", events({ ...chat, usage: null }, chat), 0.0085, 0.009],
  ["OpenAI responses", responses, 0.0085, 0.009],
  ["OpenAI responses, streamed", events({ type: "response.completed", response: responses }), 0.0085, 0.009],
  ["Gemini", gemini(300), 0.0085, 0.009],
  ["Gemini, streamed", [gemini(100), gemini(300)], 0.0085, 0.009],
])("%s is priced with its cache, and counts once", (_name, body, total_usd, cache_saved_usd) => {
  const repo = governed();
  expect([record(repo, body), record(repo, body)].map(({ data }) => data.recorded)).toEqual([true, false]);
  expect(repo.must("usage")).toMatchObject({ total_usd, cache_saved_usd, requests: [{ conversation: "c1" }] });
});

test("usage is for all time or for one conversation, with the costliest model first", () => {
  const repo = governed();
  record(repo, chat);
  record(repo, response("e", 3), "c2");
  expect(repo.must("usage")).toMatchObject({ total_usd: 3.0085, by_model: [{ model: SONNET }, { model: "gpt-5" }] });
  expect(repo.must("usage", "--conversation", "c2")).toMatchObject({ total_usd: 3, requests: [{ id: "e" }] });
  expect(repo.run(["usage"]).stdout).toContain("$3.01 for 2 requests. Caching saved $0.0090.");
});

test("an unknown model is unpriced and not free, until the policy prices it", () => {
  const repo = governed({ budget: { per_day_usd: 5 } });
  record(repo, { id: "x", model: "house-model", usage: { input_tokens: 1e6, output_tokens: 0 } });
  expect(repo.must("usage")).toMatchObject({ unpriced_models: ["house-model"], by_model: [{ usd: null }] });
  expect(repo.run(["budget"])).toMatchObject({ exit: 3, stderr: expect.stringContaining("`house-model` is unpriced") });

  const prices = { "house-model": { input_mtok: 2, output_mtok: 4 } };
  repo.write("POLICY.md", policyMd({ targets: [], budget: { per_day_usd: 5 }, prices }));
  repo.must("sync");
  expect(repo.must("usage")).toMatchObject({ total_usd: 2, unpriced_models: [] });
  expect(repo.must("budget").day).toMatchObject({ spent_usd: 2, reached: false });
});

test.each([
  "",
  "<html>",
  '{"error":{"message":"overloaded"}}',
  '{"model":"gpt-5","usage":{}}',
  '{"model":"gpt-5","usage":{"prompt_tokens":-5,"completion_tokens":1}}',
])("%j is refused, and nothing is recorded", (body) => {
  const repo = governed();
  expect(record(repo, body)).toMatchObject({ exit: 1, stderr: expect.stringContaining("invalid_response") });
  expect(repo.must("usage").requests).toEqual([]);
});

test("a response needs a conversation", () => {
  expect(governed().run(["usage", "record"], { input: JSON.stringify(chat) }).exit).toBe(2);
});
