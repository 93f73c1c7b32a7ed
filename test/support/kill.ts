import path from "node:path";
import { expect } from "vitest";

const killer = path.resolve(import.meta.dirname, "kill-at-step.cjs");

/** Has `attempt` killed at its first step, then at its second, and so on until it gets through. */
export function killAtEveryStep(attempt, check) {
  for (let step = 1; ; step += 1) {
    const { exit } = attempt(
      { env: { NODE_OPTIONS: `--require ${JSON.stringify(killer)}`, KILL_AT: `${step}` } },
      step,
    );
    if (exit !== null) return expect(step, "it was killed at least once").toBeGreaterThan(1);
    check(step);
  }
}
