// A lock for synchronous work. The proper-lockfile package does not fit: its holder must run a timer to keep the lock.
import fs from "node:fs";
import path from "node:path";
import { UserError } from "../base/errors.ts";
import { cannotWrite } from "./atomic-write.lazy.ts";
import { attempt } from "./files.ts";
import { isRunning, sleep } from "./processes.ts";

const MAX_WAIT_MS = 25_000;
/** A claim older than this is stale, even if its process id is in use, as it may be after a reboot. */
const MAX_HOLD_MS = 30 * 60_000;
const CLAIM = /^\.policy-(\d+)\.lock$/;

function claimOf(folder: string, pid: number): string {
  return path.join(folder, `.policy-${pid}.lock`);
}

/** Makes this process's claim, and removes stale ones. Returns the process id of another live claim if there is one. */
function claim(folder: string): number | undefined {
  try {
    fs.mkdirSync(folder, { recursive: true });
    fs.closeSync(fs.openSync(claimOf(folder, process.pid), "w"));
  } catch (error) {
    throw cannotWrite(folder, error);
  }
  const pids = fs.readdirSync(folder).flatMap((name) => Number(CLAIM.exec(name)?.[1]) || []);
  return pids.find((pid) => {
    const made = fs.statSync(claimOf(folder, pid), { throwIfNoEntry: false })?.mtimeMs;
    if (pid === process.pid || made === undefined) return false;
    if (isRunning(pid) && Date.now() - made < MAX_HOLD_MS) return true;
    fs.rmSync(claimOf(folder, pid), { force: true });
    return false;
  });
}

/** Runs `work` in one process at a time. Each process puts a claim in `folder`, and goes ahead if it sees no other. */
export function withLock<T>(folder: string, work: () => T): T {
  const deadline = Date.now() + MAX_WAIT_MS;
  for (;;) {
    try {
      const holder = claim(folder);
      if (holder === undefined) return work();
      if (Date.now() > deadline) {
        throw new UserError("busy", `process ${holder} holds the lock ${claimOf(folder, holder)}; try again`);
      }
    } finally {
      attempt(() => fs.unlinkSync(claimOf(folder, process.pid)));
    }
    sleep(10 + Math.random() * 90);
  }
}
