import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { OUR_FOLDER } from "../ir/files.ts";

/** The delay before a rerun, because an editor saves a file in several steps. */
const SETTLE_MS = 80;

/** Logs, git's files and editors' backups change often, and never affect the policy. */
const IGNORED_NAMES = /\.log$|^\.git$|^state$|~$|\.sw.$/;

/**
 * Calls `run`, and again after each change in the folders that it passes to `watch`. Only those folders are watched, because a
 * recursive watch would include node_modules.
 */
export async function watchFolders(
  root: string,
  run: (watch: (folder: string) => void) => Promise<void>,
): Promise<never> {
  const watchers = new Map<string, fs.FSWatcher>();
  let wake = (): void => {};
  const watch = (folder: string): void => {
    // Always watch anew: the old watcher is dead if the folder was removed and created again.
    watchers.get(folder)?.close();
    if (!fs.existsSync(path.join(root, folder))) return;
    const watcher = fs.watch(path.join(root, folder), (_, name) => IGNORED_NAMES.test(name ?? "") || wake());
    watchers.set(
      folder,
      watcher.on("error", () => wake()),
    );
  };
  for (;;) {
    const changed = new Promise<void>((resolve) => (wake = resolve));
    ["", OUR_FOLDER].forEach(watch);
    await run(watch);
    await changed;
    await sleep(SETTLE_MS);
  }
}
