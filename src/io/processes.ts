import { BYPASS_VARIABLE, turnsBypassOn } from "../ir/bypass.ts";

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** Blocks the whole process. */
export function sleep(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/** Whether the environment asks for the bypass. The policy may still refuse it. */
export function wantsBypass(): boolean {
  return turnsBypassOn(process.env[BYPASS_VARIABLE]);
}
