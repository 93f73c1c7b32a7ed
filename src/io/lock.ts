// Not proper-lockfile: it tells a live holder by a timer, which cannot run during synchronous work.
import fs from "node:fs";
import path from "node:path";
import { UserError } from "../base/errors.ts";
import { isRunning, sleep } from "./processes.ts";

const LONGEST_WAIT_MS = 25_000;
/** After this long, a claim's process id is taken to belong to another program, as it may after a reboot. */
const LONGEST_HOLD_MS = 30 * 60_000;

/** Removes the claims of processes that have ended, and gives the id of another one that has not. */
function rivalIn(folder: string): string | undefined {
  return fs.readdirSync(folder).find((pid) => {
    if (Number(pid) === process.pid) return false;
    const claim = path.join(folder, pid);
    const made = fs.statSync(claim, { throwIfNoEntry: false })?.mtimeMs;
    if (made === undefined) return false;
    if (isRunning(Number(pid)) && Date.now() - made < LONGEST_HOLD_MS) return true;
    fs.rmSync(claim, { force: true });
    return false;
  });
}

/** Runs `work` in one process at a time. Each process puts a claim in `folder`, and goes ahead if it sees no other. */
export function withLock<T>(folder: string, work: () => T): T {
  const claim = path.join(folder, String(process.pid));
  const deadline = Date.now() + LONGEST_WAIT_MS;
  fs.mkdirSync(folder, { recursive: true });
  for (;;) {
    try {
      fs.closeSync(fs.openSync(claim, "w"));
      const rival = rivalIn(folder);
      if (rival === undefined) return work();
      if (Date.now() > deadline) throw new UserError("busy", `process ${rival} holds the lock in ${folder}; try again`);
    } finally {
      fs.rmSync(claim, { force: true });
    }
    sleep(10 + Math.random() * 90);
  }
}
