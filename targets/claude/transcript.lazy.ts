// Claude Code does not document its transcripts. test/hosts/replay.test.ts checks this file against real ones.
import path from "node:path";
import { isRecord, listOf, unique } from "../../src/base/collections.ts";
import { requestsOfMessage } from "../../src/controls/budget/anthropic-usage.ts";
import { fieldsOf, jsonLinesFilesIn } from "../../src/controls/budget/usage-format.ts";
import { type MessageFields, optionalText, requiredText } from "../../src/host/protocol.ts";
import type { RecordedCall } from "../../src/host/transcript.ts";
import type { TranscriptFormat } from "../host.ts";

/** Claude Code cuts a longer folder name here, and appends a hash. */
const MAX_NAME_LENGTH = 200;

function callsIn(record: MessageFields): RecordedCall[] {
  if (record.type !== "assistant" || !isRecord(record.message)) return [];
  const uses = listOf(record.message.content)
    .filter(isRecord)
    .filter(({ type }) => type === "tool_use");
  return uses.map((use) => ({
    id: optionalText(use, "id"),
    name: requiredText(use, "name"),
    input: use.input,
    cwd: optionalText(record, "cwd"),
    branch: optionalText(record, "gitBranch"),
  }));
}

export const transcript = (): TranscriptFormat => ({
  storeFolders: (env, home) => [`${env.CLAUDE_CONFIG_DIR || `${home}/.claude`}/projects`],
  mayHoldProject: (name, root) => name.startsWith(root.replace(/[^a-zA-Z0-9]/g, "-").slice(0, MAX_NAME_LENGTH)),
  filePattern: /\.jsonl$/,
  recognizes: ({ type, message, sessionId }) =>
    type === "assistant" || type === "user" ? isRecord(message) : type !== undefined && sessionId !== undefined,
  folderIn: ({ cwd }) => (typeof cwd === "string" ? cwd : undefined),
  createReader: () => callsIn,
  subagentFiles(file, conversation) {
    const names = unique([conversation, path.basename(file, ".jsonl")]);
    return names.flatMap((name) => jsonLinesFilesIn(path.join(path.dirname(file), name, "subagents")));
  },
  usageMarkers: ['"usage"'],
  // Each content block of a message is a line of its own, which repeats the message's id and its usage so far.
  usageIn: (record) => (record.type === "assistant" ? requestsOfMessage(fieldsOf(record.message)) : []),
});
