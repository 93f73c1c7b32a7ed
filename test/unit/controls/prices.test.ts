import fs from "node:fs";
import path from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { openAccount } from "../../../src/controls/budget/account.ts";
import { countTranscript } from "../../../src/controls/budget/meter.lazy.ts";
import { readCharges } from "../../../src/controls/budget/ledger.ts";
import { recordResponse } from "../../../src/controls/budget/record-response.lazy.ts";
import { summarize } from "../../../src/controls/budget/summary.ts";
import { HOSTS } from "../../../targets/index.ts";
import { scratchFolder } from "../../support/project.ts";
import { claudeLine, jsonLines } from "../../support/transcripts.ts";

beforeEach(() => void vi.stubEnv("AGENTKIT_HOME", scratchFolder()));

const COUNTS = { input_tokens: 100_000, output_tokens: 10_000 };
const summaryOf = ({ project }) => summarize(readCharges({ project }), {});

function recorded(message) {
  const account = openAccount(scratchFolder());
  for (let time = 0; time < 2; time += 1) recordResponse(account, "c", JSON.stringify(message));
  return summaryOf(account);
}

function transcribed(message) {
  const root = scratchFolder();
  const [account, transcript] = [openAccount(root), path.join(root, "c.jsonl")];
  fs.writeFileSync(transcript, jsonLines(claudeLine(message), claudeLine(message)));
  countTranscript(account, { format: HOSTS.claude.transcript(), conversation: "c", transcript });
  return summaryOf(account);
}

const advisor = { type: "advisor_message", model: "claude-opus-5", ...COUNTS };

test.each([
  ["claude-sonnet-4-6", { iterations: [{ type: "message", ...COUNTS }, advisor] }, 1.2],
  ["claude-sonnet-4-6", { iterations: [advisor, advisor] }, 1.95],
  ["claude-sonnet-4-6", { iterations: [{ type: "compaction", ...COUNTS }] }, 0.9],
  ["claude-sonnet-4-6", { iterations: null }, 0.45],
  ["claude-opus-5", { speed: "standard" }, 0.75],
  ["claude-opus-5", { speed: "fast" }, 1.5],
  [
    "claude-opus-5",
    { speed: "fast", cache_read_input_tokens: 100_000, server_tool_use: { web_search_requests: 1 } },
    1.61,
  ],
  ["claude-opus-5", { speed: "fast", iterations: [advisor] }, 2.25],
  ["claude-opus-4-7", { speed: "fast" }, 4.5],
  ["gpt-6.1-terra", {}, 0.15],
  ["gpt-6.2-sol", {}, 0.3],
  ["gpt-6.2-sol", { input_tokens: 300_000 }, 1.35],
  ["openai/gpt-6.2-astra", {}, 1.2],
  ["gpt-6.3-astra", {}, 1.2],
])("%s with %j costs $%d, from a response and from a transcript", (model, more, usd) => {
  const message = { id: "m", model, usage: { ...COUNTS, ...more } };
  expect([recorded(message).total_usd, transcribed(message).total_usd]).toEqual([usd, usd]);
});

test("a new OpenAI model is priced by its service tier, and one with no published price is named", () => {
  const usage = { ...COUNTS, input_tokens_details: { cached_tokens: 0 } };
  expect(recorded({ id: "m", model: "gpt-6.2-sol", service_tier: "priority", usage }).total_usd).toBe(0.6);
  expect(recorded({ id: "m", model: "codex-auto-review", usage }).unpriced_models).toEqual(["codex-auto-review"]);
});
