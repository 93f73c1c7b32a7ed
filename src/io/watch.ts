import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { OUR_FOLDER } from "../ir/files.ts";

/** An editor saves a file in several steps. */
const SETTLE_MS = 80;

/** Our logs change at every tool call, and alter nothing. */
const OF_NO_CONSEQUENCE = /\.log$|^\.git$|^state$|~$|\.sw.$/;

/**
 * Runs `look`, and again after each change in the folders that it names, for ever. Watching whole trees instead would
 * mean watching node_modules.
 */
export async function watchFolders(root: string, look: () => Promise<readonly string[] | undefined>): Promise<never> {
  const watchers = new Map<string, fs.FSWatcher>();
  let wake = (): void => {};
  const watch = (folder: string): void => {
    // A folder that was removed and made again is another folder.
    watchers.get(folder)?.close();
    if (!fs.existsSync(path.join(root, folder))) return;
    const watcher = fs.watch(path.join(root, folder), (_, name) => OF_NO_CONSEQUENCE.test(name ?? "") || wake());
    watchers.set(
      folder,
      watcher.on("error", () => wake()),
    );
  };
  for (;;) {
    const changed = new Promise<void>((resolve) => (wake = resolve));
    ["", OUR_FOLDER].forEach(watch);
    (await look())?.forEach(watch);
    await changed;
    await sleep(SETTLE_MS);
  }
}
