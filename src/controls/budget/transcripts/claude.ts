import path from "node:path";
import { unique } from "../../../base/collections.ts";
import { requestsOfMessage } from "../anthropic-usage.ts";
import { fieldsOf, journalsBelow, type TranscriptFormat } from "./format.ts";

/** Each content block of a message is a line of its own, which repeats the message's id and its usage so far. */
export const claudeTranscript: TranscriptFormat = {
  markers: ['"usage"'],

  subagentFiles(transcript, conversation) {
    const names = unique([conversation, path.basename(transcript, ".jsonl")]);
    return names.flatMap((name) => journalsBelow(path.join(path.dirname(transcript), name, "subagents")));
  },

  read: (line) => (line.type === "assistant" ? requestsOfMessage(fieldsOf(line.message)) : []),
};
