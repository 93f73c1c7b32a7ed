// Version 0.1 kept a ledger in each working tree. Its charges are appended to the current ledger, and the old file is
// left unchanged. Importing twice is harmless, because readers count each request once.
import fs from "node:fs";
import path from "node:path";
import { hashOf } from "../../base/packed-table.ts";
import { type ReadOffset, unreadPart } from "../store/read-offset.ts";
import { FIRST_RELEASE_STATE } from "../../ir/files.ts";
import { readJsonCache, writeJsonCache } from "../store/cache.ts";
import type { Account } from "./account.ts";
import { appendCharges, readChargesIn } from "./ledger.ts";
import { withCosts } from "./rates.ts";

const OFFSET_VERSION = 1;

export function importOldLedger({ project, folder }: Account, root: string): void {
  const file = path.join(root, FIRST_RELEASE_STATE, "usage.jsonl");
  if (!fs.existsSync(file)) return;
  const cacheFile = path.join(folder, `taken-over-${hashOf(file).toString(16)}.json`);
  const unread = unreadPart(file, readJsonCache<ReadOffset>(cacheFile, OFFSET_VERSION));
  if (!unread) return;
  const charges = readChargesIn(file, { range: unread });
  // A model that had no price then may have one now.
  const repriced = withCosts(charges.filter(({ usd }) => usd === undefined));
  appendCharges(project, [...charges.filter(({ usd }) => usd !== undefined), ...repriced]);
  writeJsonCache(cacheFile, OFFSET_VERSION, unread.offset);
}
