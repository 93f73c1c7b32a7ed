import path from "node:path";
import { HOSTS } from "../../targets/index.ts";
import { isRecord } from "../base/collections.ts";
import { clipped, quoted } from "../base/text.ts";
import type { EventOrigin, HookEvent, ToolCall } from "../host/events.ts";
import { type MessageFields, optionalText, type Protocol, requiredText, unreadableMessage } from "../host/protocol.ts";
import { nativePath } from "../io/files.ts";
import type { HostName } from "../ir/settings.ts";

function parseMessage(text: string): MessageFields {
  let message: unknown;
  try {
    message = JSON.parse(text.trim());
  } catch {
    // The parser's error would quote the message, which may hold a secret.
    throw unreadableMessage(text.trim() === "" ? "standard input is empty" : "it is not JSON");
  }
  if (!isRecord(message)) throw unreadableMessage("it is not a JSON object");
  return message;
}

/** Looks up own keys only, since a tool may be named `constructor`. */
function entryOf<T>(table: Readonly<Record<string, T>>, name: string): T | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}

/** The call in a hook message, by the host's table of tools. */
export function readCall(protocol: Protocol, message: MessageFields): ToolCall {
  const name = requiredText(message, "tool_name");
  const input = isRecord(message.tool_input) ? message.tool_input : {};
  return {
    id: optionalText(message, "tool_use_id"),
    name,
    input,
    mcpTools: protocol.mcpTools(name, message),
    operations: entryOf(protocol.tools, name)?.(input) ?? [],
  };
}

/** Undefined for an event that the hook does not handle, such as the start of a session. */
export function readEvent(wired: HostName, text: string): HookEvent | undefined {
  const sent = parseMessage(text);
  const borrower = Object.values(HOSTS).find(
    ({ borrows }) => borrows?.from.includes(wired) && borrows.recognizes(sent),
  );
  const protocol = borrower ?? HOSTS[wired];
  const message = protocol.normalize?.(sent) ?? sent;
  const name = requiredText(message, "hook_event_name");
  const origin: EventOrigin = {
    host: protocol.name,
    conversation: optionalText(message, "session_id") ?? "",
    transcript: optionalText(message, "transcript_path"),
    model: optionalText(message, "model"),
    cwd: path.resolve(nativePath(optionalText(message, "cwd") ?? ".")),
  };

  const kind = entryOf(protocol.events, name);
  switch (kind) {
    case "before_tool":
      return { ...origin, kind, call: readCall(protocol, message) };
    case "after_tool": {
      const call = readCall(protocol, message);
      return { ...origin, kind, call, result: protocol.resultOf(message, call) };
    }
    case "prompt":
      return { ...origin, kind, prompt: optionalText(message, "prompt") ?? "" };
    case "stop":
      return { ...origin, kind, resumed: message.stop_hook_active === true };
    case undefined:
      if (message.tool_name === undefined) return undefined;
      // Ignoring an unknown tool event would let every call of another host through unchecked.
      throw unreadableMessage(`${quoted(clipped(name, 60))} is no tool event that \`policy hook ${wired}\` answers`);
  }
}
