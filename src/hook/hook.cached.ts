// `policy hook`: the host's message on standard input, and our reply on standard output.
import path from "node:path";
import { type ExitCode, messageOf } from "../base/failure.ts";
import { LIMITS } from "../base/limits.ts";
import { escapeControls } from "../base/style.ts";
import { readStdin, STDERR, STDOUT, writeTo } from "../io/files.ts";
import { attempt } from "../io/world-paths.ts";
import type { Ending } from "../io/code-cache.ts";
import { REFUSING_EXIT, unreadableMessage } from "../ir/hook-protocol.ts";
import type { Host } from "../ir/settings.ts";
import { afterHandling, type Handled } from "./controls.ts";
import { handle } from "./handle.ts";
import { PROTOCOLS } from "./protocols.ts";

function readMessage(): string {
  const bytes = readStdin(LIMITS.hookMessageBytes);
  if (!bytes) throw unreadableMessage("it is over the limit of 32 MB");
  return bytes.toString();
}

/** Claude Code runs a hook in the agent's present folder, and the others in the folder where they started. */
function startFolder(host: Host): string {
  const named = host === "claude" ? process.env.CLAUDE_PROJECT_DIR : undefined;
  return attempt(() => path.resolve(named ?? ".")) ?? "/";
}

function complain(text: string): void {
  writeTo(STDERR, `${escapeControls(text)}\n`);
}

function deliver({ host, event, outcome, reply }: Handled): ExitCode {
  if (!event || (outcome === "error" && reply.answer !== "pass")) {
    complain(reply.message);
    return REFUSING_EXIT;
  }
  const output = JSON.stringify(PROTOCOLS[host].render(event, reply));
  if (output !== "{}") writeTo(STDOUT, `${escapeControls(output)}\n`);
  return 0;
}

/** A longer script tends to use more of the shell's grammar, so each doubling of its length is a sort of its own. */
function sortOf({ event, outcome }: Handled): string {
  const [deed] = event && "call" in event ? event.call.deeds : [];
  return [event?.kind, outcome, deed?.kind === "shell" ? Math.clz32(deed.script.length) : deed?.kind].join(" ");
}

export async function runHook(host: Host, hostFolder = startFolder(host)): Promise<Ending> {
  const handled = await handle({ host, text: readMessage, hostFolder });
  if (!handled) return { exit: 0, sort: "ignored" };
  try {
    afterHandling(handled);
  } catch (error) {
    complain(`policy: ${messageOf(error)}`);
  }
  return { exit: deliver(handled), sort: sortOf(handled) };
}
