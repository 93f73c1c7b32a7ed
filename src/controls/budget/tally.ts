// Running totals of the ledger, so that a call need not read it. A tally depends only on the bytes up to its bookmark,
// so when hooks race to store theirs it does not matter who wins.
import fs from "node:fs";
import path from "node:path";
import { type ReadOffset, unreadPart } from "../store/read-offset.ts";
import { dataHome } from "../store/data-folder.ts";
import { readMemo, writeMemo } from "../store/cache.ts";
import type { Account } from "./account.ts";
import { type Charge, ledgerFile, onceEach, readCharges } from "./ledger.ts";
import { addTokens, NO_TOKENS, type Tokens } from "./tokens.ts";

export interface Spend {
  usd: number;
  /** Kept as tokens, since the policy may give these models a price at any time. */
  readonly unpriced: { readonly model: string; tokens: Tokens }[];
}

interface Tally {
  readonly bookmark: ReadOffset;
  readonly conversations: readonly (readonly [string, Spend])[];
  /** By the start of each quarter of an hour: in every time zone a day is made of those. */
  readonly quarters: readonly (readonly [number, Spend])[];
}

const TALLY_VERSION = 2;
const QUARTER_HOUR = 15 * 60 * 1000;
const KEPT_QUARTERS = 2 * 24 * 4;

function book<Key>(accounts: Map<Key, Spend>, key: Key, { usd, model, tokens }: Charge, times: number): void {
  const spend = accounts.get(key) ?? { usd: 0, unpriced: [] };
  accounts.set(key, spend);
  if (usd !== undefined) {
    spend.usd += times * usd;
    return;
  }
  const line = spend.unpriced.find((each) => each.model === model);
  if (line) line.tokens = addTokens(line.tokens, tokens, times);
  else spend.unpriced.push({ model, tokens: addTokens(NO_TOKENS, tokens, times) });
}

function extend(
  project: string | undefined,
  last: Tally | undefined,
  added: readonly Charge[],
  bookmark: ReadOffset,
): Tally {
  const [conversations, quarters] = [new Map(last?.conversations), new Map(last?.quarters)];
  const bookAll = (charges: readonly Charge[], times: number): void => {
    for (const charge of charges) {
      book(conversations, charge.conversation, charge, times);
      book(quarters, Math.floor(Date.parse(charge.time) / QUARTER_HOUR) * QUARTER_HOUR, charge, times);
    }
  };
  const ids = new Set(added.map(({ id }) => id));
  const counted = last && ids.size > 0 ? readCharges({ project, range: { from: 0, to: last.bookmark.size }, ids }) : [];
  bookAll(counted, -1);
  bookAll(onceEach([...counted, ...added]), 1);
  const oldest = Date.now() - KEPT_QUARTERS * QUARTER_HOUR;
  return { bookmark, conversations: [...conversations], quarters: [...quarters].filter(([start]) => start >= oldest) };
}

/** That of one project, or without `account` that of all. Undefined while nothing has been spent. */
export function currentTally(account?: Account): Tally | undefined {
  const [ledger, memo] = [ledgerFile(), path.join(account?.folder ?? dataHome(), "usage-tally.json")];
  const project = account?.project;
  if (!fs.statSync(ledger, { throwIfNoEntry: false })) return undefined;
  const last = readMemo<Tally>(memo, TALLY_VERSION);
  const unread = unreadPart(ledger, last?.bookmark);
  if (!unread) return last;
  const tally = extend(
    project,
    unread.resumed ? last : undefined,
    readCharges({ project, range: unread }),
    unread.bookmark,
  );
  writeMemo(memo, TALLY_VERSION, tally);
  return tally;
}
