// What a cap adds to a hook call, with a long transcript already counted.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { compiledProject, policy } from "./projects.js";
import { compare, run } from "./timing.js";

const TRANSCRIPT_BYTES = 50 * 1024 * 1024;

/** One request and the result of its tool, about 5 KB together. */
function turn(index) {
  const usage = { input_tokens: 20, cache_read_input_tokens: 40_000, output_tokens: 300 };
  const message = { id: `msg_${index}`, model: "claude-sonnet-4-5", usage };
  const lines = [
    { type: "assistant", timestamp: new Date().toISOString(), message },
    { type: "user", message: { content: "x".repeat(5000) } },
  ];
  return lines.map((line) => `${JSON.stringify(line)}\n`).join("");
}

export function measureBudget() {
  const project = compiledProject(100, { targets: [], budget: { per_conversation_usd: 1e6, per_day_usd: 1e6 } });
  const transcript = path.join(project.env.HOME, "transcript.jsonl");
  let turns = 0;
  const addTurn = () => fs.appendFileSync(transcript, turn((turns += 1)));
  do addTurn();
  while (fs.statSync(transcript).size < TRANSCRIPT_BYTES);

  const call = { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command: "git status" } };
  const input = JSON.stringify({ ...call, session_id: "bench", transcript_path: transcript, cwd: project.dir });
  const task = { argv: policy("hook", "claude"), project, input, verify: (stdout) => assert.equal(stdout, "") };
  // The first call counts the whole transcript.
  run(task);
  const rows = compare(31, [
    { work: "`hook` with a budget, 50 MB counted and nothing new", task, most: 2 },
    { work: "the same with a new request to price", task: { ...task, before: addTurn }, most: 4 },
  ]);

  const { requests } = JSON.parse(run({ argv: policy("usage", "--json"), project }).stdout).data;
  assert.equal(requests.length, turns, "every request was counted");
  return rows;
}
