// The ledger is the record of what was spent. Writers append without looking, and readers count each request once.
import fs from "node:fs";
import path from "node:path";
import { isRecord } from "../../base/collections.ts";
import { Failure } from "../../base/failure.ts";
import { clipped, quoted } from "../../base/words.ts";
import { ensureOurFolder } from "../../io/our-folder.ts";
import { LEDGER, STATE_FOLDER } from "../store/files.ts";
import { appendRecords, type ByteRange, linesOf, parseRecord } from "../store/journal.ts";
import type { Cost } from "./cost.ts";
import { sizeOf, TOKEN_KINDS, type Usage } from "./tokens.ts";
import { isTorn } from "./torn.ts";

const LEDGER_VERSION = 1;

/** Past this many, searching for each id takes longer than reading every line. */
const MOST_SEARCHED_IDS = 16;

/** A writer that races with one that is killed can append to the torn line, so a line may hold more than one record. */
const RECORD_START = /(?=\{"schema_version":)/;

/** It has no cost where the model has no known price. */
export interface Charge extends Usage, Partial<Cost> {
  readonly conversation: string;
}

export function appendCharges(root: string, charges: readonly Charge[]): void {
  if (charges.length === 0) return;
  ensureOurFolder(root);
  fs.mkdirSync(path.join(root, STATE_FOLDER), { recursive: true });
  const records = charges.map((charge) => ({ schema_version: LEDGER_VERSION, ...charge }));
  appendRecords(path.join(root, LEDGER), records);
}

function isCharge(record: Record<string, unknown>): record is Record<string, unknown> & Charge {
  const { id, time, model, conversation, tokens, usd = 0 } = record;
  const isAmount = (value: unknown): boolean => typeof value === "number" && value >= 0;
  return (
    [id, time, model, conversation].every((text) => typeof text === "string") &&
    isAmount(usd) &&
    isRecord(tokens) &&
    TOKEN_KINDS.every((kind) => isAmount(tokens[kind]))
  );
}

/** Undefined for the start of a line whose writer was killed. Any other damage may hide spending, and is thrown. */
function parseCharge(line: string): Charge | undefined {
  const record = parseRecord(line);
  if (!record && isTorn(line)) return undefined;
  if (Number(record?.schema_version) > LEDGER_VERSION) {
    throw new Failure("newer_schema", `${LEDGER} was written by a newer version of policy; upgrade to read it`);
  }
  if (record && isCharge(record)) return record;
  throw new Failure("ledger_damaged", `${LEDGER} is damaged; mend or delete its line ${quoted(clipped(line, 60))}`);
}

/**
 * One for each request. Counts grow while a response streams in, so the largest stands, in the conversation and at the
 * time where the request was first seen.
 */
export function onceEach<T extends Usage & { readonly conversation?: string }>(sightings: Iterable<T>): T[] {
  const byId = new Map<string, T>();
  for (const seen of sightings) {
    const first = byId.get(seen.id);
    if (!first) byId.set(seen.id, seen);
    else if (sizeOf(seen.tokens) > sizeOf(first.tokens)) {
      byId.set(seen.id, { ...seen, time: first.time, ...(first.conversation && { conversation: first.conversation }) });
    }
  }
  return [...byId.values()];
}

function* sightingsIn(root: string, range?: ByteRange, ids?: ReadonlySet<string>): Generator<Charge> {
  const mentioning = ids && ids.size <= MOST_SEARCHED_IDS ? [...ids].map((id) => JSON.stringify(id)) : undefined;
  for (const line of linesOf(path.join(root, LEDGER), range, mentioning)) {
    for (const text of line.split(RECORD_START)) {
      const charge = parseCharge(text);
      if (charge && (ids?.has(charge.id) ?? true)) yield charge;
    }
  }
}

/** The charges in the ledger, or in a range of it; with `ids`, only those. */
export function readCharges(root: string, range?: ByteRange, ids?: ReadonlySet<string>): Charge[] {
  return onceEach(sightingsIn(root, range, ids));
}
