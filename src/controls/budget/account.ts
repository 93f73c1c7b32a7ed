// One ledger holds a person's spend in all their projects. An account is one project's part of it.
import fs from "node:fs";
import path from "node:path";
import { hashOf } from "../../base/packed-table.ts";
import { checkoutOf, linkedWorktrees, mainFolderOf } from "../../io/checkout.ts";
import { attempt } from "../../io/files.ts";
import { dataFolderOf, makeDataFolder } from "../store/data-folder.ts";
import { takeOverOldLedger } from "./first-release.ts";

export interface Account {
  /** What its charges have for their `project`. All the worktrees of a repository have the same. */
  readonly project: string;
  /** Holds its tally, and how far each transcript and old ledger has been read. All of that can be rebuilt. */
  readonly folder: string;
}

/**
 * The id moves with the repository's data, so the ledger need not change when the repository does. It is the name of a
 * folder inside `id/`. Renaming onto a folder that is not empty fails, so hooks that start together agree on one.
 */
function repositoryId(data: string): string {
  const folder = path.join(data, "id");
  if (!fs.existsSync(folder)) {
    const id = `${path.basename(data)}-${Math.random().toString(36).slice(2, 8)}`;
    const draft = path.join(data, `draft-${id}`);
    // With no room for the id nothing can have been recorded, and whatever is to be recorded fails by itself.
    attempt(() => makeDataFolder(path.join(draft, id)));
    attempt(() => fs.renameSync(draft, folder));
    attempt(() => fs.rmSync(draft, { recursive: true, force: true }));
  }
  return attempt(() => fs.readdirSync(folder)[0]) ?? path.basename(data);
}

/** Enters in the ledger whatever the first release recorded in any of the project's worktrees. */
export function openAccount(root: string): Account {
  const checkout = checkoutOf(root);
  const prefix = checkout?.prefix ?? "";
  const data = dataFolderOf(root, checkout);
  const account = {
    project: `${repositoryId(data)}/${prefix}`,
    folder: path.join(data, "spend", hashOf(prefix).toString(16)),
  };
  const tops = checkout ? [checkout.top, mainFolderOf(checkout), ...linkedWorktrees(checkout).values()] : [root];
  for (const top of new Set(tops)) takeOverOldLedger(account, path.join(top, prefix));
  return account;
}
