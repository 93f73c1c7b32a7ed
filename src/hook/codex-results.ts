// Codex's message has no exit code. Its transcript has, by the time that the hook runs.
import fs from "node:fs";
import { linesOf } from "../controls/store/journal.ts";
import { attempt } from "../io/files.ts";
import type { AfterTool, ToolResult } from "../host/events.ts";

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

/** The transcript's layout is not promised, so where it does not tell, the result stays as the message gave it. */
export function codexResult({ transcript, call: { id, operations }, result }: AfterTool): ToolResult {
  if (operations[0]?.kind !== "shell" || transcript === undefined || id === undefined) return result;
  const exitCode = attempt(() => loggedExitCode(transcript, id));
  return exitCode === undefined ? result : { status: exitCode === 0 ? "succeeded" : "failed", exitCode };
}
