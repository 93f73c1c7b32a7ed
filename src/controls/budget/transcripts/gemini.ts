import path from "node:path";
import { countOf, tokensFrom } from "../tokens.ts";
import { fieldsOf, journalsBelow, textOf, type TranscriptFormat } from "./format.ts";

/** A message is written again, under its id, whenever it changes: packages/core/src/services/chatRecordingService.ts. */
export const geminiTranscript: TranscriptFormat = {
  markers: ['"tokens"'],

  subagentFiles: (transcript, conversation) =>
    journalsBelow(path.join(path.dirname(transcript), conversation.replace(/[^\w-]/g, "_"))),

  read(line) {
    if (line.type !== "gemini") return [];
    const { input, tool, cached, output, thoughts } = fieldsOf(line.tokens);
    const tokens = tokensFrom({
      input: countOf(input) + countOf(tool),
      output: countOf(output) + countOf(thoughts),
      cacheRead: cached,
    });
    return [{ id: textOf(line.id), model: textOf(line.model), tokens }];
  },
};
