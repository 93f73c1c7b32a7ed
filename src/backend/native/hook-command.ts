// The commands that hosts run as their hook. Each starts the launcher, which is committed beside the policy.
// Codex ties a person's trust in a hook to its command, so after a change here everyone has to approve it again.
import type { Protocol } from "../../host/protocol.ts";
import { LAUNCHER } from "../../ir/files.ts";
import type { Policy } from "../../ir/policy.ts";
import { type HostName, mergeSettings } from "../../ir/settings.ts";
import type { HostEntry, Output } from "../target.ts";
import renderLauncher from "./launcher.hbs";

export const HOOK_SECONDS = 60;

/**
 * Hides the rest of its line from PowerShell, which takes `#` for the start of a comment. A POSIX shell takes the
 * escaped space and the `#` for one more argument, and reads on.
 */
export const POSIX_ONLY = "\\ #";

export interface WiredEvent {
  readonly name: string;
  /** A refusal here keeps something from happening. After a tool it is too late, and at a stop it would never end. */
  readonly guards: boolean;
}

/** The top-level property that Copilot and Cursor require of a hooks file. */
export const VERSION_1: HostEntry = { at: [], value: { version: 1 } };

export function wiredEvents({ events }: Pick<Protocol, "events">): WiredEvent[] {
  return Object.entries(events).map(([name, kind]) => ({ name, guards: kind === "before_tool" || kind === "prompt" }));
}

export function hookOutputs(policy: Policy, path: string, entries: readonly HostEntry[]): Output[] {
  return [{ kind: "entries", path, entries }, launcherOutput(policy)];
}

/** The launcher, which every wiring lists among its outputs. */
export function launcherOutput(policy: Policy): Output {
  const { hooksRequired } = mergeSettings(policy.layers);
  return { kind: "file", path: LAUNCHER, text: renderLauncher({ hooksRequired: String(hooksRequired) }) };
}

/**
 * A command that is the same in a POSIX shell, PowerShell and cmd. It must run at the project's root, unless `locate`
 * is given: a JavaScript expression for the launcher's path, with no double quote, backtick or dollar sign.
 */
export function hookCommand(host: HostName, { guards }: WiredEvent, locate?: string): string {
  return `node ${locate ? `-e "require(${locate})"` : LAUNCHER} hook ${host}${guards ? "" : " --fail-open"}`;
}

/** POSIX text that answers for a launcher which cannot start. It has no single quote, so it can go inside a pair. */
export function replyWithoutLauncher(policy: Policy): string {
  return mergeSettings(policy.layers).hooksRequired
    ? `echo "The policy hook needs node and ${LAUNCHER}. A person has to provide them." >&2; exit 2`
    : `echo "{\\"systemMessage\\":\\"No policy: node or run.cjs is missing.\\"}"`;
}

/**
 * POSIX text to follow the command of a guarding event. The launcher ends with 0 or 2. So 127 means that there is no
 * `node`, 1 that there is no launcher, as on an older branch, and any other code that it was killed.
 */
export function onFailure(policy: Policy): string {
  return `|| case $? in 1|127) ${replyWithoutLauncher(policy)};; *) exit 2;; esac`;
}

/** An entry in the nested form of Claude Code's settings. A group with no matcher gets every tool. */
export function hookEntry({ name }: WiredEvent, hook: object): HostEntry {
  return { at: ["hooks", name], value: { hooks: [{ type: "command", ...hook }] } };
}

/** Codex and Claude Code let a call through when its hook crashes or times out, unless they are told otherwise. */
export function failingClosed(event: WiredEvent, hook: object): HostEntry {
  return hookEntry(event, { ...hook, timeout: HOOK_SECONDS, ...(event.guards && { onFailure: "block" }) });
}
