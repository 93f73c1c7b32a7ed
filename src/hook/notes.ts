// Where a host passes nothing on to the agent before a tool runs, the words wait for the event after it.
import type { AfterTool, BeforeTool, ToolOperation, Reply } from "../host/events.ts";
import { keyOf, takeRecord, writeRecord } from "./records.lazy.ts";
import { isEmpty } from "./store.ts";

/** Gemini CLI gives a call no id, so it is known by what it does. */
function noteKey({ conversation, call }: BeforeTool | AfterTool, operations: readonly ToolOperation[]): string {
  return keyOf(conversation, call.name, operations.length > 0 ? operations : call.input);
}

export function leaveNote(event: BeforeTool, { message, script }: Reply): void {
  const operations = event.call.operations.map((operation) =>
    operation.kind === "shell" && script ? { ...operation, script } : operation,
  );
  writeRecord("notes", noteKey(event, operations), message);
}

export function takeNote(event: AfterTool): string | undefined {
  return isEmpty("notes") ? undefined : takeRecord("notes", noteKey(event, event.call.operations));
}
