// The ledger records a user's spend in all their projects. Writers append without checking for duplicates, and readers
// count each request once.
import path from "node:path";
import { isRecord } from "../../base/collections.ts";
import { UserError } from "../../base/errors.ts";
import { clipped, quoted } from "../../base/text.ts";
import { dataHome, makeDataFolder } from "../store/data-folder.ts";
import { appendRecords, type ByteRange, linesOf, parseRecord } from "../store/journal.ts";
import type { Cost } from "./cost.ts";
import { sizeOf, TOKEN_KINDS, type TokenUsage } from "./tokens.ts";

const LEDGER_VERSION = 1;

/** Past this many, searching for each id takes longer than reading every line. */
const MAX_SEARCHED_IDS = 16;

/** A concurrent writer can append to a line that a killed writer left truncated, so a line may hold several records. */
const RECORD_START = /(?=\{"schema_version":)/;

/** One request in the ledger. It has no cost if its model has no known price. */
export interface Charge extends TokenUsage, Partial<Cost> {
  readonly conversation: string;
  /** The `project` of an `Account`. Charges from version 0.1 have none. */
  readonly project?: string;
}

export function ledgerFile(): string {
  return path.join(dataHome(), "usage.jsonl");
}

export function appendCharges(project: string, charges: readonly Charge[]): void {
  if (charges.length === 0) return;
  makeDataFolder(dataHome());
  const records = charges.map((charge) => ({ schema_version: LEDGER_VERSION, ...charge, project }));
  appendRecords(ledgerFile(), records);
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

/** Suffixes that complete a truncated JSON field, one for each place where it can be cut. */
const FIELD_ENDS = ["", "0", '0000"', 'n"', "rue", "ue", "e", '":0', ":0", '"":0'];

/** Whether `text` is a truncated charge: some suffix makes it valid JSON that has only counts inside `tokens`. */
function isTruncated(text: string): boolean {
  const completions = FIELD_ENDS.flatMap((end) => [`${text}${end}}`, `${text}${end}}}`]);
  return completions.some((completion) => {
    const record = parseRecord(completion);
    // A complete line that lost the brace after `tokens` also parses, but its later fields end up inside `tokens`.
    const counts = isRecord(record?.tokens) ? Object.keys(record.tokens) : [];
    return record !== undefined && counts.every((name) => TOKEN_KINDS.some((kind) => kind.startsWith(name)));
  });
}

/** Returns undefined for a truncated record. Throws on any other damage, because that may hide spending. */
function parseCharge(line: string, file: string): Charge | undefined {
  const record = parseRecord(line);
  if (!record && isTruncated(line)) return undefined;
  if (Number(record?.schema_version) > LEDGER_VERSION) {
    throw new UserError("newer_schema", `${file} was written by a newer version of policy; upgrade to read it`);
  }
  if (record && isCharge(record)) return record;
  throw new UserError("ledger_damaged", `${file} is damaged; fix or delete its line ${quoted(clipped(line, 60))}`);
}

/**
 * Keeps one record per request id. Counts grow while a response streams, so the largest counts win. The time and the
 * conversation come from the first record.
 */
export function deduplicate<T extends TokenUsage & { readonly conversation?: string }>(records: Iterable<T>): T[] {
  const byId = new Map<string, T>();
  for (const seen of records) {
    const first = byId.get(seen.id);
    if (!first) byId.set(seen.id, seen);
    else if (sizeOf(seen.tokens) > sizeOf(first.tokens)) {
      byId.set(seen.id, { ...seen, time: first.time, ...(first.conversation && { conversation: first.conversation }) });
    }
  }
  return [...byId.values()];
}

export interface ChargeFilter {
  readonly project?: string;
  readonly range?: ByteRange;
  readonly ids?: ReadonlySet<string>;
}

function* chargesIn(file: string, { project, range, ids }: ChargeFilter): Generator<Charge> {
  const mentioning = ids && ids.size <= MAX_SEARCHED_IDS ? [...ids].map((id) => JSON.stringify(id)) : undefined;
  for (const line of linesOf(file, range, mentioning)) {
    for (const text of line.split(RECORD_START)) {
      const charge = parseCharge(text, file);
      if (charge && (ids?.has(charge.id) ?? true) && (project ?? charge.project) === charge.project) yield charge;
    }
  }
}

export function readCharges(filter: ChargeFilter, file = ledgerFile()): Charge[] {
  return deduplicate(chargesIn(file, filter));
}
