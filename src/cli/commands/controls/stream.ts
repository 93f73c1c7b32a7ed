// Prints a list that may not fit in memory.
import { escapeControls } from "../../../base/style.ts";
import { STDOUT, writeTo } from "../../../io/files.ts";
import { SCHEMA_VERSION } from "../../execute.ts";
import { print } from "../../print.ts";

const BATCH_LENGTH = 64 * 1024;

function* batches<T>(items: Iterable<T>, show: (item: T) => string): Generator<string[]> {
  let batch: string[] = [];
  let length = 0;
  for (const item of items) {
    const shown = show(item);
    batch.push(shown);
    length += shown.length;
    if (length < BATCH_LENGTH) continue;
    yield batch;
    [batch, length] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

export function streamLines<T>(items: Iterable<T>, show: (item: T) => string, whenEmpty: string): void {
  let empty = true;
  for (const batch of batches(items, show)) {
    print(STDOUT, batch.join("\n"));
    empty = false;
  }
  if (empty) print(STDOUT, whenEmpty);
}

/** The usual envelope, with `data.entries` first. `rest` gives the other fields of `data`, once all entries are read. */
export function streamJson(kind: string, entries: Iterable<object>, rest: () => object): undefined {
  const opening = `{"schema_version":${SCHEMA_VERSION},"kind":${JSON.stringify(kind)},"data":{"entries":[`;
  let opened = false;
  for (const batch of batches(entries, JSON.stringify)) {
    writeTo(STDOUT, (opened ? "," : opening) + escapeControls(batch.join(",")));
    opened = true;
  }
  writeTo(STDOUT, `${opened ? "" : opening}],${escapeControls(JSON.stringify(rest()).slice("{".length))}}\n`);
}
