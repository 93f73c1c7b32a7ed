// The lines are those that each host wrote for a mock model, less the fields that are not read.
import fs from "node:fs";
import path from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { openAccount } from "../../../src/controls/budget/account.ts";
import { countTranscript } from "../../../src/controls/budget/meter.lazy.ts";
import { readCharges } from "../../../src/controls/budget/ledger.ts";
import { HOSTS } from "../../../targets/index.ts";
import { scratchFolder } from "../../support/project.ts";
import { jsonLines } from "../../support/transcripts.ts";

beforeEach(() => void vi.stubEnv("AGENTKIT_HOME", scratchFolder()));

/** Counts the first of these files as a conversation's transcript. */
function charges(host, files, model) {
  const root = scratchFolder();
  for (const [name, lines] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    fs.writeFileSync(path.join(root, name), jsonLines(...lines));
  }
  countTranscript(openAccount(root), {
    format: HOSTS[host].transcript(),
    conversation: "main",
    transcript: path.join(root, Object.keys(files)[0]),
    model,
  });
  return readCharges({});
}

const ONE = { tokens: { input: 100_000, cache_read: 20_000, output: 1000 } };

const totals = (turns) => ({
  input_tokens: 120_000 * turns,
  cached_input_tokens: 20_000 * turns,
  output_tokens: 1000 * turns,
});
const meta = (id, parent_thread_id) => ({ type: "session_meta", payload: { id, parent_thread_id } });
const count = (turns) => ({
  type: "event_msg",
  payload: { type: "token_count", info: { total_token_usage: totals(turns) } },
});
const item = (thread_id, turns) => ({
  type: "token_usage_record",
  payload: { thread_id, model: "gpt-5.5", usage: totals(1), thread_token_usage: totals(turns) },
});
const rollout = (second, id) => `2026/01/01/rollout-2026-01-01T10-00-0${second}-${id}.jsonl`;

test("Codex: a request counts before its tools have run, and once", () => {
  const lines = [meta("main"), item("main", 1), count(1), item("main", 2)];
  expect(charges("codex", { [rollout(0, "main")]: lines })).toMatchObject([ONE, { ...ONE, model: "gpt-5.5" }]);
});

test("Codex: running totals alone are enough, with the model that the hook was told", () => {
  const found = charges("codex", { "t.jsonl": [count(1), count(1), count(2)] }, "gpt-5");
  expect(found).toMatchObject([ONE, { ...ONE, usd: 0.1375 }]);
});

test.each([[[2]], [[1, 2]]])("Codex: a transcript that is replaced by the totals %j is not paid for twice", (later) => {
  const root = scratchFolder();
  const run = { format: HOSTS.codex.transcript(), conversation: "main", transcript: path.join(root, "t.jsonl") };
  for (const lines of [[count(1)], [{ type: "compacted" }, ...later.map(count)]]) {
    fs.writeFileSync(run.transcript, jsonLines(...lines));
    countTranscript(openAccount(root), run);
  }
  expect(readCharges({})).toMatchObject([ONE, ONE]);
});

test("Codex: a subagent counts, and neither its copy of the parent nor another conversation does", () => {
  const found = charges("codex", {
    [rollout(0, "main")]: [meta("main"), item("main", 1), count(1)],
    [rollout(1, "child")]: [meta("child", "main"), count(1), item("child", 1), count(2)],
    [rollout(2, "other")]: [meta("other"), item("other", 1)],
  });
  expect(found).toMatchObject([ONE, ONE]);
});

test("Claude Code: cache writes are priced by how long they are kept", () => {
  const usage = { cache_creation_input_tokens: 3000, cache_creation: { ephemeral_1h_input_tokens: 2000 } };
  const line = { type: "assistant", message: { id: "m", model: "claude-sonnet-4-5", usage } };
  expect(charges("claude", { "main.jsonl": [line, line] })).toMatchObject([{ usd: 0.01575 }]);
});

test("Gemini CLI: thoughts are output, and a subagent counts", () => {
  const tokens = { input: 120_000, output: 600, cached: 20_000, thoughts: 400, tool: 0 };
  const line = (id) => ({ id, type: "gemini", model: "gemini-2.5-flash", tokens });
  const files = { "session.jsonl": [line("a"), { $set: {} }, line("a")], "main/child.jsonl": [line("b")] };
  expect(charges("gemini", files)).toMatchObject([ONE, ONE]);
});
