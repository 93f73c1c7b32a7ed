// The ledger is the record of what a person spent, in all their projects. Writers append without looking, and readers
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
const MOST_SEARCHED_IDS = 16;

/** A writer that races with one that is killed can append to the torn line, so a line may hold more than one record. */
const RECORD_START = /(?=\{"schema_version":)/;

/** It has no cost where the model has no known price. */
export interface Charge extends TokenUsage, Partial<Cost> {
  readonly conversation: string;
  /** That of an `Account`. The first release's charges have none. */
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

/** What completes a field that was cut: after it, inside its value (a number, a text, an escape, `true`), or in its name. */
const FIELD_ENDS = ["", "0", '0000"', 'n"', "rue", "ue", "e", '":0', ":0", '"":0'];

/** Whether this is the start of a charge. It is if some ending makes it JSON, with only counts inside `tokens`. */
function isTorn(text: string): boolean {
  const completions = FIELD_ENDS.flatMap((end) => [`${text}${end}}`, `${text}${end}}}`]);
  return completions.some((completion) => {
    const record = parseRecord(completion);
    // A whole line that lost the brace after its tokens can be closed too, but then has its later fields among them.
    const counts = isRecord(record?.tokens) ? Object.keys(record.tokens) : [];
    return record !== undefined && counts.every((name) => TOKEN_KINDS.some((kind) => kind.startsWith(name)));
  });
}

/** Undefined for the start of a line whose writer was killed. Any other damage may hide spending, and is thrown. */
function parseCharge(line: string, file: string): Charge | undefined {
  const record = parseRecord(line);
  if (!record && isTorn(line)) return undefined;
  if (Number(record?.schema_version) > LEDGER_VERSION) {
    throw new UserError("newer_schema", `${file} was written by a newer version of policy; upgrade to read it`);
  }
  if (record && isCharge(record)) return record;
  throw new UserError("ledger_damaged", `${file} is damaged; mend or delete its line ${quoted(clipped(line, 60))}`);
}

/**
 * One for each request. Counts grow while a response streams in, so the largest stands, in the conversation and at the
 * time where the request was first seen.
 */
export function onceEach<T extends TokenUsage & { readonly conversation?: string }>(sightings: Iterable<T>): T[] {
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

export interface ChargeFilter {
  readonly project?: string;
  readonly range?: ByteRange;
  readonly ids?: ReadonlySet<string>;
}

function* sightingsIn(file: string, { project, range, ids }: ChargeFilter): Generator<Charge> {
  const mentioning = ids && ids.size <= MOST_SEARCHED_IDS ? [...ids].map((id) => JSON.stringify(id)) : undefined;
  for (const line of linesOf(file, range, mentioning)) {
    for (const text of line.split(RECORD_START)) {
      const charge = parseCharge(text, file);
      if (charge && (ids?.has(charge.id) ?? true) && (project ?? charge.project) === charge.project) yield charge;
    }
  }
}

export function readChargesIn(file: string, filter: ChargeFilter): Charge[] {
  return onceEach(sightingsIn(file, filter));
}

export function readCharges(filter: ChargeFilter): Charge[] {
  return readChargesIn(ledgerFile(), filter);
}
