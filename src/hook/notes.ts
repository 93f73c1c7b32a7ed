// Some hosts give the agent no message before a tool runs. The message is then stored, and sent with the tool's result.
import type { AfterTool, BeforeTool, ToolOperation, Reply } from "../host/events.ts";
import { keyOf, takeRecord, writeRecord } from "./records.lazy.ts";
import { isEmpty } from "./store.ts";

/** Such a host may give a call no id, so the key is made from what the call does. */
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
