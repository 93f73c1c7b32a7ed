// Each record is one file that is replaced whole, so hooks that run at once need no lock.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { writeAtomically } from "../io/atomic-write.lazy.ts";
import { attempt } from "../io/files.ts";
import { recordFolder, LIFETIMES, type RecordKind } from "./store.ts";

const FORMAT_VERSION = 1;

interface Stored<T> {
  readonly version: number;
  readonly expires: string;
  readonly value: T;
}

/** A collision-resistant name for the record that these parts identify. */
export function keyOf(...parts: readonly unknown[]): string {
  return createHash("sha256").update(JSON.stringify(parts)).digest("hex");
}

function fileOf(kind: RecordKind, key: string): string {
  return path.join(recordFolder(kind), `${key}.json`);
}

/** Removes the records of a kind that have expired. */
export function prune(kind: RecordKind): void {
  const folder = recordFolder(kind);
  for (const file of fs.readdirSync(folder).map((name) => path.join(folder, name))) {
    const written = fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
    if (written + LIFETIMES[kind] < Date.now()) fs.rmSync(file, { force: true });
  }
}

/** Gives the time at which the record expires. */
export function writeRecord(kind: RecordKind, key: string, value: unknown, lifetime: number = LIFETIMES[kind]): string {
  const expires = new Date(Date.now() + lifetime).toISOString();
  const stored: Stored<unknown> = { version: FORMAT_VERSION, expires, value };
  writeAtomically(fileOf(kind, key), `${JSON.stringify(stored)}\n`, { mode: 0o600, fsync: false });
  prune(kind);
  return expires;
}

/** A record that is expired, torn or of another version counts as absent, which never loosens a verdict. */
export function readRecord<T>(kind: RecordKind, key: string): T | undefined {
  const stored = attempt(() => JSON.parse(fs.readFileSync(fileOf(kind, key), "utf8")) as Stored<T> | null);
  return stored?.version === FORMAT_VERSION && Date.parse(stored.expires) > Date.now() ? stored.value : undefined;
}

/** Reads a record and removes it. Only one process can remove a file, so only one gets the record. */
export function takeRecord<T>(kind: RecordKind, key: string): T | undefined {
  const value = readRecord<T>(kind, key);
  attempt(() => prune(kind));
  return attempt(() => {
    fs.unlinkSync(fileOf(kind, key));
    return value;
  });
}

/** Moves a record to the key of its claimant, and reads it there. Only one claimant gets it, but may ask again. */
export function claimRecord<T>(kind: RecordKind, key: string, claimant: string): T | undefined {
  const claimed = keyOf(key, claimant);
  attempt(() => fs.renameSync(fileOf(kind, key), fileOf(kind, claimed)));
  return readRecord<T>(kind, claimed);
}
