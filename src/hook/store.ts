// What the hook remembers from one call to the next. A record can loosen a verdict, so records live under
// $AGENTKIT_HOME, which the built-in layer protects and no commit reaches.
import fs from "node:fs";
import path from "node:path";
import { agentkitHome } from "../io/locations.ts";

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

/** How long each kind of record lasts, in milliseconds. Each kind has a folder of this name. */
export const LIFETIMES = {
  /** Calls that were refused with an approval code. */
  questions: DAY,
  "approved-calls": 10 * MINUTE,
  "approved-rules": 30 * DAY,
  /** The state of the project at each run's prompt. */
  runs: 7 * DAY,
  /** What each run may have written since its prompt. */
  writes: 7 * DAY,
  /** The working tree on which each check last passed. */
  "passed-checks": 7 * DAY,
  /** Messages for the agent that its host delivers only after the tool has run. */
  notes: DAY,
} as const;

export type RecordKind = keyof typeof LIFETIMES;

export function recordFolder(kind: RecordKind): string {
  return path.join(agentkitHome(), "hook", kind);
}

/** A cheap test that spares most calls from loading the code that reads records. */
export function isEmpty(kind: RecordKind): boolean {
  const folder = recordFolder(kind);
  return !fs.existsSync(folder) || fs.readdirSync(folder).length === 0;
}
