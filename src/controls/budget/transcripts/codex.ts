import fs from "node:fs";
import path from "node:path";
import { unique } from "../../../base/collections.ts";
import { localDay } from "../../local-time.ts";
import { linesOf } from "../../store/journal.ts";
import { addTokens, countOf, NO_TOKENS, sizeOf, tokensBy, tokensFrom } from "../tokens.ts";
import { type Carried, fieldsOf, type Sighting, textOf, type TranscriptFormat } from "./format.ts";

const ROLLOUT = /^rollout-.*\.jsonl$/;
const PARENT = /"parent_thread_id": ?"([^"]+)"/;
const HEAD = { from: 0, to: 4096 };

/** Every thread has a file in the folder of the day that it began, named for that time. */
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

/** Codex writes running totals, so a request is the step from one to the next. */
function stepTo(counts: Readonly<Record<string, unknown>>, carried: Carried, thread: string): Sighting {
  const total = tokensFrom({
    input: counts.input_tokens,
    output: counts.output_tokens,
    cacheRead: counts.cached_input_tokens,
    cacheWrite: counts.cache_write_input_tokens,
  });
  const before = carried.total && sizeOf(carried.total) <= sizeOf(total) ? carried.total : NO_TOKENS;
  if (sizeOf(total) > 0) carried.total = total;
  const step = addTokens(total, before, -1);
  const id = `${thread}:${total.input}:${total.cache_read}:${total.output}`;
  return { id, model: carried.model, tokens: tokensBy((kind) => countOf(step[kind])) };
}

export const codexTranscript: TranscriptFormat = {
  markers: ['"token_count"', '"turn_context"', '"session_meta"'],
  subagentFiles,

  read(line, carried, conversation) {
    const payload = fieldsOf(line.payload);
    if (line.type === "turn_context") carried.model = textOf(payload.model);
    // A fork or a subagent begins with a copy of its parent's totals. Under the parent's name they count only once.
    if (line.type === "session_meta") {
      carried.thread =
        textOf(payload.forked_from_id) ?? PARENT.exec(JSON.stringify(payload))?.[1] ?? textOf(payload.id);
    }
    if (payload.type !== "token_count") return undefined;
    return stepTo(fieldsOf(fieldsOf(payload.info).total_token_usage), carried, carried.thread ?? conversation);
  },
};
