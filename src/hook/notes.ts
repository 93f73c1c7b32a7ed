// Where a host passes nothing on to the agent before a tool runs, the words wait for the event after it.
import type { AfterTool, BeforeTool, Deed, Reply } from "../ir/hook-event.ts";
import { keyOf, takeRecord, writeRecord } from "./records.lazy.ts";
import { isEmpty } from "./shelves.ts";

/** Gemini CLI gives a call no id, so it is known by what it does. */
function noteKey({ conversation, call }: BeforeTool | AfterTool, deeds: readonly Deed[]): string {
  return keyOf(conversation, call.name, deeds.length > 0 ? deeds : call.input);
}

export function leaveNote(event: BeforeTool, { message, script }: Reply): void {
  const deeds = event.call.deeds.map((deed) => (deed.kind === "shell" && script ? { ...deed, script } : deed));
  writeRecord("notes", noteKey(event, deeds), message);
}

export function takeNote(event: AfterTool): string | undefined {
  return isEmpty("notes") ? undefined : takeRecord("notes", noteKey(event, event.call.deeds));
}
