// Cached running totals of the ledger, so that a hook call reads only new lines. A tally depends only on the ledger's
// bytes up to its offset, so concurrent hooks can safely overwrite each other's.
import fs from "node:fs";
import path from "node:path";
import { type ReadOffset, unreadPart } from "../store/journal.ts";
import { dataHome } from "../store/data-folder.ts";
import { readJsonCache, writeJsonCache } from "../../io/cache.ts";
import type { Account } from "./account.ts";
import { type Charge, ledgerFile, deduplicate, readCharges } from "./ledger.ts";
import { addTokens, NO_TOKENS, type Tokens } from "./tokens.ts";

export interface Spend {
  usd: number;
  /** Kept as tokens, since the policy may give these models a price at any time. */
  readonly unpriced: { readonly model: string; tokens: Tokens }[];
}

interface Tally {
  readonly bookmark: ReadOffset;
  readonly conversations: readonly (readonly [string, Spend])[];
  /** Spend by quarter hour, keyed by its start. In every time zone a day consists of whole quarter hours. */
  readonly quarters: readonly (readonly [number, Spend])[];
}

const TALLY_VERSION = 2;
const QUARTER_HOUR = 15 * 60 * 1000;
const KEPT_QUARTERS = 2 * 24 * 4;

function addCharge<Key>(totals: Map<Key, Spend>, key: Key, { usd, model, tokens }: Charge, sign: number): void {
  const spend = totals.get(key) ?? { usd: 0, unpriced: [] };
  totals.set(key, spend);
  if (usd !== undefined) {
    spend.usd += sign * usd;
    return;
  }
  const line = spend.unpriced.find((each) => each.model === model);
  if (line) line.tokens = addTokens(line.tokens, tokens, sign);
  else spend.unpriced.push({ model, tokens: addTokens(NO_TOKENS, tokens, sign) });
}

function extend(
  project: string | undefined,
  last: Tally | undefined,
  added: readonly Charge[],
  bookmark: ReadOffset,
): Tally {
  const [conversations, quarters] = [new Map(last?.conversations), new Map(last?.quarters)];
  const addAll = (charges: readonly Charge[], sign: number): void => {
    for (const charge of charges) {
      addCharge(conversations, charge.conversation, charge, sign);
      addCharge(quarters, Math.floor(Date.parse(charge.time) / QUARTER_HOUR) * QUARTER_HOUR, charge, sign);
    }
  };
  const ids = new Set(added.map(({ id }) => id));
  const counted = last && ids.size > 0 ? readCharges({ project, range: { from: 0, to: last.bookmark.size }, ids }) : [];
  addAll(counted, -1);
  addAll(deduplicate([...counted, ...added]), 1);
  const oldest = Date.now() - KEPT_QUARTERS * QUARTER_HOUR;
  return { bookmark, conversations: [...conversations], quarters: [...quarters].filter(([start]) => start >= oldest) };
}

/** The tally of `account`, or of all projects if it is omitted. Undefined if there is no ledger yet. */
export function currentTally(account?: Account): Tally | undefined {
  const [ledger, cacheFile] = [ledgerFile(), path.join(account?.folder ?? dataHome(), "usage-tally.json")];
  const project = account?.project;
  if (!fs.statSync(ledger, { throwIfNoEntry: false })) return undefined;
  const last = readJsonCache<Tally>(cacheFile, TALLY_VERSION);
  const unread = unreadPart(ledger, last?.bookmark);
  if (!unread) return last;
  const tally = extend(
    project,
    unread.resumed ? last : undefined,
    readCharges({ project, range: unread }),
    unread.offset,
  );
  writeJsonCache(cacheFile, TALLY_VERSION, tally);
  return tally;
}
