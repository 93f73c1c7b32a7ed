// `policy hook`: the host's message on standard input, and our reply on standard output.
import path from "node:path";
import { HOSTS } from "../../targets/index.ts";
import { type ExitCode, messageOf } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import { escapeControls } from "../base/style.ts";
import { REFUSING_EXIT, unreadableMessage } from "../host/protocol.ts";
import { type CachedEntry, finishRun, type RunResult } from "../io/cached-run.ts";
import { attempt, readStdin, STDERR, STDOUT, writeTo } from "../io/files.ts";
import { HOST_NAMES, type HostName } from "../ir/settings.ts";
import { afterHandling, type HandledEvent } from "./controls.ts";
import { handle } from "./handle.ts";

function readMessage(): string {
  const bytes = readStdin(LIMITS.hookMessageBytes);
  if (!bytes) throw unreadableMessage("it is over the limit of 32 MB");
  return bytes.toString();
}

function startFolder(host: HostName): string {
  const variable = HOSTS[host].startFolderVariable;
  return attempt(() => path.resolve((variable && process.env[variable]) || ".")) ?? "/";
}

function complain(text: string): void {
  writeTo(STDERR, `${escapeControls(text)}\n`);
}

function deliver({ event, outcome, reply }: HandledEvent): ExitCode {
  const isError = outcome === "error" && reply.answer !== "pass";
  if (!event || isError) complain(reply.message);
  if (!event) return REFUSING_EXIT;
  // A refusal for an error is in JSON too, since PowerShell turns exit 2 into 1.
  const host = HOSTS[event.host];
  const output = JSON.stringify(host.render(event, reply));
  if (output !== "{}") writeTo(STDOUT, `${escapeControls(output)}\n`);
  return isError && !host.refusesOnlyInJson ? REFUSING_EXIT : 0;
}

/** The code cache's key: the event, the outcome, and the script's shell and length as a power of two. */
function codePathOf({ event, outcome }: HandledEvent): string {
  const [operation] = event && "call" in event ? event.call.operations : [];
  return [
    event?.kind,
    outcome,
    operation?.kind === "shell" ? `${operation.shell} ${Math.clz32(operation.script.length)}` : operation?.kind,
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
  return { exit: deliver(handled), codePath: codePathOf(handled) };
}

/** Runs `policy hook HOST` without commander. */
export const start: CachedEntry["start"] = async (self, args) => {
  const host = args.length === 1 ? HOST_NAMES.find((name) => name === args[0]) : undefined;
  return host && finishRun(self, await runHook(host));
};
