// https://github.com/google-gemini/gemini-cli/blob/main/packages/core/src/services/chatRecordingService.ts
import { isRecord, listOf } from "../../src/base/collections.ts";
import { type MessageFields, optionalText, requiredText } from "../../src/host/protocol.ts";
import type { RecordedCall, TranscriptLayout } from "../../src/host/transcript.ts";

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

/** A message is written again whenever it changes, perhaps with rewritten arguments. The first has the model's own. */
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

export const geminiLayout: TranscriptLayout = {
  // Under the macOS sandbox it writes to `.cache`.
  storeFolders: (env, home) =>
    [".gemini", ".cache/.gemini"].map((name) => `${env.GEMINI_CLI_HOME || home}/${name}/tmp`),
  // Older versions wrote `.json`. Those files are listed so that they are reported as unread.
  filePattern: /\/chats\/.*\.jsonl?$/,
  folderFile: ".project_root",
  recognizes: ({ type, projectHash }) => type === "gemini" || typeof projectHash === "string",
  createReader,
};
