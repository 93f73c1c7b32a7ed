// Codex's PostToolUse message has no exit code, but the transcript has it by the time that the hook runs.
import fs from "node:fs";
import { linesOf } from "../../src/controls/store/journal.ts";
import { type MessageFields, optionalText, resultOfExit } from "../../src/host/protocol.ts";
import { attempt } from "../../src/io/files.ts";
import type { ToolCall, ToolResult } from "../../src/host/events.ts";

/** How much of the transcript's end is searched. The record is among the last, but holds the command's whole output. */
const TAIL_BYTES = 4 * 1024 * 1024;

function loggedExitCode(transcript: string, id: string): number | undefined {
  const { size } = fs.statSync(transcript);
  const marker = `"type":"CommandExecution","id":${JSON.stringify(id)}`;
  const line = [...linesOf(transcript, { from: Math.max(0, size - TAIL_BYTES), to: size }, [marker])].at(-1);
  // The command's own output cannot match, since its quotes are escaped.
  const code = /"exit_code":(-?\d+)/.exec(line ?? "")?.[1];
  return code === undefined ? undefined : Number(code);
}

/** Codex does not promise the transcript's layout. Where the exit code is not found, the result is unknown. */
export function resultOf(message: MessageFields, { id, operations }: ToolCall): ToolResult {
  const transcript = optionalText(message, "transcript_path");
  if (operations[0]?.kind !== "shell" || transcript === undefined || id === undefined) return { status: "unknown" };
  return resultOfExit(attempt(() => loggedExitCode(transcript, id)));
}
