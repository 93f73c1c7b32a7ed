// Codex's message has no exit code. Its transcript has, by the time that the hook runs.
import fs from "node:fs";
import { linesOf } from "../../src/controls/store/journal.ts";
import { type MessageFields, optionalText } from "../../src/host/protocol.ts";
import { attempt } from "../../src/io/files.ts";
import type { ToolCall, ToolResult } from "../../src/host/events.ts";

/** The line is among the last, but it holds the command's output. */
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
  const exitCode = attempt(() => loggedExitCode(transcript, id));
  return exitCode === undefined ? { status: "unknown" } : { status: exitCode === 0 ? "succeeded" : "failed", exitCode };
}
