// The hook's interface to budgets. It is lazy because most projects set no cap.
import fs from "node:fs";
import path from "node:path";
import { messageOf, UserError } from "../../base/errors.ts";
import type { EventOrigin } from "../../host/events.ts";
import { readJsonCache, writeJsonCache } from "../../io/cache.ts";
import { linesOf, parseRecord, type ReadOffset, unreadPart, type UnreadRange } from "../store/journal.ts";
import { type Account, openAccount } from "./account.ts";
import { type BudgetSettings, type CapStatus, capStatuses, explainReached } from "./caps.ts";
import { appendCharges, deduplicate } from "./ledger.ts";
import { withCosts } from "./rates.ts";
import { sizeOf, type TokenUsage } from "./tokens.ts";
import { type ReaderState, textOf, type UsageFormat } from "./usage-format.ts";

export interface AgentRun {
  readonly format: UsageFormat;
  readonly conversation: string;
  readonly transcript: string;
  /** The model that the hook's message names, for a request whose own record names none. */
  readonly model?: string;
}

/** How far each transcript has been read, by its path. */
type Progress = Record<string, { readonly offset: ReadOffset; readonly state: ReaderState } | undefined>;

const PROGRESS_VERSION = 2;

function timeOf(timestamp: unknown): string {
  const time = Date.parse(textOf(timestamp) ?? "");
  return new Date(time > 0 ? time : Date.now()).toISOString();
}

function* requestsIn(file: string, unread: UnreadRange, state: ReaderState, run: AgentRun): Generator<TokenUsage> {
  const { format } = run;
  let position = 0;
  for (const text of linesOf(file, unread, format.usageMarkers)) {
    const line = parseRecord(text);
    if (!line) continue;
    for (const { id, model, tokens, fast } of format.usageIn(line, state, run.conversation)) {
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

/** Adds to the ledger the requests that a run's transcripts have gained since they were last read. */
export function countTranscript({ project, folder }: Account, run: AgentRun): void {
  const cacheFile = path.join(folder, "transcripts", `${run.conversation.replace(/[^\w-]/g, "_").slice(-100)}.json`);
  const progress = readJsonCache<Progress>(cacheFile, PROGRESS_VERSION) ?? {};
  const advanced: Progress = {};
  const requests = filesOf(run).flatMap((file) => {
    const unread = unreadPart(file, progress[file]?.offset);
    if (!unread) return [];
    // A replaced file may continue the old file's running total, which has been counted already.
    const state = unread.resumed ? { ...progress[file]?.state } : { total: progress[file]?.state.total };
    advanced[file] = { offset: unread.offset, state };
    return deduplicate(requestsIn(file, unread, state, run));
  });
  if (Object.keys(advanced).length === 0) return;
  const { conversation } = run;
  // The ledger is written first. After a kill between the two writes, lines are read again, but each request counts
  // once.
  appendCharges(
    project,
    withCosts(requests).map((request) => ({ conversation, ...request })),
  );
  writeJsonCache(cacheFile, PROGRESS_VERSION, { ...progress, ...advanced });
}

/** Counts what is new in the run's transcript, and gives the project's account. */
export function countRun(
  root: string,
  { conversation, transcript, model }: EventOrigin,
  format?: UsageFormat,
): Account {
  const account = openAccount(root);
  if (transcript && format) countTranscript(account, { format, conversation, transcript, model });
  return account;
}

/** Counts new usage, and returns a cap that is now reached, if any. Throws if the spend cannot be read. */
export function reachedCap(
  root: string,
  origin: EventOrigin,
  settings: BudgetSettings,
  format?: UsageFormat,
): { readonly scope: CapStatus["scope"]; readonly message: string } | undefined {
  try {
    const account = countRun(root, origin, format);
    const reached = capStatuses(account, settings, origin.conversation).filter((status) => status.reached);
    return reached[0] && { scope: reached[0].scope, message: explainReached(reached) };
  } catch (error) {
    throw new UserError("budget_unreadable", `the budget cannot be read: ${messageOf(error)}`);
  }
}
