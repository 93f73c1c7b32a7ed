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
  return ["1", "true"].includes(process.env.AGENTKIT_POLICY_BYPASS?.toLowerCase() ?? "");
}
