// The first release kept a ledger in each working tree. It is only ever read: its charges are appended to the one
// ledger, where a request counts once however often a kill or a second hook has it appended.
import fs from "node:fs";
import path from "node:path";
import { hashOf } from "../../base/packed-table.ts";
import { type ReadOffset, unreadPart } from "../store/read-offset.ts";
import { FIRST_RELEASE_STATE } from "../store/files.ts";
import { readMemo, writeMemo } from "../store/cache.ts";
import type { Account } from "./account.ts";
import { appendCharges, readChargesIn } from "./ledger.ts";
import { withCosts } from "./rates.ts";

const BOOKMARK_VERSION = 1;

export function takeOverOldLedger({ project, folder }: Account, root: string): void {
  const file = path.join(root, FIRST_RELEASE_STATE, "usage.jsonl");
  if (!fs.existsSync(file)) return;
  const memo = path.join(folder, `taken-over-${hashOf(file).toString(16)}.json`);
  const unread = unreadPart(file, readMemo<ReadOffset>(memo, BOOKMARK_VERSION));
  if (!unread) return;
  const charges = readChargesIn(file, { range: unread });
  // A model that had no price then may have one now.
  const repriced = withCosts(charges.filter(({ usd }) => usd === undefined));
  appendCharges(project, [...charges.filter(({ usd }) => usd !== undefined), ...repriced]);
  writeMemo(memo, BOOKMARK_VERSION, unread.bookmark);
}
