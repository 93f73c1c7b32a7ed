import fs from "node:fs";
import os from "node:os";
import path from "node:path";

const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/**
 * Gives `work` an empty folder, and removes it afterwards. If a signal such as Ctrl-C comes first, `onInterrupt` is
 * called, the folder is removed, and the signal then takes its usual course.
 */
export async function withScratchFolder<T>(work: (folder: string) => Promise<T>, onInterrupt: () => void): Promise<T> {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "policy-"));
  const cleanUp = (): void => {
    fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    for (const signal of ENDING_SIGNALS) process.off(signal, interrupt);
  };
  const interrupt = (signal: NodeJS.Signals): void => {
    onInterrupt();
    cleanUp();
    process.kill(process.pid, signal);
  };
  for (const signal of ENDING_SIGNALS) process.on(signal, interrupt);
  try {
    return await work(folder);
  } finally {
    cleanUp();
  }
}
