// A lock for synchronous work. proper-lockfile does not fit: its holder must run a timer to keep the lock.
import fs from "node:fs";
import path from "node:path";
import { UserError } from "../base/errors.ts";
import { isRunning, sleep } from "./processes.ts";

const MAX_WAIT_MS = 25_000;
/** A claim older than this is stale, even if its process id is in use, as it may be after a reboot. */
const MAX_HOLD_MS = 30 * 60_000;

/** Removes stale claims, and returns the process id of another live claim if there is one. */
function otherHolder(folder: string): string | undefined {
  return fs.readdirSync(folder).find((pid) => {
    if (Number(pid) === process.pid) return false;
    const claim = path.join(folder, pid);
    const made = fs.statSync(claim, { throwIfNoEntry: false })?.mtimeMs;
    if (made === undefined) return false;
    if (isRunning(Number(pid)) && Date.now() - made < MAX_HOLD_MS) return true;
    fs.rmSync(claim, { force: true });
    return false;
  });
}

/** Runs `work` in one process at a time. Each process puts a claim in `folder`, and goes ahead if it sees no other. */
export function withLock<T>(folder: string, work: () => T): T {
  const claim = path.join(folder, String(process.pid));
  const deadline = Date.now() + MAX_WAIT_MS;
  fs.mkdirSync(folder, { recursive: true });
  for (;;) {
    try {
      fs.closeSync(fs.openSync(claim, "w"));
      const holder = otherHolder(folder);
      if (holder === undefined) return work();
      if (Date.now() > deadline)
        throw new UserError("busy", `process ${holder} holds the lock in ${folder}; try again`);
    } finally {
      fs.rmSync(claim, { force: true });
    }
    sleep(10 + Math.random() * 90);
  }
}
