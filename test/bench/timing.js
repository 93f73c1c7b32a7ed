// Whole processes, timed in turn, so that a busy machine moves both sides of a ratio.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";

/**
 * @typedef {object} Task
 * @property {string[]} argv
 * @property {{dir: string, env: object}} [project] Where it runs.
 * @property {string} [input]
 * @property {() => void} [before] Runs before each run, and is not timed.
 * @property {(stdout: string) => void} [verify] Throws unless the run did the work.
 * @property {number} [exit]
 * @property {number} [repeats] How many runs a round takes the median of.
 */

/** @type {Task} */
export const BARE_NODE = { argv: [process.execPath, "-e", "0"], repeats: 3 };

const HAS_GNU_TIME = spawnSync("time", ["--format=%M", "true"]).status === 0;

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** @param {Task} task */
export function run({ argv: [program, ...args], project, input = "", before, verify, exit = 0 }) {
  before?.();
  // The caller's environment is left out: NODE_EXTRA_CA_CERTS alone would slow both sides, and flatter the ratio.
  const env = { PATH: process.env.PATH, ...project?.env };
  const start = performance.now();
  const result = spawnSync(program, args, { cwd: project?.dir, env, input, maxBuffer: Infinity });
  const milliseconds = performance.now() - start;
  if (result.error) throw result.error;
  const [stdout, stderr] = [result.stdout.toString(), result.stderr.toString()];
  assert.equal(result.status, exit, `${[program, ...args].join(" ")}\n${stderr || stdout}`);
  verify?.(stdout);
  return { milliseconds, stdout, stderr };
}

/** A run whose time does not count, with its peak resident memory where GNU time is there to tell it. */
export function runForMemory(task) {
  if (!HAS_GNU_TIME) return { stdout: run(task).stdout };
  const { stdout, stderr } = run({ ...task, argv: ["time", "--format=\n%M", ...task.argv] });
  return { stdout, peakBytes: Number(stderr.trim().split("\n").at(-1)) * 1024 };
}

/**
 * Warms each task up, and then runs them all once a round. Gives each task's time in every round.
 * @param {Task[]} tasks
 */
export function measure(rounds, tasks) {
  const timeOf = (task) => median(Array.from({ length: task.repeats ?? 1 }, () => run(task).milliseconds));
  const results = tasks.map((task) => ({ peakBytes: runForMemory(task).peakBytes, times: [] }));
  for (let round = 0; round < rounds; round += 1) {
    for (const [index, task] of tasks.entries()) results[index].times.push(timeOf(task));
  }
  return new Map(tasks.map((task, index) => [task, results[index]]));
}

/** The median time, and the median of the rounds' ratios to a baseline. */
export function figuresOf({ times, peakBytes }, baseline) {
  const ratio = baseline && median(times.map((time, round) => time / baseline.times[round]));
  return { milliseconds: median(times), peakBytes, ratio };
}

/**
 * Measures rows side by side. Each has a `task`, and is set against `node -e 0` unless it names another row's task
 * as its `baseline`. One that is `skipped` stays as it is.
 * @returns {import("./report.js").Row[]}
 */
export function compare(rounds, rows) {
  const tasks = rows.flatMap(({ task, skipped }) => (skipped ? [] : task));
  const results = measure(rounds, [...new Set([BARE_NODE, ...tasks])]);
  return rows.map(({ task, baseline = BARE_NODE, ...row }) =>
    row.skipped ? row : { to: "`node -e 0`", ...row, ...figuresOf(results.get(task), results.get(baseline)) },
  );
}
