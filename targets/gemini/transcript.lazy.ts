// https://github.com/google-gemini/gemini-cli/blob/main/packages/core/src/services/chatRecordingService.ts
import path from "node:path";
import { isRecord, listOf } from "../../src/base/collections.ts";
import { countOf, tokensFrom } from "../../src/controls/budget/tokens.ts";
import { fieldsOf, jsonLinesFilesIn, textOf, type UsageRecord } from "../../src/controls/budget/usage-format.ts";
import { type MessageFields, optionalText, requiredText } from "../../src/host/protocol.ts";
import type { RecordedCall } from "../../src/host/transcript.ts";
import type { TranscriptFormat } from "../host.ts";

/** A record is a message, or an update that may set the whole list of messages. */
function messagesIn(record: MessageFields): MessageFields[] {
  const { messages } = isRecord(record.$set) ? record.$set : record;
  return [record, ...listOf(messages).filter(isRecord)];
}

function callsIn({ toolCalls }: MessageFields): RecordedCall[] {
  return listOf(toolCalls)
    .filter(isRecord)
    .map((call) => ({ id: optionalText(call, "id"), name: requiredText(call, "name"), input: call.args }));
}

/**
 * Gemini writes a message again whenever it changes, perhaps with rewritten arguments. Only the first copy is used,
 * since it has the arguments that the model sent.
 */
function createReader(): (record: MessageFields) => RecordedCall[] {
  const seen = new Set<string>();
  return (record) =>
    messagesIn(record).flatMap((message) =>
      callsIn(message).filter(({ id }, index) => {
        const key = JSON.stringify([message.id, id ?? index]);
        return !seen.has(key) && seen.add(key);
      }),
    );
}

function usageIn(record: MessageFields): UsageRecord[] {
  if (record.type !== "gemini") return [];
  const { input, tool, cached, output, thoughts } = fieldsOf(record.tokens);
  const tokens = tokensFrom({
    input: countOf(input) + countOf(tool),
    output: countOf(output) + countOf(thoughts),
    cacheRead: cached,
  });
  return [{ id: textOf(record.id), model: textOf(record.model), tokens }];
}

export const transcript = (): TranscriptFormat => ({
  // Under the macOS sandbox it writes to `.cache`.
  storeFolders: (env, home) =>
    [".gemini", ".cache/.gemini"].map((name) => `${env.GEMINI_CLI_HOME || home}/${name}/tmp`),
  // Older versions wrote `.json`. Those files are listed so that they are reported as unread.
  filePattern: /\/chats\/.*\.jsonl?$/,
  folderFile: ".project_root",
  recognizes: ({ type, projectHash }) => type === "gemini" || typeof projectHash === "string",
  createReader,
  subagentFiles: (file, conversation) =>
    jsonLinesFilesIn(path.join(path.dirname(file), conversation.replace(/[^\w-]/g, "_"))),
  usageMarkers: ['"tokens"'],
  usageIn,
});
