import fs from "node:fs";
import path from "node:path";
import { unique } from "../../src/base/collections.ts";
import { localDay } from "../../src/base/local-time.ts";
import {
  addTokens,
  countOf,
  NO_TOKENS,
  sizeOf,
  type Tokens,
  tokensBy,
  tokensFrom,
} from "../../src/controls/budget/tokens.ts";
import {
  fieldsOf,
  type ReaderState,
  textOf,
  type UsageFormat,
  type UsageRecord,
} from "../../src/controls/budget/usage-format.ts";
import { linesOf } from "../../src/controls/store/journal.ts";

const ROLLOUT = /^rollout-.*\.jsonl$/;
const PARENT = /"parent_thread_id": ?"([^"]+)"/;
const HEAD = { from: 0, to: 4096 };

/** The rollouts that began after this one. Each is in the folder of the day that it began, and named for that time. */
function laterRollouts(transcript: string): string[] {
  const [folder, own] = [path.dirname(transcript), path.basename(transcript)];
  if (!ROLLOUT.test(own)) return [];
  const began = own.slice(0, "rollout-2026-01-01T00-00-00".length);
  const today = path.join(folder, "../../..", ...localDay(new Date()).split("-"));
  return unique([folder, today])
    .filter((each) => fs.existsSync(each))
    .flatMap((each) =>
      fs
        .readdirSync(each)
        .filter((name) => ROLLOUT.test(name) && name > began && name !== own)
        .toSorted()
        .map((name) => path.join(each, name)),
    );
}

/** A subagent's file names its parent near its start, and has the subagent's own id at the end of its name. */
function subagentFiles(transcript: string): string[] {
  const family = [transcript];
  for (const file of laterRollouts(transcript)) {
    const [head = ""] = linesOf(file, HEAD);
    const parent = PARENT.exec(head)?.[1];
    if (parent !== undefined && family.some((member) => member.endsWith(`-${parent}.jsonl`))) family.push(file);
  }
  return family.slice(1);
}

function tokensIn(usage: unknown): Tokens {
  const { input_tokens, output_tokens, cached_input_tokens, cache_write_input_tokens } = fieldsOf(usage);
  return tokensFrom({
    input: input_tokens,
    output: output_tokens,
    cacheRead: cached_input_tokens,
    cacheWrite: cache_write_input_tokens,
  });
}

/** A request's id is its thread's running total after it, which both kinds of record give. */
function idOf(thread: string, { input, cache_read, output }: Tokens): string {
  return `${thread}:${input}:${cache_read}:${output}`;
}

/** A `token_count` record is a running total, so a request's usage is the difference from the previous one. */
function stepTo(total: Tokens, state: ReaderState, thread: string): UsageRecord {
  const before = state.total && sizeOf(state.total) <= sizeOf(total) ? state.total : NO_TOKENS;
  if (sizeOf(total) > 0) state.total = total;
  const step = addTokens(total, before, -1);
  return { id: idOf(thread, total), model: state.model, tokens: tokensBy((kind) => countOf(step[kind])) };
}

export const codexUsage: UsageFormat = {
  usageMarkers: ['"token_usage_record"', '"token_count"', '"turn_context"', '"session_meta"'],
  subagentFiles,

  usageIn(line, state, conversation) {
    const payload = fieldsOf(line.payload);
    if (line.type === "turn_context") state.model = textOf(payload.model);
    // A fork or a subagent begins with a copy of its parent's totals. Under the parent's name they count only once.
    if (line.type === "session_meta") {
      state.thread = textOf(payload.forked_from_id) ?? PARENT.exec(JSON.stringify(payload))?.[1] ?? textOf(payload.id);
    }
    // Codex writes this record before the request's tools run, and `token_count` only after them. Older versions lack
    // it.
    if (line.type === "token_usage_record") {
      state.itemized = true;
      const id = idOf(textOf(payload.thread_id) ?? conversation, tokensIn(payload.thread_token_usage));
      return [{ id, model: textOf(payload.model) ?? state.model, tokens: tokensIn(payload.usage) }];
    }
    if (payload.type !== "token_count" || state.itemized) return [];
    return [stepTo(tokensIn(fieldsOf(payload.info).total_token_usage), state, state.thread ?? conversation)];
  },
};
