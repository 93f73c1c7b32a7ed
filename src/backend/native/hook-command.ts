// The shell text that a host runs. Codex ties a person's trust in a hook to this text, so a change asks them all again.
import type { Policy } from "../../ir/policy.ts";
import { type HostName, mergeSettings } from "../../ir/settings.ts";
import type { HostEntry } from "../target.ts";

export const HOOK_SECONDS = 60;

/** Started with `node`, which spares the shim in `.bin` and its processes. */
const LOCAL_PROGRAM = "node_modules/policy-compiler/dist/bin.cjs";
/** All that an install under another name has in a known place, as with an alias or a fork. */
const LOCAL_SHIM = "node_modules/.bin/policy";

// No quote, backtick or dollar sign: the text passes through a shell, and in one case two.
const HOW_TO_INSTALL =
  "Install policy-compiler: with npm install if this project depends on it, or else with npm install -g on its tarball.";
const PASSES = `echo "{\\"systemMessage\\":\\"policy is not installed, so its hook checks nothing. ${HOW_TO_INSTALL}\\"}"`;
const REFUSES = `echo "This project requires the policy hook, and policy is not installed. ${HOW_TO_INSTALL}" >&2; exit 2`;

export interface WiredEvent {
  readonly name: string;
  /** A refusal here keeps something from happening. After a tool it is too late, and at a stop it would never end. */
  readonly guards: boolean;
}

interface Launch {
  /** The folder from which the search goes up, as shell text. */
  readonly from: string;
  /** Shell text that runs this command, and ends the script. */
  readonly finishWith: (command: string) => string;
}

const IN_PLACE: Launch = { from: ".", finishWith: (command) => `exec ${command}` };

/** Runs the nearest local install, or else the one on the PATH. Up to that, all of it is built into the shell. */
export function hookCommand(
  policy: Policy,
  host: HostName,
  { guards }: WiredEvent,
  launch: Partial<Launch> = {},
): string {
  const { from, finishWith } = { ...IN_PLACE, ...launch };
  // Gemini CLI fills in variables that are set when it loads its settings, so these names are unlikely ones.
  const [folder, program, shim] = ['"$_up"', '"$_up/$_bin"', '"$_up/$_shim"'];
  const isAbsent = `[ ! -f ${program} ] && [ ! -x ${shim} ]`;
  const steps = [
    `_up=${from} _bin=${LOCAL_PROGRAM} _shim=${LOCAL_SHIM}`,
    `while ${isAbsent} && [ -d ${folder}/.. ] && ! [ ${folder} -ef ${folder}/.. ]; do _up=${folder}/..; done`,
    `if [ -f ${program} ]; then ${finishWith(`node ${program} hook ${host}`)}; fi`,
    `if [ -x ${shim} ]; then ${finishWith(`${shim} hook ${host}`)}; fi`,
    `if command -v policy >/dev/null; then ${finishWith(`policy hook ${host}`)}; fi`,
    guards && mergeSettings(policy.layers).hooksRequired ? REFUSES : PASSES,
  ];
  return steps.join("; ");
}

/** All three hosts nest their hooks alike. A group with no matcher gets every tool. */
export function hookEntry({ name }: WiredEvent, hook: object): HostEntry {
  return { at: ["hooks", name], value: { hooks: [{ type: "command", ...hook }] } };
}

/** Codex and Claude Code let a call through when its hook crashes or times out, unless they are told otherwise. */
export function failingClosed(event: WiredEvent, hook: object): HostEntry {
  return hookEntry(event, { ...hook, timeout: HOOK_SECONDS, ...(event.guards && { onFailure: "block" }) });
}
