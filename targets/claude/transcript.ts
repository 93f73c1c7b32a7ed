// Claude Code does not document its transcripts. test/hosts/replay.test.ts holds this file to what it writes.
import { isRecord, listOf } from "../../src/base/collections.ts";
import { type MessageFields, optionalText, requiredText } from "../../src/host/protocol.ts";
import type { RecordedCall, TranscriptLayout } from "../../src/host/transcript.ts";

/** Claude Code cuts a longer folder name here, and appends a hash. */
const LONGEST_NAME = 200;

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

export const claudeLayout: TranscriptLayout = {
  storeFolders: (env, home) => [`${env.CLAUDE_CONFIG_DIR || `${home}/.claude`}/projects`],
  mayHoldProject: (name, root) => name.startsWith(root.replace(/[^a-zA-Z0-9]/g, "-").slice(0, LONGEST_NAME)),
  filePattern: /\.jsonl$/,
  recognizes: ({ type, message, sessionId }) =>
    type === "assistant" || type === "user" ? isRecord(message) : type !== undefined && sessionId !== undefined,
  folderIn: ({ cwd }) => (typeof cwd === "string" ? cwd : undefined),
  createReader: () => callsIn,
};
