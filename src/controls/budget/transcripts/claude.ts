import path from "node:path";
import { unique } from "../../../base/collections.ts";
import { countOf, tokensFrom } from "../tokens.ts";
import { fieldsOf, journalsBelow, textOf, type TranscriptFormat } from "./format.ts";

/** Each content block of a message is a line of its own, which repeats the message's id and its usage so far. */
export const claudeTranscript: TranscriptFormat = {
  markers: ['"usage"'],

  subagentFiles(transcript, conversation) {
    const names = unique([conversation, path.basename(transcript, ".jsonl")]);
    return names.flatMap((name) => journalsBelow(path.join(path.dirname(transcript), name, "subagents")));
  },

  read(line) {
    if (line.type !== "assistant") return undefined;
    const message = fieldsOf(line.message);
    const usage = fieldsOf(message.usage);
    const [cacheRead, cacheWrite] = [usage.cache_read_input_tokens, usage.cache_creation_input_tokens];
    const tokens = tokensFrom({
      input: countOf(usage.input_tokens) + countOf(cacheRead) + countOf(cacheWrite),
      output: usage.output_tokens,
      cacheRead,
      cacheWrite,
      cacheWriteHour: fieldsOf(usage.cache_creation).ephemeral_1h_input_tokens,
      webSearches: fieldsOf(usage.server_tool_use).web_search_requests,
    });
    return { id: textOf(message.id), model: textOf(message.model), tokens };
  },
};
