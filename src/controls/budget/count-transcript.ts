import fs from "node:fs";
import path from "node:path";
import { UserError } from "../../base/errors.ts";
import { type ReadOffset, unreadPart, type UnreadRange } from "../store/read-offset.ts";
import { linesOf, parseRecord } from "../store/journal.ts";
import { readJsonCache, writeJsonCache } from "../store/cache.ts";
import type { Account } from "./account.ts";
import { appendCharges, deduplicate } from "./ledger.ts";
import { withCosts } from "./rates.ts";
import { sizeOf, type TokenUsage } from "./tokens.ts";
import { type ReaderState, textOf, type UsageFormat } from "./usage-format.ts";

export interface AgentRun {
  readonly format: UsageFormat;
  readonly conversation: string;
  readonly transcript: string;
  /** The one that the host names, for a request whose own lines name none. */
  readonly model?: string;
}

type Places = Record<string, { readonly bookmark: ReadOffset; readonly carried: ReaderState } | undefined>;

const PLACES_VERSION = 1;

function timeOf(timestamp: unknown): string {
  const time = Date.parse(textOf(timestamp) ?? "");
  return new Date(time > 0 ? time : Date.now()).toISOString();
}

function* requestsIn(file: string, unread: UnreadRange, carried: ReaderState, run: AgentRun): Generator<TokenUsage> {
  const { format } = run;
  let position = 0;
  for (const text of linesOf(file, unread, format.usageMarkers)) {
    const line = parseRecord(text);
    if (!line) continue;
    for (const { id, model, tokens, fast } of format.usageIn(line, carried, run.conversation)) {
      if (sizeOf(tokens) === 0) continue;
      yield {
        id: id ?? `${file}:${unread.from}:${(position += 1)}`,
        time: timeOf(line.timestamp),
        model: model ?? run.model ?? "unknown",
        tokens,
        fast,
      };
    }
  }
}

function filesOf({ format, transcript, conversation }: AgentRun): string[] {
  // A host names its transcript before it has written any of it.
  const own = fs.statSync(transcript, { throwIfNoEntry: false }) ? [transcript] : [];
  if (own.length > 0 && transcript.endsWith(".json")) {
    throw new UserError(
      "old_transcript",
      "this host keeps its transcript in an older form than JSON lines; upgrade it",
    );
  }
  return [...own, ...format.subagentFiles(transcript, conversation)];
}

/** Enters in the ledger what a run's transcripts have gained since they were last read. */
export function countTranscript({ project, folder }: Account, run: AgentRun): void {
  const memo = path.join(folder, "transcripts", `${run.conversation.replace(/[^\w-]/g, "_").slice(-100)}.json`);
  const places = readJsonCache<Places>(memo, PLACES_VERSION) ?? {};
  const moved: Places = {};
  const requests = filesOf(run).flatMap((file) => {
    const unread = unreadPart(file, places[file]?.bookmark);
    if (!unread) return [];
    // A file that was replaced may go on from the running total of the old one, which is paid for.
    const carried = unread.resumed ? { ...places[file]?.carried } : { total: places[file]?.carried.total };
    moved[file] = { bookmark: unread.offset, carried };
    return deduplicate(requestsIn(file, unread, carried, run));
  });
  if (Object.keys(moved).length === 0) return;
  const { conversation } = run;
  // The ledger comes first: a kill between the two writes has lines read twice, which count once, and none missed.
  appendCharges(
    project,
    withCosts(requests).map((request) => ({ conversation, ...request })),
  );
  writeJsonCache(memo, PLACES_VERSION, { ...places, ...moved });
}
