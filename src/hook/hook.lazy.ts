// `policy hook`: the host's message on standard input, and our reply on standard output.
import path from "node:path";
import { type ExitCode, messageOf } from "../base/failure.ts";
import { LIMITS } from "../base/limits.ts";
import { escapeControls } from "../base/style.ts";
import { readStdin, STDERR, STDOUT, writeTo } from "../io/files.ts";
import { attempt } from "../io/world-paths.ts";
import { REFUSING_EXIT, unreadableMessage } from "../ir/hook-protocol.ts";
import type { Host } from "../ir/settings.ts";
import { afterHandling } from "./controls.ts";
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

export async function runHook(host: Host, hostFolder = startFolder(host)): Promise<ExitCode> {
  const handled = await handle({ host, text: readMessage, hostFolder });
  if (!handled) return 0;
  try {
    afterHandling(handled);
  } catch (error) {
    complain(`policy: ${messageOf(error)}`);
  }

  const { event, outcome, reply } = handled;
  if (!event || (outcome === "error" && reply.answer !== "pass")) {
    complain(reply.message);
    return REFUSING_EXIT;
  }
  const output = JSON.stringify(PROTOCOLS[host].render(event, reply));
  if (output !== "{}") writeTo(STDOUT, `${output}\n`);
  return 0;
}
