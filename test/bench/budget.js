// What a cap adds to a hook call, as the whole process against `node -e 0`. It needs `npm run build`.
// usage: node test/bench/budget.js
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

const bin = path.resolve(import.meta.dirname, "../../dist/bin.cjs");
const TRANSCRIPT_BYTES = 50 * 1024 * 1024;
const PAIRS = 31;

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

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

function measureIn(base) {
  const [dir, transcript] = [path.join(base, "project"), path.join(base, "transcript.jsonl")];
  const node = (args, input = "") => {
    const options = {
      cwd: dir,
      env: { PATH: process.env.PATH, HOME: base },
      input,
      encoding: "utf8",
      maxBuffer: Infinity,
    };
    const start = performance.now();
    const { status, stdout, stderr } = spawnSync(process.execPath, args, options);
    assert.equal(status, 0, stderr);
    return { stdout, time: performance.now() - start };
  };

  const rules = Array.from({ length: 100 }, (_, index) => ({ id: `r${index}`, command: `tool${index} run` }));
  const frontmatter = { targets: [], budget: { per_conversation_usd: 1e6, per_day_usd: 1e6 }, rules };
  fs.mkdirSync(dir);
  fs.writeFileSync(path.join(dir, "POLICY.md"), `---\n${JSON.stringify(frontmatter)}\n---\n`);
  node([bin, "compile", "--dir", dir]);

  let turns = 0;
  const addTurn = () => fs.appendFileSync(transcript, turn((turns += 1)));
  do addTurn();
  while (fs.statSync(transcript).size < TRANSCRIPT_BYTES);

  const call = { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command: "git status" } };
  const message = JSON.stringify({ ...call, session_id: "bench", transcript_path: transcript, cwd: dir });
  const ratio = (before) =>
    median(
      Array.from({ length: PAIRS }, () => {
        before();
        const { stdout, time } = node([bin, "hook", "claude"], message);
        assert.equal(stdout, "", "the call passes");
        return time / median([0, 1, 2].map(() => node(["-e", "0"]).time));
      }),
    );

  node([bin, "hook", "claude"], message);
  const rows = [
    { name: "hook with a budget, nothing new", value: ratio(() => {}), most: 2 },
    { name: "hook with a budget, new usage", value: ratio(addTurn), most: 4 },
  ];
  assert.equal(
    JSON.parse(node([bin, "usage", "--json"]).stdout).data.requests.length,
    turns,
    "every request was counted",
  );
  return rows;
}

/** Gives `{name, value, most}` for each of the two figures, with a 50 MB transcript already counted. */
export function measureBudget() {
  const base = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "policy-bench-")));
  try {
    return measureIn(base);
  } finally {
    fs.rmSync(base, { recursive: true, force: true });
  }
}

if (process.argv[1] === import.meta.filename) {
  for (const { name, value, most } of measureBudget()) {
    process.stdout.write(`${name}: ${value.toFixed(2)}x (at most ${most})\n`);
  }
}
