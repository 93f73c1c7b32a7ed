// `policy hook`: the host's message on standard input, and our reply on standard output.
import path from "node:path";
import { type ExitCode, messageOf } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import { escapeControls } from "../base/style.ts";
import { REFUSING_EXIT, unreadableMessage } from "../host/protocol.ts";
import type { RunResult } from "../io/code-cache.ts";
import { attempt, readStdin, STDERR, STDOUT, writeTo } from "../io/files.ts";
import type { HostName } from "../ir/settings.ts";
import { afterHandling, type HandledEvent } from "./controls.ts";
import { handle } from "./handle.ts";
import { PROTOCOLS } from "./protocols.ts";

function readMessage(): string {
  const bytes = readStdin(LIMITS.hookMessageBytes);
  if (!bytes) throw unreadableMessage("it is over the limit of 32 MB");
  return bytes.toString();
}

/** Claude Code runs a hook in the agent's present folder, and the others in the folder where they started. */
function startFolder(host: HostName): string {
  const named = host === "claude" ? process.env.CLAUDE_PROJECT_DIR : undefined;
  return attempt(() => path.resolve(named ?? ".")) ?? "/";
}

function complain(text: string): void {
  writeTo(STDERR, `${escapeControls(text)}\n`);
}

function deliver({ host, event, outcome, reply }: HandledEvent): ExitCode {
  if (!event || (outcome === "error" && reply.answer !== "pass")) {
    complain(reply.message);
    return REFUSING_EXIT;
  }
  const output = JSON.stringify(PROTOCOLS[host].render(event, reply));
  if (output !== "{}") writeTo(STDOUT, `${escapeControls(output)}\n`);
  return 0;
}

/** A longer script tends to use more of the shell's grammar, so each doubling of its length is a sort of its own. */
function sortOf({ event, outcome }: HandledEvent): string {
  const [operation] = event && "call" in event ? event.call.operations : [];
  return [
    event?.kind,
    outcome,
    operation?.kind === "shell" ? Math.clz32(operation.script.length) : operation?.kind,
  ].join(" ");
}

export async function runHook(host: HostName, hostFolder = startFolder(host)): Promise<RunResult> {
  const handled = await handle({ host, text: readMessage, hostFolder });
  if (!handled) return { exit: 0, codePath: "ignored" };
  try {
    afterHandling(handled);
  } catch (error) {
    complain(`policy: ${messageOf(error)}`);
  }
  return { exit: deliver(handled), codePath: sortOf(handled) };
}
