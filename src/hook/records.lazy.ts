// One file a record, replaced whole, so that hooks which run at once need no lock.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { writeAtomically } from "../io/atomic-write.lazy.ts";
import { attempt } from "../io/native-paths.ts";
import { recordFolder, LIFETIMES, type RecordKind } from "./store.ts";

const FORMAT_VERSION = 1;

interface Stored<T> {
  readonly version: number;
  readonly expires: string;
  readonly value: T;
}

/** A name for whatever these parts describe, which nothing else can be made to have. */
export function keyOf(...parts: readonly unknown[]): string {
  return createHash("sha256").update(JSON.stringify(parts)).digest("hex");
}

function fileOf(shelf: RecordKind, key: string): string {
  return path.join(recordFolder(shelf), `${key}.json`);
}

function prune(shelf: RecordKind): void {
  const folder = recordFolder(shelf);
  for (const file of fs.readdirSync(folder).map((name) => path.join(folder, name))) {
    const written = fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
    if (written + LIFETIMES[shelf] < Date.now()) fs.rmSync(file, { force: true });
  }
}

/** Gives the time at which the record expires. */
export function writeRecord(
  shelf: RecordKind,
  key: string,
  value: unknown,
  lifetime: number = LIFETIMES[shelf],
): string {
  const expires = new Date(Date.now() + lifetime).toISOString();
  const stored: Stored<unknown> = { version: FORMAT_VERSION, expires, value };
  writeAtomically(fileOf(shelf, key), `${JSON.stringify(stored)}\n`, { mode: 0o600, fsync: false });
  prune(shelf);
  return expires;
}

/** A record that is expired, torn or of another version counts as absent, which never loosens a verdict. */
export function readRecord<T>(shelf: RecordKind, key: string): T | undefined {
  const stored = attempt(() => JSON.parse(fs.readFileSync(fileOf(shelf, key), "utf8")) as Stored<T> | null);
  return stored?.version === FORMAT_VERSION && Date.parse(stored.expires) > Date.now() ? stored.value : undefined;
}

/** Reads a record and removes it. Only one process can remove a file, so only one gets the record. */
export function takeRecord<T>(shelf: RecordKind, key: string): T | undefined {
  const value = readRecord<T>(shelf, key);
  attempt(() => prune(shelf));
  return attempt(() => {
    fs.unlinkSync(fileOf(shelf, key));
    return value;
  });
}
