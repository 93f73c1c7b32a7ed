// One ledger holds a person's spend in all their projects. An account is one project's part of it.
import fs from "node:fs";
import path from "node:path";
import { hashOf } from "../../base/packed-table.ts";
import { checkoutOf, linkedWorktrees, mainFolderOf } from "../../io/checkout.ts";
import { attempt } from "../../io/files.ts";
import { FIRST_RELEASE_STATE } from "../../ir/files.ts";
import { readJsonCache, writeJsonCache } from "../../io/cache.ts";
import { dataFolderOf, makeDataFolder } from "../store/data-folder.ts";
import { type ReadOffset, unreadPart } from "../store/journal.ts";
import { appendCharges, readCharges } from "./ledger.ts";
import { withCosts } from "./rates.ts";

export interface Account {
  /** The `project` field of the account's charges. All worktrees of a repository share it. */
  readonly project: string;
  /** The folder of the account's caches: its tally, and the read offset of each transcript and old ledger. */
  readonly folder: string;
}

/**
 * Returns the repository's id in the ledger, and creates it if needed. The id is the name of a folder inside `id/`, so
 * it follows the data when the repository moves. Renaming onto a non-empty folder fails, so concurrent hooks agree on
 * one id.
 */
function repositoryId(data: string): string {
  const folder = path.join(data, "id");
  if (!fs.existsSync(folder)) {
    const id = `${path.basename(data)}-${Math.random().toString(36).slice(2, 8)}`;
    const draft = path.join(data, `draft-${id}`);
    // Errors can be ignored: if the id cannot be written, appending to the ledger fails too, and reports it.
    attempt(() => makeDataFolder(path.join(draft, id)));
    attempt(() => fs.renameSync(draft, folder));
    attempt(() => fs.rmSync(draft, { recursive: true, force: true }));
  }
  return attempt(() => fs.readdirSync(folder)[0]) ?? path.basename(data);
}

/** Opens the project's account, and imports what version 0.1 recorded in any of its worktrees. */
export function openAccount(root: string): Account {
  const checkout = checkoutOf(root);
  const prefix = checkout?.prefix ?? "";
  const data = dataFolderOf(root, checkout);
  const account = {
    project: `${repositoryId(data)}/${prefix}`,
    folder: path.join(data, "spend", hashOf(prefix).toString(16)),
  };
  const tops = checkout ? [checkout.top, mainFolderOf(checkout), ...linkedWorktrees(checkout).values()] : [root];
  for (const top of new Set(tops)) importOldLedger(account, path.join(top, prefix));
  return account;
}

const OFFSET_VERSION = 1;

/**
 * Version 0.1 kept a ledger in each working tree. Its charges are appended to the current ledger, and the old file is
 * left unchanged. Importing twice is harmless, because readers count each request once.
 */
function importOldLedger({ project, folder }: Account, root: string): void {
  const file = path.join(root, FIRST_RELEASE_STATE, "usage.jsonl");
  if (!fs.existsSync(file)) return;
  const cacheFile = path.join(folder, `taken-over-${hashOf(file).toString(16)}.json`);
  const unread = unreadPart(file, readJsonCache<ReadOffset>(cacheFile, OFFSET_VERSION));
  if (!unread) return;
  const charges = readCharges({ range: unread }, file);
  // A model that had no price then may have one now.
  const repriced = withCosts(charges.filter(({ usd }) => usd === undefined));
  appendCharges(project, [...charges.filter(({ usd }) => usd !== undefined), ...repriced]);
  writeJsonCache(cacheFile, OFFSET_VERSION, unread.offset);
}
