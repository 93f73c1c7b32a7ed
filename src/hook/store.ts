// What the hook remembers from one call to the next. It can loosen a verdict, so it lives under $AGENTKIT_HOME, which
// the built-in layer protects and no commit reaches.
import fs from "node:fs";
import path from "node:path";
import { agentkitHome } from "../io/locations.ts";

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

/** How long a record lasts on each shelf, in milliseconds. */
export const LIFETIMES = {
  /** Calls that were refused with a code. */
  questions: DAY,
  "approved-calls": 10 * MINUTE,
  "approved-rules": 30 * DAY,
  /** The working tree as each run found it. */
  runs: 7 * DAY,
  /** The working tree as each check last passed on it. */
  "passed-checks": 7 * DAY,
  /** Words for the agent that have to wait until a tool has run. */
  notes: DAY,
} as const;

export type RecordKind = keyof typeof LIFETIMES;

export function recordFolder(kind: RecordKind): string {
  return path.join(agentkitHome(), "hook", kind);
}

/** A look that spares most calls from loading the code that reads records. */
export function isEmpty(kind: RecordKind): boolean {
  const folder = recordFolder(kind);
  return !fs.existsSync(folder) || fs.readdirSync(folder).length === 0;
}
